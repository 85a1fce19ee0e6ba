// The two orderings. That of definitions (buildOrderingMF) is built into the numbers of the bits;
// that of cells (buildOrderingBT) is a sort, after which cells that start alike are neighbours.
#include "insert/state.h"

typedef struct {
  Bit first; // of its cell, which settles most comparisons
  uint32_t id;
} Entry;

static bool comes_before(const Facts *facts, Entry a, Entry b) {
  if (a.first != b.first) return a.first < b.first;
  const Facts *x = &facts[a.id], *y = &facts[b.id];
  for (uint32_t i = 1, width = MIN(x->width, y->width); i < width; i++)
    if (x->cell[i] != y->cell[i]) return x->cell[i] < y->cell[i];
  return x->width != y->width ? x->width < y->width : x->own < y->own;
}

// A merge sort, since qsort would take a third of the pass's time. Returns whichever array holds
// it.
static Entry *sort(const Facts *facts, Entry *from, Entry *to, uint32_t count) {
  for (uint32_t run = 1; run < count; run *= 2) {
    for (uint32_t start = 0; start < count; start += 2 * run) {
      uint32_t middle = MIN(start + run, count), end = MIN(middle + run, count);
      for (uint32_t a = start, b = middle, i = start; i < end; i++)
        to[i] = a == middle || (b < end && comes_before(facts, from[b], from[a])) ? from[b++]
                                                                                  : from[a++];
    }
    Entry *sorted = to;
    to = from;
    from = sorted;
  }
  return from;
}

// LLVM has no cell for a register that is computed from undefined bits alone.
static void give_undefined_cell(Insert *insert, const Register *reg) {
  Facts *facts = facts_of(insert, reg);
  Bit *cell = NEW_ARRAY(insert->arena, Bit, facts->width);
  for (uint32_t i = 0; i < facts->width; i++) cell[i] = BIT_TOP;
  JOURNAL_SET(insert->job->journal, facts->cell, cell);
  job_warn(insert->job, facts->definition->text.start,
           "no bit of %%%.*s is defined, on which LLVM 22 may crash; Passlens goes on",
           TEXT_ARGS(reg->name));
}

static void order_cells(Insert *insert) {
  uint32_t most = insert->function->read_register_count, count = 0;
  Entry *entries = arena_uninitialized(insert->arena, sizeof(Entry) * 2 * (uint64_t)most);
  for (uint32_t id = 0; id < most; id++) {
    Facts *facts = &insert->facts[id];
    if (!facts->definition || facts->verdict == VERDICT_DEAD ||
        !insert->reached_at[facts->definition->block->id])
      continue;
    if (!facts->cell) give_undefined_cell(insert, register_at(insert, id));
    entries[count++] = (Entry){facts->cell[0], id};
  }
  entries = sort(insert->facts, entries, entries + most, count);
  insert->by_cell = NEW_ARRAY(insert->arena, uint32_t, count);
  insert->ordered_count = count;
  for (uint32_t rank = 0; rank < count; rank++) {
    insert->by_cell[rank] = entries[rank].id;
    insert->facts[entries[rank].id].rank = rank;
  }
}

void ordering_start(Insert *insert) { insert->block = insert->function->entry; }

bool ordering_step(Insert *insert, Step *step) {
  for (const Block *block; (block = insert->block);) {
    insert->block = block->next;
    if (insert->reached_at[block->id]) continue;
    insert->unreached_at[block->id] = insert->now;
    step->block = block;
    step->notable = true;
    return step_about(insert, step, STEP_UNREACHED, NULL, NULL);
  }
  if (insert->by_cell) return false;
  if (!insert->goal_index++) return step_about(insert, step, STEP_ORDER_DEFINITIONS, NULL, NULL);
  order_cells(insert);
  return step_about(insert, step, STEP_ORDER_CELLS, NULL, NULL);
}
