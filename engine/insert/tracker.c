// Models BitTracker::run: Wegman and Zadeck's propagation, bit by bit.
//
// A bit that has become its register's own stays so, which makes the result depend on the order of
// visits. That order is LLVM's: edges first in, first out; instructions earliest first; and the
// instructions get their turn whenever an edge leads to a block that has been scanned.
#include "insert/state.h"

enum { MOST_VISITS_EACH = 4096 }; // sound code settles in far fewer

typedef struct {
  uint64_t key;
  uint32_t taken_at;
} TakenEdge;

typedef struct {
  const Block *from; // NULL for the way into the function
  Block *to;
} Flow;

typedef struct Tracker {
  VECTOR(Flow) flows;
  uint32_t flows_done;
  TakenEdge *taken; // open addressing
  uint32_t taken_mask;
  IndexVector heap; // of instruction ids, which are in layout order
  BitSet queued;
  uint32_t *visited_at;  // by instruction id, as `now` was then
  uint32_t *proposed_in; // by block id: the latest proposal that holds it
  uint32_t proposal;
  const Operand *unvisited; // the rest of an instruction, whose earlier result made a step
  bool first_scan, revisiting;
  uint64_t visits_left;
  Bit *room, *merged;
} Tracker;

static TakenEdge *find_edge(const Tracker *tracker, const Block *from, const Block *to) {
  uint64_t key = (uint64_t)(from ? from->id + 2 : 1) << 32 | to->id;
  uint32_t i = (uint32_t)(key * 0x9e3779b97f4a7c15U >> 32) & tracker->taken_mask;
  while (tracker->taken[i].taken_at && tracker->taken[i].key != key)
    i = (i + 1) & tracker->taken_mask;
  tracker->taken[i].key = key;
  return &tracker->taken[i];
}

bool tracker_took_edge(const Insert *insert, const Block *from, const Block *to) {
  return find_edge(insert->tracker, from, to)->taken_at;
}

// LLVM queues every use. One that has yet to be scanned will see the change anyway, but a branch's
// second visit repeats its edges, which affects the order.
static void queue_uses(Insert *insert, const Register *reg) {
  Tracker *tracker = insert->tracker;
  FOR_EACH_USE (use, reg) {
    uint32_t id = use->instruction->id;
    if (!tracker->visited_at[id] && !instruction_is(use->instruction, TRAIT_BRANCH)) continue;
    if (bitset_has(tracker->queued, id)) continue;
    bitset_add(tracker->queued, id);
    VECTOR_PUSH(insert->arena, &tracker->heap, id);
    uint32_t *heap = tracker->heap.items, i = tracker->heap.count - 1;
    for (; i && heap[(i - 1) / 2] > id; i = (i - 1) / 2) heap[i] = heap[(i - 1) / 2];
    heap[i] = id;
  }
}

static uint32_t take_earliest(Tracker *tracker) {
  uint32_t *heap = tracker->heap.items, earliest = heap[0], last = VECTOR_POP(&tracker->heap),
           i = 0;
  for (uint32_t child; (child = 2 * i + 1) < tracker->heap.count; i = child) {
    if (child + 1 < tracker->heap.count && heap[child + 1] < heap[child]) child++;
    if (last < heap[child]) break;
    heap[i] = heap[child];
  }
  heap[i] = last;
  bitset_remove(tracker->queued, earliest);
  return earliest;
}

// Makes `merged` the register's cell, and if that is a change, the step's subject.
static void store(Insert *insert, const Operand *definition, Step *step) {
  Facts *facts = facts_of(insert, definition->reg);
  const Bit *merged = insert->tracker->merged;
  size_t size = facts->width * sizeof(Bit);
  uint32_t undefined = 0;
  while (!facts->cell && undefined < facts->width && merged[undefined] == BIT_TOP) undefined++;
  if (facts->cell ? !memcmp(facts->cell, merged, size) : undefined == facts->width) return;
  step_about(insert, step, STEP_TRACK, definition->reg, facts->cell);
  if (facts->cell && !insert->job->recording)
    memcpy((Bit *)facts->cell, merged, size);
  else
    JOURNAL_SET(insert->job->journal, facts->cell, arena_copy(insert->arena, merged, size));
  facts->changed_at = insert->now;
  queue_uses(insert, definition->reg);
}

// Meeting a value twice changes nothing, so only what is new since the last visit is met.
static void visit_phi(Insert *insert, const Instruction *phi, uint32_t since, Step *step) {
  Tracker *tracker = insert->tracker;
  if (!phi->operand_count || !is_virtual_definition(phi->operands)) return;
  const Facts *facts = facts_of(insert, phi->operands->reg);
  Bit *merged = tracker->merged, own = facts->own, others = 0;
  for (uint32_t i = 0; i < facts->width; i++) {
    merged[i] = facts->cell ? facts->cell[i] : BIT_TOP;
    others |= merged[i] ^ (own + i);
  }
  for (uint32_t k = 1; others && k + 1 < phi->operand_count; k += 2) {
    const Operand *input = &phi->operands[k];
    if (!operand_is_register(input) || input[1].kind != OPERAND_BLOCK) continue;
    uint32_t taken_at = find_edge(tracker, input[1].block, phi->block)->taken_at;
    uint32_t changed_at = is_virtual_use(input) ? facts_of(insert, input->reg)->changed_at : 0;
    if (!taken_at || MAX(taken_at, changed_at) < since) continue;
    Cell cell = cell_of_operand(insert, input, tracker->room);
    for (uint32_t i = 0, width = MIN(cell.width, facts->width); i < width; i++)
      merged[i] = bit_meet(merged[i], cell.bits[i] == BIT_FRESH ? own + i : cell.bits[i], own + i);
  }
  store(insert, phi->operands, step);
}

static void visit_definition(Insert *insert, const Operand *definition, Step *step) {
  Tracker *tracker = insert->tracker;
  const Facts *facts = facts_of(insert, definition->reg);
  Meaning meaning = insert->target->meaning(insert->target, definition->instruction);
  Bit *merged = tracker->merged, own = facts->own;
  uint32_t width = facts->width;
  if (meaning.formula && meaning.result == definition) {
    const Bit *value = cell_evaluate(insert, &meaning, tracker->room), *old = facts->cell;
    for (uint32_t i = 0; i < width; i++) merged[i] = value[i] == BIT_FRESH ? own + i : value[i];
    for (uint32_t i = 0; old && i < width; i++)
      merged[i] = old[i] - own < width ? old[i] : merged[i];
  } else {
    for (uint32_t i = 0; i < width; i++) merged[i] = own + i;
  }
  store(insert, definition, step);
  step->assumed = step->kind && meaning.missing;
}

static void visit_definitions(Insert *insert, const Operand *operand, Step *step) {
  const Operand *end = operand->instruction->operands + operand->instruction->operand_count;
  for (; operand < end && !(step->kind && is_virtual_definition(operand)); operand++)
    if (is_virtual_definition(operand)) visit_definition(insert, operand, step);
  insert->tracker->unvisited = operand < end ? operand : NULL;
}

static void propose(Insert *insert, const Block *from, Block *to) {
  Tracker *tracker = insert->tracker;
  if (tracker->proposed_in[to->id] == tracker->proposal) return;
  tracker->proposed_in[to->id] = tracker->proposal;
  VECTOR_PUSH(insert->arena, &tracker->flows, (Flow){from, to});
}

// Whether the branch is known to jump (BIT_ONE) or known not to.
static Bit jumps(Insert *insert, const Instruction *branch, Block **destination) {
  BranchKind kind = insert->target->branch_kind(insert->target, branch);
  uint32_t place = kind != BRANCH_ALWAYS;
  if (!kind || branch->operand_count <= place || branch->operands[place].kind != OPERAND_BLOCK)
    return BIT_FRESH;
  *destination = branch->operands[place].block;
  if (kind == BRANCH_ALWAYS) return BIT_ONE;
  Cell test = cell_of_operand(insert, branch->operands, insert->tracker->room);
  if (!test.bits || !bit_is_constant(test.bits[0])) return BIT_FRESH;
  return test.bits[0] == (kind == BRANCH_IF_SET);
}

static void visit_branches(Insert *insert, const Instruction *branch) {
  const Block *block = branch->block;
  const EdgeVector *edges = &block->successors;
  Block *destination = NULL;
  Bit jumped = BIT_ZERO;
  bool anywhere = false;
  for (; branch && jumped != BIT_ONE; branch = instruction_next(branch)) {
    insert->tracker->visited_at[branch->id] = insert->now;
    jumped = jumps(insert, branch, &destination);
    anywhere |= jumped == BIT_FRESH;
  }
  for (uint32_t i = 0; i < edges->count && !anywhere; i++)
    anywhere = text_find(edges->items[i]->to->attributes, "inlineasm-br-indirect-target");
  insert->tracker->proposal++;
  if (!anywhere && jumped) propose(insert, block, destination);
  for (uint32_t i = 0; i < edges->count; i++)
    if (anywhere || text_find(edges->items[i]->to->attributes, "landing-pad"))
      propose(insert, block, edges->items[i]->to);
  if (!anywhere && !jumped && block->next) propose(insert, block, block->next);
}

static void visit(Insert *insert, const Instruction *instruction, Step *step) {
  Tracker *tracker = insert->tracker;
  if (instruction_is(instruction, TRAIT_DEBUG)) return;
  if (!tracker->visits_left--)
    fail(insert->arena->context, PL_LIMIT, instruction->text.start,
         "the bits do not settle within the limit of %d visits an instruction", MOST_VISITS_EACH);
  uint32_t since = tracker->visited_at[instruction->id];
  tracker->visited_at[instruction->id] = insert->now;
  if (instruction_is(instruction, TRAIT_PHI)) {
    visit_phi(insert, instruction, since, step);
  } else if (instruction_is(instruction, TRAIT_BRANCH)) {
    visit_branches(insert, instruction);
  } else if (instruction->operand_count) {
    visit_definitions(insert, instruction->operands, step);
  }
}

// Goes on through the block that an edge has led to: all of it the first time, else only its phis.
static void scan(Insert *insert, Step *step) {
  Tracker *tracker = insert->tracker;
  const Block *block = insert->block;
  const Instruction *instruction = insert->instruction;
  if (!tracker->first_scan && !(instruction && instruction_is(instruction, TRAIT_PHI))) {
    insert->block = NULL;
    tracker->revisiting = true;
  } else if (instruction) {
    insert->instruction = instruction_next(instruction);
    if (instruction_is(instruction, TRAIT_BRANCH)) insert->block = NULL;
    visit(insert, instruction, step);
  } else {
    insert->block = NULL;
    tracker->proposal++;
    if (block->next && block_edge_to(block, block->next)) propose(insert, block, block->next);
  }
}

static void follow(Insert *insert, Flow flow, Step *step) {
  Tracker *tracker = insert->tracker;
  TakenEdge *edge = find_edge(tracker, flow.from, flow.to);
  tracker->revisiting = edge->taken_at;
  if (edge->taken_at) return;
  edge->taken_at = insert->now;
  insert->block = flow.to;
  insert->instruction = block_first(flow.to);
  tracker->first_scan = !insert->reached_at[flow.to->id];
  if (!tracker->first_scan) return;
  insert->reached_at[flow.to->id] = insert->now;
  step_about(insert, step, STEP_REACH, NULL, flow.from);
  step->block = flow.to;
}

bool tracker_step(Insert *insert, Step *step) {
  Tracker *tracker = insert->tracker;
  while (!step->kind) {
    bool flows_left = tracker->flows_done < tracker->flows.count;
    if (tracker->unvisited) {
      visit_definitions(insert, tracker->unvisited, step);
    } else if (insert->block) {
      scan(insert, step);
    } else if (tracker->heap.count && (tracker->revisiting || !flows_left)) {
      tracker->revisiting = true;
      uint32_t id = take_earliest(tracker);
      if (tracker->visited_at[id]) visit(insert, insert->function->instructions.items[id], step);
    } else if (flows_left) {
      follow(insert, tracker->flows.items[tracker->flows_done++], step);
    } else {
      return false;
    }
  }
  return true;
}

void tracker_start(Insert *insert) {
  Arena *arena = insert->arena;
  const Function *function = insert->function;
  Tracker *tracker = insert->tracker = NEW(arena, Tracker);
  uint32_t edges = 1, capacity = 4, slot = cell_slot_size(insert->widest);
  FOR_EACH_BLOCK (block, function) edges += block->successors.count + 2;
  while (capacity < 2 * edges) capacity *= 2;
  tracker->taken = NEW_ARRAY(arena, TakenEdge, capacity);
  tracker->taken_mask = capacity - 1;
  tracker->queued = bitset_new(arena, function->instructions.count);
  tracker->visited_at = NEW_ARRAY(arena, uint32_t, function->instructions.count);
  tracker->proposed_in = NEW_ARRAY(arena, uint32_t, function->blocks.count);
  tracker->visits_left = (uint64_t)MOST_VISITS_EACH * function->instructions.count;
  tracker->room = arena_uninitialized(arena, sizeof(Bit) * slot * (MOST_TERMS + 1));
  tracker->merged = tracker->room + slot * MOST_TERMS;
  VECTOR_PUSH(arena, &tracker->flows, (Flow){NULL, function->entry});
}
