#include "spill/placement.h"

Placement *placement_new(Journal *journal, const Scene *scene) {
  Placement *placement = NEW(journal->arena, Placement);
  placement->scene = scene;
  placement->solver = solver_new(journal, scene->function, &scene->bundles);
  placement->driver.arena = journal->arena;
  placement->stage = STAGE_DONE;
  return placement;
}

void placement_begin(Placement *placement, const Scene *scene, const Problem *problem,
                     SolverKind kind, bool driven, Wide bound) {
  Journal *journal = placement->solver.network.journal;
  if (!journal->recording) placement->terms.count = 0;
  JOURNAL_SET(journal, placement->problem, problem);
  JOURNAL_SET(journal, placement->first_term, placement->terms.count);
  JOURNAL_SET(journal, placement->end_term, placement->terms.count);
  placement->scene = scene;
  placement->kind = kind;
  placement->stage = STAGE_PREPARE;
  placement->ending = problem->abandoned && !driven ? ENDING_ABANDONED : ENDING_FINISHED;
  placement->bound = bound;
  placement->next_call = 0;
  placement->driven = placement->growing = driven;
  placement->edits_due = scene->constraints.count;
  solver_prepare(&placement->solver, kind == SOLVER_SWEEP, scene->entry_frequency);
  if (driven) driver_begin(&placement->driver, scene, problem);
}

static void apply_term(Placement *placement, Term term) {
  const Scene *scene = placement->scene;
  Solver *solver = &placement->solver;
  Journal *journal = solver->network.journal;
  if (term.link) {
    solver_link(solver, scene->function->blocks.items[term.block], scene->frequencies[term.block]);
  } else if (!term.edited && (!term.constraint ||
                              (scene->edits && scene->edits[term.block].overridden[term.border]))) {
    return;
  } else if (term.constraint) {
    solver_constrain(solver, scene->bundles.at[term.block][term.border], term.constraint,
                     term_weight(scene, &term));
  }
  VECTOR_PUSH(journal->arena, &placement->terms, term);
  JOURNAL_SET(journal, placement->end_term, placement->terms.count);
}

static void add_terms(Placement *placement, const Call *call, const CallBlock *blocks) {
  for (uint32_t i = call->first; i < call->first + call->count; i++) {
    Term term = {
        .block = blocks[i].block, .link = call->kind == CALL_LINKS, .strong = call->strong};
    for (; term.border <= (term.link ? BORDER_ENTRY : BORDER_EXIT); term.border++) {
      term.constraint = call->kind == CALL_PREF_SPILL ? PREF_SPILL : blocks[i].wants[term.border];
      apply_term(placement, term);
    }
  }
}

// Returns whether that was an event. A call that adds nothing is none.
static bool make_call(Placement *placement, const CallList *list, Event *event) {
  const Call *call = &list->calls.items[placement->next_call];
  if (call->kind < CALL_SCAN) {
    event->kind = EVENT_CONSTRAINTS + call->kind;
    add_terms(placement, call, list->blocks.items);
  } else if (placement->edits_due) {
    event->kind = EVENT_EDITS;
    placement->edits_due = false;
    for (uint32_t i = 0; i < placement->scene->constraints.count; i++)
      apply_term(placement, placement->scene->constraints.items[i]);
    return true;
  } else if (placement->kind != SOLVER_OPTIMAL || placement->driven) {
    (call->kind == CALL_SCAN ? solver_begin_scan : solver_begin_iterate)(&placement->solver);
  }
  placement->next_call++;
  return placement->end_term > event->first_term;
}

static void grow(Placement *placement) {
  Driver *driver = &placement->driver;
  const IndexVector *recent = &placement->solver.recent;
  if (VECTOR_LAST(&driver->list.calls).kind == CALL_SCAN)
    placement->ending = !recent->count                            ? ENDING_NO_POSITIVE
                        : driver->static_cost >= placement->bound ? ENDING_OUTBID
                                                                  : ENDING_FINISHED;
  placement->growing =
      placement->ending == ENDING_FINISHED && driver_grow(driver, recent, &placement->ending);
}

static void begin_optimum(Placement *placement) {
  placement->stage = STAGE_COMPLETE;
  placement->ending = ENDING_FINISHED;
  if (placement->driven) driver_complete(&placement->driver);
}

// Does the next thing, and returns whether it was an event.
static bool advance(Placement *placement, Event *event) {
  const CallList *list =
      placement->driven ? &placement->driver.list : &placement->problem->recorded;
  if (placement->solver.phase != PHASE_IDLE) {
    EventKind end = placement->solver.phase == PHASE_SCAN ? EVENT_SCANNED : EVENT_ITERATED;
    event->kind = solver_update(&placement->solver, &event->update) ? EVENT_UPDATE : end;
    return true;
  }
  if (placement->stage == STAGE_PREPARE) {
    placement->stage = STAGE_CALLS;
    return true;
  }
  if (placement->next_call < list->calls.count) return make_call(placement, list, event);
  if (placement->growing) {
    grow(placement);
    return false;
  }
  if (placement->stage == STAGE_CALLS && placement->kind == SOLVER_OPTIMAL) {
    begin_optimum(placement);
    return false;
  }
  if (placement->stage == STAGE_COMPLETE) {
    network_minimize(&placement->solver.network);
    placement->stage = STAGE_END;
    event->kind = EVENT_CUT;
    return true;
  }
  placement->stage = STAGE_DONE;
  event->kind = placement->ending == ENDING_FINISHED ? EVENT_FINISH : EVENT_GIVE_UP;
  return true;
}

bool placement_step(Placement *placement, Event *event) {
  if (placement->stage == STAGE_DONE) return false;
  *event = (Event){.first_term = placement->end_term};
  while (!advance(placement, event)) continue;
  return true;
}

void placement_run(Placement *placement) {
  for (Event event; placement_step(placement, &event);) continue;
}

void placement_optimize(Placement *placement) {
  begin_optimum(placement);
  placement_run(placement);
}

bool placement_matches_recording(const Placement *placement) {
  const CallList *ours = &placement->driver.list, *theirs = &placement->problem->recorded;
  bool same = ours->calls.count == theirs->calls.count &&
              ours->blocks.count == theirs->blocks.count &&
              placement->problem->abandoned == (placement->ending != ENDING_FINISHED);
  for (uint32_t i = 0; same && i < ours->calls.count; i++) {
    const Call *a = &ours->calls.items[i], *b = &theirs->calls.items[i];
    same = a->kind == b->kind && a->strong == b->strong && a->count == b->count;
  }
  for (uint32_t i = 0; same && i < ours->blocks.count; i++) {
    const CallBlock *a = &ours->blocks.items[i], *b = &theirs->blocks.items[i];
    same = a->block == b->block && !memcmp(a->wants, b->wants, sizeof a->wants);
  }
  return same;
}
