// Models HexagonGenInsert::collectInBlock: down the dominator tree, each definition is examined and
// then becomes available to those below it.
//
// Both caps act as LLVM's do. The list of available registers drops its last in the order of cells.
// Once the map of goals is full, collection is over.
#include "insert/search.h"

typedef struct Collector {
  Search search;
  uint32_t available_count, end_rank; // no available register ranks at or above the latter
  uint32_t operand;                   // the next to look at in the current instruction
  // Those of the blocks on the way down the tree. From `offered` on they are not available yet.
  VECTOR(const Register *) defined;
  uint32_t offered;
  Goal *announcing; // whose candidates are being made into steps
} Collector;

// What rules a register out before any search.
static Verdict screen(const Insert *insert, Facts *facts) {
  uint32_t own = 0, references = 0, variable = 0;
  for (uint32_t i = 0; i < facts->width; i++) {
    own += facts->cell[i] - facts->own < facts->width;
    references += facts->cell[i] >= FIRST_REFERENCE;
    variable |= facts->cell[i] >> 1;
  }
  facts->conveys = references > own;
  for (uint32_t i = references < facts->width ? MIN(facts->width, 64) : 0; i--;)
    facts->zeros = facts->zeros << 1 | (facts->cell[i] == BIT_ZERO);
  if (instruction_is(facts->definition, TRAIT_COPY) ||
      text_is(facts->definition->name, "REG_SEQUENCE"))
    return VERDICT_COPY;
  if (variable) return own ? VERDICT_OWN_BITS : VERDICT_UNSEEN;
  uint64_t value = ~facts->zeros & UINT64_MAX >> (64 - MIN(facts->width, 64));
  if (insert->target->is_small_constant(value, facts->width)) return VERDICT_SMALL_CONSTANT;
  return insert->settings->constants ? VERDICT_UNSEEN : VERDICT_CONSTANT;
}

static bool announce(Insert *insert, Step *step) {
  const Goal *goal = insert->collector->announcing;
  uint32_t index = insert->candidate_index++;
  if (insert->candidate_index == goal->count) insert->collector->announcing = NULL;
  step->notable = is_small_case(insert, goal);
  return step_about(insert, step, STEP_FIND, goal->reg, &goal->candidates[index]);
}

static bool examine(Insert *insert, Register *reg, Step *step) {
  Collector *collector = insert->collector;
  Facts *facts = facts_of(insert, reg);
  facts->examined_at = insert->now;
  if (facts->verdict) return step_about(insert, step, STEP_PASS_OVER, reg, NULL);
  Goal goal = {.reg = reg};
  NearMiss miss;
  facts->verdict =
      facts->takes_insert ? search_candidates(&collector->search, &goal, &miss) : VERDICT_CLASS;
  if (goal.count) {
    facts->goal = collector->announcing = arena_copy(insert->arena, &goal, sizeof goal);
    VECTOR_PUSH(insert->arena, &insert->goals, facts->goal);
    insert->candidate_count += goal.count;
    insert->candidate_index = 0;
  }
  if (goal.count) return announce(insert, step);
  if (facts->verdict == VERDICT_NO_FIELD && insert->job->recording)
    facts->miss = arena_copy(insert->arena, &miss, sizeof miss);
  return step_about(insert, step, STEP_PASS_OVER, reg, NULL);
}

// True if that drops a register, which is a step.
static bool make_available(Insert *insert, const Register *reg, Step *step) {
  Collector *collector = insert->collector;
  BitSet available = collector->search.available;
  uint32_t rank = facts_of(insert, reg)->rank;
  bitset_add(available, rank);
  collector->end_rank = MAX(collector->end_rank, rank + 1);
  if (++collector->available_count <= insert->settings->most_available) return false;
  uint32_t word = (collector->end_rank - 1) / 64;
  while (!available.words[word]) word--;
  collector->end_rank = word * 64 + 63 - __builtin_clzll(available.words[word]);
  bitset_remove(available, collector->end_rank);
  collector->available_count--;
  step->notable = !insert->first_drop_at;
  if (step->notable) insert->first_drop_at = insert->now;
  return step_about(insert, step, STEP_DROP,
                    register_at(insert, insert->by_cell[collector->end_rank]), NULL);
}

// In place of a register that the cap has dropped, LLVM withdraws the next in the order.
static void withdraw(Insert *insert, const Block *block) {
  Collector *collector = insert->collector;
  BitSet available = {collector->search.available.words, collector->end_rank};
  while (collector->defined.count) {
    const Facts *facts = facts_of(insert, VECTOR_LAST(&collector->defined));
    if (facts->definition->block != block) break;
    collector->offered = --collector->defined.count;
    uint32_t rank = bitset_next(available, facts->rank);
    if (rank >= available.size) continue;
    bitset_remove(available, rank);
    collector->available_count--;
  }
}

// Moves to the next reached block in the tree's preorder.
static void move_on(Insert *insert) {
  const Dominators *tree = &insert->dominators;
  Block *block = insert->block;
  do {
    Block *next = insert->reached_at[block->id] ? tree->first_child[block->id] : NULL;
    for (; !next && tree->parent[block->id]; block = tree->parent[block->id]) {
      withdraw(insert, block);
      next = tree->next_sibling[block->id];
    }
    block = next;
  } while (block && !insert->reached_at[block->id]);
  insert->block = block;
  insert->instruction = block ? block_first(block) : NULL;
}

static bool stop_full(Insert *insert, Step *step) {
  if (insert->full_at) return false;
  insert->full_at = insert->now;
  step->notable = step_about(insert, step, STEP_FULL, NULL, NULL);
  step->instruction = insert->instruction;
  return true;
}

bool collection_step(Insert *insert, Step *step) {
  Collector *collector = insert->collector;
  if (collector->announcing) return announce(insert, step);
  if (insert->goals.count >= insert->settings->most_goals) return stop_full(insert, step);
  for (; insert->block; move_on(insert))
    for (; insert->instruction; insert->instruction = instruction_next(insert->instruction)) {
      const Instruction *instruction = insert->instruction;
      while (collector->operand < instruction->operand_count) {
        const Operand *operand = &instruction->operands[collector->operand++];
        if (!is_virtual_definition(operand)) continue;
        VECTOR_PUSH(insert->arena, &collector->defined, operand->reg);
        return examine(insert, operand->reg, step);
      }
      while (collector->offered < collector->defined.count)
        if (make_available(insert, collector->defined.items[collector->offered++], step))
          return true;
      collector->operand = 0;
    }
  return false;
}

void collection_start(Insert *insert) {
  insert->collector = NEW(insert->arena, Collector);
  for (uint32_t rank = 0; rank < insert->ordered_count; rank++) {
    Facts *facts = &insert->facts[insert->by_cell[rank]];
    facts->verdict = screen(insert, facts);
  }
  insert->collector->search = search_new(insert);
  insert->block = insert->function->entry;
  insert->instruction = block_first(insert->block);
}
