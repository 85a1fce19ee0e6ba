// Gives the results of findRemovableRegisters, and works out which sets cover which.
//
// A goal's cone is what its definition reads, directly or not, through registers that convey other
// registers' bits. A candidate may free the part of it that is reached without passing its source
// or its field. Nearly all sources and fields lie outside the cone, so the candidates of a goal
// share a few sets, and each is walked and compared once.
#include "insert/state.h"

typedef struct {
  Removable *set;
  uint32_t source_place;
} Memo;

// Cones overlap, so what a register reads is listed once, away from its instruction.
typedef struct {
  uint32_t first, end; // in `sources`; `end` is 0 until they are listed
  const Goal *goal;    // the latest in whose cone it is
  uint32_t place;      // in that cone
} Member;

typedef struct Walker {
  Member *members;     // by register id
  IndexVector sources; // register ids, after one that is not used
  uint32_t *scratch;   // with room for every register
  // By the field's place: for sources outside the cone, and for the latest source in it.
  VECTOR(Memo) memos;
  VECTOR(Removable *) sets, largest;
} Walker;

// 0, which is the goal's own place, for a register outside the cone.
static uint32_t place_in_cone(const Walker *walker, const Goal *goal, uint32_t id) {
  return walker->members[id].goal == goal ? walker->members[id].place : 0;
}

// With the registers that it reads, if it and they convey other registers' bits.
static const Member *listed(Insert *insert, uint32_t id) {
  IndexVector *sources = &insert->walker->sources;
  Member *member = &insert->walker->members[id];
  if (member->end) return member;
  const Facts *facts = &insert->facts[id];
  member->first = sources->count;
  if (facts->conveys && !instruction_is(facts->definition, TRAIT_PHI))
    FOR_EACH_OPERAND (operand, facts->definition)
      if (is_virtual_use(operand) && facts_of(insert, operand->reg)->conveys)
        VECTOR_PUSH(insert->arena, sources, operand->reg->id);
  member->end = sources->count;
  return member;
}

static void walk_cone(Insert *insert, Goal *goal) {
  Walker *walker = insert->walker;
  uint32_t *cone = walker->scratch, count = 0;
  walker->members[goal->reg->id].place = 0;
  walker->members[goal->reg->id].goal = goal;
  cone[count++] = goal->reg->id;
  for (uint32_t place = 0; place < count; place++) {
    const Member *reader = listed(insert, cone[place]);
    for (uint32_t i = reader->first; i < reader->end; i++) {
      uint32_t id = walker->sources.items[i];
      Member *member = &walker->members[id];
      if (member->goal == goal) continue;
      member->goal = goal;
      member->place = count;
      cone[count++] = id;
    }
  }
  goal->cone_size = count;
  goal->cone = arena_copy(insert->arena, cone, count * sizeof *cone);
}

static Removable *walk_around(Insert *insert, const Goal *goal, uint32_t source, uint32_t field) {
  Walker *walker = insert->walker;
  Removable *set = NEW(insert->arena, Removable);
  set->members = bitset_new(insert->arena, goal->cone_size);
  VECTOR_PUSH(insert->arena, &walker->sets, set);
  uint32_t *stack = walker->scratch, count = 0;
  for (stack[count++] = goal->reg->id; count;) {
    const Member *reader = &walker->members[stack[--count]];
    for (uint32_t i = reader->first; i < reader->end; i++) {
      uint32_t id = walker->sources.items[i], place = walker->members[id].place;
      if (!place || place == source || place == field || bitset_has(set->members, place)) continue;
      bitset_add(set->members, place);
      set->size++;
      stack[count++] = id;
    }
  }
  return set;
}

// Of equal sets, LLVM keeps the last candidate's. A set covers itself.
static bool covers(const Removable *a, const Removable *b) {
  if (a->size == b->size ? a->last < b->last : a->size < b->size) return false;
  for (uint32_t i = 0; i < bitset_word_count(a->members); i++)
    if (b->members.words[i] & ~a->members.words[i]) return false;
  return true;
}

static Removable *find_cover(const Walker *walker, const Removable *set) {
  for (uint32_t i = 0; i < walker->largest.count; i++)
    if (covers(walker->largest.items[i], set)) return walker->largest.items[i];
  return NULL;
}

static int larger_first(const void *first, const void *second) {
  const Removable *a = *(Removable *const *)first, *b = *(Removable *const *)second;
  return a->size != b->size ? COMPARE(b->size, a->size) : COMPARE(b->last, a->last);
}

// Those that no other covers, larger first. Later sets tend to be the larger, so they go first.
static void find_largest(Insert *insert) {
  Walker *walker = insert->walker;
  walker->largest.count = 0;
  for (uint32_t i = walker->sets.count; i--;) {
    Removable *set = walker->sets.items[i], **kept = walker->largest.items;
    if (find_cover(walker, set)) continue;
    uint32_t count = 0;
    for (uint32_t k = 0; k < walker->largest.count; k++)
      if (!covers(set, kept[k])) kept[count++] = kept[k];
    walker->largest.count = count;
    VECTOR_PUSH(insert->arena, &walker->largest, set);
  }
  VECTOR_SORT(&walker->largest, larger_first);
}

static void find_winners(Insert *insert) {
  const Walker *walker = insert->walker;
  find_largest(insert);
  for (uint32_t i = 0; i < walker->sets.count; i++)
    walker->sets.items[i]->winner = find_cover(walker, walker->sets.items[i])->last;
}

bool removable_step(Insert *insert, Step *step) {
  if (insert->goal_index == insert->goals.count) return false;
  Walker *walker = insert->walker;
  Goal *goal = insert->goals.items[insert->goal_index++];
  walk_cone(insert, goal);
  walker->sets.count = 0;
  VECTOR_RESERVE(insert->arena, &walker->memos, 2 * goal->cone_size);
  memset(walker->memos.items, 0, 2 * goal->cone_size * sizeof(Memo));
  for (Candidate *each = goal->candidates; each < goal->candidates + goal->count; each++) {
    uint32_t source = place_in_cone(walker, goal, each->source),
             field = place_in_cone(walker, goal, each->field);
    Memo *memo = &walker->memos.items[2 * field + (source != 0)];
    if (!memo->set || memo->source_place != source)
      *memo = (Memo){walk_around(insert, goal, source, field), source};
    each->removable = memo->set;
    memo->set->last = each;
  }
  find_winners(insert);
  goal->removable_at = insert->now;
  return step_about(insert, step, STEP_REMOVABLE, goal->reg, NULL);
}

void removable_start(Insert *insert) {
  Walker *walker = insert->walker = NEW(insert->arena, Walker);
  if (!insert->goals.count) return;
  uint32_t count = insert->function->read_register_count;
  walker->members = NEW_ARRAY(insert->arena, Member, count);
  walker->scratch = arena_uninitialized(insert->arena, sizeof(uint32_t) * (uint64_t)count);
  VECTOR_PUSH(insert->arena, &walker->sources, 0);
}
