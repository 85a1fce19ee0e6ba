#include "spill/solver.h"

Solver solver_new(Journal *journal, const Function *function, const Bundles *bundles) {
  return (Solver){.network = network_new(journal, function, bundles),
                  .stale = bitset_new(journal->arena, bundles->count)};
}

static void push(Solver *solver, IndexVector *list, uint32_t bundle) {
  VECTOR_PUSH(solver->network.journal->arena, list, bundle);
}

void solver_prepare(Solver *solver, bool sweeps, uint64_t entry_frequency) {
  network_prepare(&solver->network, entry_frequency);
  solver->sweeps = sweeps;
  solver->phase = PHASE_IDLE;
  solver->worklist.count = solver->recent.count = solver->linked.count = 0;
}

// Asks for an update. A node that is on the worklist already stays where it is.
static bool wake(Solver *solver, uint32_t bundle) {
  Node *node = &solver->network.nodes[bundle];
  if (solver->sweeps && node->place) {
    bitset_add(solver->stale, node->place - 1);
    solver->settled = MIN(solver->settled, node->place - 1);
  }
  if (solver->sweeps || node->queued) return false;
  JOURNAL_SET(solver->network.journal, node->queued, true);
  push(solver, &solver->worklist, bundle);
  return true;
}

static void activate(Solver *solver, uint32_t bundle) {
  network_activate(&solver->network, bundle);
  wake(solver, bundle);
}

void solver_constrain(Solver *solver, uint32_t bundle, Constraint constraint, Wide weight) {
  activate(solver, bundle);
  network_constrain(&solver->network, bundle, constraint, weight);
}

static void join_sweep(Solver *solver, uint32_t bundle) {
  Node *node = &solver->network.nodes[bundle];
  if (!solver->sweeps || network_is_hopeless(&solver->network, node)) return;
  push(solver, &solver->linked, bundle);
  node->place = solver->linked.count;
  wake(solver, bundle);
}

void solver_link(Solver *solver, const Block *block, uint64_t weight) {
  Network *network = &solver->network;
  Link *link = network->link_of_block[block->id];
  if (!link) return;
  for (int border = 0; border < 2; border++) {
    uint32_t bundle = network->bundles->at[block->id][border];
    activate(solver, bundle);
    if (!network->nodes[bundle].first_link) join_sweep(solver, bundle);
  }
  network_link(network, link, weight);
}

static void begin(Solver *solver, Phase phase) {
  solver->phase = phase;
  solver->cursor = solver->updates = solver->rounds = 0;
  solver->hit_limit = false;
  if (phase != PHASE_RECENT) solver->recent.count = 0;
}

void solver_begin_scan(Solver *solver) {
  begin(solver, PHASE_SCAN);
  VECTOR_SORT(&solver->network.active, compare_indices);
  while (solver->linked.count) solver->network.nodes[VECTOR_POP(&solver->linked)].place = 0;
}

void solver_begin_iterate(Solver *solver) {
  begin(solver, solver->sweeps ? PHASE_RECENT : PHASE_WORKLIST);
}

// Without a viewer, a sweep passes over the nodes whose update could change nothing. Otherwise a
// region that grows a block at a time would cost a whole sweep for each.
static void skip_settled(Solver *solver) {
  if (solver->network.journal->recording) return;
  BitSet stale = {solver->stale.words, solver->linked.count};
  solver->settled = bitset_next(stale, solver->settled);
  if (solver->phase == PHASE_FORWARD) {
    solver->cursor = bitset_next(stale, MAX(solver->cursor, solver->settled));
    return;
  }
  if (solver->cursor <= solver->settled) solver->cursor = 0;
  while (solver->cursor && !bitset_has(solver->stale, solver->cursor - 1)) {
    uint32_t last = solver->cursor - 1;
    solver->cursor = solver->stale.words[last / 64] ? last : last / 64 * 64;
  }
}

// Each sweep but the first skips the node with which the one before ended.
static bool next_in_sweep(Solver *solver, uint32_t *bundle) {
  for (;;) {
    skip_settled(solver);
    bool forward = solver->phase == PHASE_FORWARD;
    if (forward ? solver->cursor < solver->linked.count : solver->cursor > 0) {
      *bundle = solver->linked.items[forward ? solver->cursor++ : --solver->cursor];
      return true;
    }
    if (!solver->changed || solver->recent.count) return false;
    solver->hit_limit = forward && ++solver->rounds == SWEEP_ROUNDS;
    if (solver->hit_limit) return false;
    solver->changed = false;
    solver->phase = forward ? PHASE_BACKWARD : PHASE_FORWARD;
    solver->cursor = forward ? solver->linked.count - 1 : 1;
  }
}

static bool next_bundle(Solver *solver, uint32_t *bundle) {
  Network *network = &solver->network;
  switch (solver->phase) {
  case PHASE_IDLE: return false;
  case PHASE_SCAN:
    if (solver->cursor == network->active.count) return false;
    *bundle = network->active.items[solver->cursor++];
    return true;
  case PHASE_WORKLIST:
    if (!solver->worklist.count) return false;
    solver->hit_limit = solver->updates == network->bundles->count * UPDATES_PER_BUNDLE;
    if (solver->hit_limit) return false;
    *bundle = VECTOR_POP(&solver->worklist);
    JOURNAL_SET(network->journal, network->nodes[*bundle].queued, false);
    return true;
  case PHASE_RECENT:
    if (solver->recent.count) {
      *bundle = VECTOR_POP(&solver->recent);
      return true;
    }
    solver->phase = PHASE_BACKWARD;
    solver->cursor = solver->linked.count;
    solver->changed = false;
    return next_in_sweep(solver, bundle);
  default: return next_in_sweep(solver, bundle);
  }
}

bool solver_update(Solver *solver, Update *update) {
  Network *network = &solver->network;
  uint32_t bundle;
  if (!next_bundle(solver, &bundle)) {
    solver->phase = PHASE_IDLE;
    return false;
  }
  const Node *node = &network->nodes[bundle];
  *update = (Update){.bundle = bundle, .before = node->value, .phase = solver->phase};
  solver->updates++;
  update->after = network_weigh(network, node);
  network_set_value(network, bundle, update->after);
  if (solver->sweeps && node->place) bitset_remove(solver->stale, node->place - 1);
  // LLVM sees only this as a change: moving between the stack and undecided wakes no neighbour.
  bool positive = node->value == VALUE_REGISTER;
  bool flipped = positive != (update->before == VALUE_REGISTER);
  if (solver->sweeps ? node->value != update->before : flipped)
    FOR_EACH_LINK (link, network, bundle) {
      uint32_t other = link_other_end(link, bundle);
      if (solver->sweeps || network->nodes[other].value != node->value)
        update->queued += wake(solver, other);
    }
  solver->changed |= flipped;
  if (solver->phase == PHASE_SCAN && node->first_link) join_sweep(solver, bundle);
  if (positive && (solver->phase == PHASE_SCAN || (flipped && solver->phase != PHASE_RECENT)))
    push(solver, &solver->recent, bundle);
  return true;
}

uint32_t solver_waiting(const Solver *solver, uint32_t *bundles, uint32_t room) {
  Phase phase = solver->phase;
  const IndexVector *list = phase == PHASE_SCAN       ? &solver->network.active
                            : phase >= PHASE_BACKWARD ? &solver->linked
                            : solver->sweeps          ? &solver->recent
                                                      : &solver->worklist;
  bool forward = phase == PHASE_SCAN || phase == PHASE_FORWARD;
  uint32_t count = forward                   ? list->count - solver->cursor
                   : phase == PHASE_BACKWARD ? solver->cursor
                                             : list->count;
  for (uint32_t i = 0; i < MIN(count, room); i++)
    bundles[i] = list->items[forward ? solver->cursor + i : count - 1 - i];
  return count;
}
