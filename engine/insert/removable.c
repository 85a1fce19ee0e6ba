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
  uint32_t place;      // in the cone last walked, if it is there
} Member;

typedef struct Walker {
  Member *members;     // by register id
  IndexVector sources; // register ids, after one that is not used
  IndexVector cone, stack;
  IndexVector reads, first_read; // by place: the places that each reads, one list after another
  // By the field's place: for sources outside the cone, and for the latest source in it.
  VECTOR(Memo) memos;
  VECTOR(Removable *) sets, largest;
} Walker;

// 0, which is the goal's own place, for a register outside the cone.
static uint32_t place_in_cone(const Insert *insert, uint32_t id) {
  const IndexVector *cone = &insert->walker->cone;
  uint32_t place = insert->walker->members[id].place;
  return place < cone->count && cone->items[place] == id ? place : 0;
}

// The registers that it reads, if it and they convey other registers' bits.
static Member sources_of(Insert *insert, uint32_t id) {
  IndexVector *sources = &insert->walker->sources;
  Member *member = &insert->walker->members[id];
  if (member->end) return *member;
  const Facts *facts = &insert->facts[id];
  member->first = sources->count;
  if (facts->conveys && !instruction_is(facts->definition, TRAIT_PHI))
    FOR_EACH_OPERAND (operand, facts->definition)
      if (is_virtual_use(operand) && facts_of(insert, operand->reg)->conveys)
        VECTOR_PUSH(insert->arena, sources, operand->reg->id);
  member->end = sources->count;
  return *member;
}

static void walk_cone(Insert *insert, Goal *goal) {
  Walker *walker = insert->walker;
  Arena *arena = insert->arena;
  walker->cone.count = walker->reads.count = walker->first_read.count = 0;
  VECTOR_PUSH(arena, &walker->cone, goal->reg->id);
  for (uint32_t place = 0; place < walker->cone.count; place++) {
    Member member = sources_of(insert, walker->cone.items[place]);
    VECTOR_PUSH(arena, &walker->first_read, walker->reads.count);
    for (uint32_t i = member.first; i < member.end; i++) {
      uint32_t id = walker->sources.items[i];
      if (id == goal->reg->id) continue;
      if (!place_in_cone(insert, id)) {
        walker->members[id].place = walker->cone.count;
        VECTOR_PUSH(arena, &walker->cone, id);
      }
      VECTOR_PUSH(arena, &walker->reads, walker->members[id].place);
    }
  }
  VECTOR_PUSH(arena, &walker->first_read, walker->reads.count);
  goal->cone_size = walker->cone.count;
  goal->cone = arena_copy(arena, walker->cone.items, goal->cone_size * sizeof(uint32_t));
}

static Removable *walk_around(Insert *insert, uint32_t source, uint32_t field) {
  Walker *walker = insert->walker;
  Removable *set = NEW(insert->arena, Removable);
  set->members = bitset_new(insert->arena, walker->cone.count);
  VECTOR_PUSH(insert->arena, &walker->sets, set);
  VECTOR_PUSH(insert->arena, &walker->stack, 0);
  while (walker->stack.count) {
    const uint32_t *first = &walker->first_read.items[VECTOR_POP(&walker->stack)];
    for (uint32_t i = first[0]; i < first[1]; i++) {
      uint32_t place = walker->reads.items[i];
      if (place == source || place == field || bitset_has(set->members, place)) continue;
      bitset_add(set->members, place);
      set->size++;
      VECTOR_PUSH(insert->arena, &walker->stack, place);
    }
  }
  return set;
}

// Of equal sets, LLVM keeps the last candidate's.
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

static void find_winners(Insert *insert) {
  Walker *walker = insert->walker;
  walker->largest.count = 0;
  VECTOR_SORT(&walker->sets, larger_first);
  for (uint32_t i = 0; i < walker->sets.count; i++) {
    Removable *set = walker->sets.items[i], *cover = find_cover(walker, set);
    set->winner = (cover ? cover : set)->last;
    if (!cover) VECTOR_PUSH(insert->arena, &walker->largest, set);
  }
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
    uint32_t source = place_in_cone(insert, each->source),
             field = place_in_cone(insert, each->field);
    Memo *memo = &walker->memos.items[2 * field + (source != 0)];
    if (!memo->set || memo->source_place != source)
      *memo = (Memo){walk_around(insert, source, field), source};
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
  walker->members = NEW_ARRAY(insert->arena, Member, insert->function->read_register_count);
  VECTOR_PUSH(insert->arena, &walker->sources, 0);
}
