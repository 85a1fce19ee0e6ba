// Gives the results of HexagonGenInsert::findRecordInsertForms, the other way round: sources come
// first, since they say at which offsets a field is of any use and how far it must reach.
//
// - A source agrees with the goal outside the field, which is narrower than the register, so it
//   shares the goal's lowest or highest bit.
// - A field at offset S is all that a register's low bits have in common with the goal from S up.
//   Those that start with the bits needed are neighbours in the order of cells.
// - LLVM tries no offset above one where a register supplies all the rest of the goal.
#include "insert/search.h"

enum { WIDEST = 64 };

Search search_new(Insert *insert) {
  uint32_t count = insert->ordered_count;
  Search search = {.insert = insert,
                   .available = bitset_new(insert->arena, count),
                   .outlines =
                       arena_uninitialized(insert->arena, sizeof(Outline) * (uint64_t)count)};
  for (uint32_t rank = 0; rank < count; rank++) {
    const Facts *facts = &insert->facts[insert->by_cell[rank]];
    search.outlines[rank] = (Outline){facts->cell[0], facts->cell[facts->width - 1], rank};
    if (!rank || search.outlines[rank - 1].lowest != facts->cell[0]) continue;
    const Facts *before = &insert->facts[insert->by_cell[rank - 1]];
    if (before->width == facts->width &&
        !memcmp(before->cell, facts->cell, facts->width * sizeof(Bit)))
      search.outlines[rank].first_equal = search.outlines[rank - 1].first_equal;
  }
  return search;
}

// How many low bits the cells share, up to `most`. Both have the bits in `zeros` clear.
static inline uint32_t shared_low_bits(const Bit *a, const Bit *b, uint64_t zeros, uint32_t most) {
  for (uint64_t open = ~zeros; open; open &= open - 1) {
    uint32_t bit = __builtin_ctzll(open);
    if (bit >= most || a[bit] != b[bit]) return MIN(bit, most);
  }
  return most;
}

static void consider_source(Search *search, const Facts *goal, uint32_t id) {
  const Facts *source = &search->insert->facts[id];
  if (!source->takes_insert || source->width != goal->width) return;
  uint64_t zeros = source->zeros & goal->zeros,
           open = ~zeros & UINT64_MAX >> (WIDEST - goal->width);
  uint32_t low = shared_low_bits(source->cell, goal->cell, zeros, goal->width), high;
  do {
    high = WIDEST - 1 - __builtin_clzll(open);
    open ^= 1ULL << high;
  } while (source->cell[high] == goal->cell[high]);
  VECTOR_PUSH(search->insert->arena, &search->sources, (Span){id, (uint8_t)low, (uint8_t)high});
}

static void find_sources(Search *search, const Facts *goal) {
  Outline wanted = search->outlines[goal->rank];
  search->sources.count = 0;
  for (uint32_t word = 0; word < bitset_word_count(search->available); word++)
    for (uint64_t rest = search->available.words[word]; rest; rest &= rest - 1) {
      uint32_t rank = word * 64 + __builtin_ctzll(rest);
      const Outline *outline = &search->outlines[rank];
      if ((outline->lowest == wanted.lowest || outline->highest == wanted.highest) &&
          outline->first_equal != wanted.first_equal)
        consider_source(search, goal, search->insert->by_cell[rank]);
    }
}

// Bits of the goal from some offset up, of which a field must have the first `count`.
typedef struct {
  const Bit *bits;
  uint64_t zeros;
  uint32_t count;
} Wanted;

// Where a cell stands in the order: below, among or above those that start as wanted.
static int compare_start(const Search *search, uint32_t rank, const Wanted *wanted) {
  Bit lowest = search->outlines[rank].lowest;
  if (lowest != *wanted->bits) return COMPARE(lowest, *wanted->bits);
  const Facts *facts = &search->insert->facts[search->insert->by_cell[rank]];
  uint32_t shared = shared_low_bits(facts->cell, wanted->bits, facts->zeros & wanted->zeros,
                                    MIN(facts->width, wanted->count));
  if (shared == wanted->count) return 0;
  return shared == facts->width ? -1 : COMPARE(facts->cell[shared], wanted->bits[shared]);
}

// The first rank from `low` on whose comparison is at least `least`.
static uint32_t bisect(const Search *search, uint32_t low, const Wanted *wanted, int least) {
  for (uint32_t high = search->available.size; low < high;) {
    uint32_t middle = (low + high) / 2;
    if (compare_start(search, middle, wanted) < least)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

// Adds the fields at `offset` that reach bit `needed`. Notes any register that reaches the top.
static void find_fields(Search *search, const Facts *goal, uint32_t offset, uint32_t needed,
                        NearMiss *miss) {
  const Insert *insert = search->insert;
  Wanted wanted = {goal->cell + offset, goal->zeros >> offset, needed - offset + 1};
  uint32_t rank = bisect(search, 0, &wanted, 0);
  if (rank == search->available.size || compare_start(search, rank, &wanted)) return;
  BitSet alike = {search->available.words, bisect(search, rank, &wanted, 1)};
  for (; (rank = bitset_next(alike, rank)) < alike.size; rank++) {
    uint32_t id = insert->by_cell[rank];
    const Facts *field = &insert->facts[id];
    uint32_t width = shared_low_bits(field->cell, wanted.bits, field->zeros & wanted.zeros,
                                     MIN(field->width, goal->width - offset));
    if (offset + width == goal->width) miss->stopped = true, miss->stopper = id;
    if (width < goal->width && field->takes_insert && field->width >= goal->width)
      VECTOR_PUSH(insert->arena, &search->fields,
                  (Span){id, (uint8_t)offset, (uint8_t)(offset + width - 1)});
  }
}

// By width, and otherwise as they were found.
static void sort_fields(Search *search) {
  uint32_t places[WIDEST + 1] = {0};
  const Spans *fields = &search->fields;
  VECTOR_RESERVE(search->insert->arena, &search->sorted_fields, fields->count);
  for (uint32_t i = 0; i < fields->count; i++)
    places[fields->items[i].high - fields->items[i].low + 1]++;
  for (uint32_t width = 1; width <= WIDEST; width++) places[width] += places[width - 1];
  for (uint32_t i = 0; i < fields->count; i++)
    search->sorted_fields.items[places[fields->items[i].high - fields->items[i].low]++] =
        fields->items[i];
}

// Leaves the sources that some field mends.
static void thin_sources(Search *search) {
  uint8_t ends[WIDEST] = {0}; // by offset: past the highest bit of any field that starts no higher
  for (uint32_t i = 0; i < search->fields.count; i++) {
    Span field = search->fields.items[i];
    ends[field.low] = MAX(ends[field.low], field.high + 1);
  }
  for (uint32_t i = 1; i < WIDEST; i++) ends[i] = MAX(ends[i], ends[i - 1]);
  uint32_t kept = 0;
  for (Span *each = search->sources.items; search->sources.count--; each++)
    if (each->high < ends[each->low]) search->sources.items[kept++] = *each;
  search->sources.count = kept;
}

static void group_fields(Search *search) {
  const Span *fields = search->sorted_fields.items;
  search->groups.count = 0;
  for (uint32_t i = 0; i <= search->fields.count; i++)
    if (!i || i == search->fields.count || fields[i].low != fields[i - 1].low ||
        fields[i].high != fields[i - 1].high)
      VECTOR_PUSH(search->insert->arena, &search->groups, i);
}

// Counts the pairs, and writes them unless `out` is NULL.
static uint64_t pair_up(const Search *search, Candidate *out) {
  const Span *fields = search->sorted_fields.items;
  const uint32_t *last_group = &VECTOR_LAST(&search->groups);
  uint64_t count = 0;
  for (uint32_t i = 0; i < search->sources.count; i++)
    for (const uint32_t *group = search->groups.items; group < last_group; group++) {
      Span source = search->sources.items[i], span = fields[group[0]];
      if (span.low > source.low || span.high < source.high) continue;
      count += group[1] - group[0];
      for (uint32_t k = group[0]; out && k < group[1]; k++)
        *out++ = (Candidate){.source = source.id,
                             .field = fields[k].id,
                             .width = (uint8_t)(span.high - span.low + 1),
                             .offset = span.low};
    }
  return count;
}

static void note_closest(const Search *search, const Facts *goal, NearMiss *miss) {
  Span closest = search->sources.items[0];
  for (uint32_t i = 1; i < search->sources.count; i++) {
    Span source = search->sources.items[i];
    if (source.high - source.low < closest.high - closest.low) closest = source;
  }
  miss->source = closest.id;
  miss->low = closest.low;
  miss->high = closest.high;
  miss->wanted = goal->cell + closest.low;
}

Verdict search_candidates(Search *search, Goal *goal, NearMiss *miss) {
  const Facts *facts = facts_of(search->insert, goal->reg);
  find_sources(search, facts);
  if (!search->sources.count) return VERDICT_NO_SOURCE;
  // needed[S]: the least bit that a field at S must reach to mend some source.
  uint8_t needed[WIDEST + 1];
  memset(needed, WIDEST, sizeof needed);
  for (uint32_t i = 0; i < search->sources.count; i++) {
    Span source = search->sources.items[i];
    if (source.high < needed[source.low]) needed[source.low] = source.high;
  }
  for (uint32_t offset = facts->width; offset--;)
    needed[offset] = MIN(needed[offset], needed[offset + 1]);
  *miss = (NearMiss){0};
  search->fields.count = 0;
  for (uint8_t offset = 0; needed[offset] < WIDEST && !miss->stopped; miss->stop = offset++)
    find_fields(search, facts, offset, needed[offset], miss);
  if (!search->fields.count) {
    note_closest(search, facts, miss);
    return VERDICT_NO_FIELD;
  }
  sort_fields(search);
  group_fields(search);
  thin_sources(search);
  uint64_t count = pair_up(search, NULL);
  goal->candidates = arena_uninitialized(search->insert->arena, sizeof(Candidate) * count);
  goal->count = goal->living = (uint32_t)pair_up(search, goal->candidates);
  return VERDICT_CANDIDATES;
}
