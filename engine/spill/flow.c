#include "spill/flow.h"

#include "analysis/bundles.h"
#include "mir/probability.h"

#define UNKNOWN UINT32_MAX

// A block's entry or exit, at 2 * id + Border.
typedef struct {
  uint64_t rest; // the flow that its known edges do not account for
  uint32_t unknown;
} Junction;

static void settle(Junction *junction, uint64_t flow) {
  junction->rest -= MIN(junction->rest, flow);
  junction->unknown--;
}

static uint32_t share_of(uint64_t flow, uint64_t whole) {
  return whole ? (uint32_t)(((Wide)MIN(flow, whole) << PROBABILITY_BITS) / whole) : 0;
}

void flow_infer_probabilities(Arena *arena, Function *function, const uint64_t *frequencies,
                              uint64_t entry_frequency) {
  Junction *junctions = NEW_ARRAY(arena, Junction, 2 * function->blocks.count);
  IndexVector pending = {0};
  FOR_EACH_BLOCK (block, function) {
    uint64_t all = frequencies[block->id], called = block->id ? 0 : MIN(all, entry_frequency);
    junctions[2 * block->id] = (Junction){all - called, block->predecessors.count};
    junctions[2 * block->id + 1] = (Junction){all, block->successors.count};
    VECTOR_PUSH(arena, &pending, 2 * block->id);
    VECTOR_PUSH(arena, &pending, 2 * block->id + 1);
    for (uint32_t i = 0; i < block->successors.count; i++)
      block->successors.items[i]->probability = UNKNOWN;
  }
  while (pending.count) {
    uint32_t at = VECTOR_POP(&pending);
    if (junctions[at].unknown != 1) continue;
    const Block *block = function->blocks.items[at / 2];
    Edge **edge = at % 2 == BORDER_EXIT ? block->successors.items : block->predecessors.items;
    while ((*edge)->probability != UNKNOWN) edge++;
    uint32_t from = 2 * (*edge)->from->id + 1, to = 2 * (*edge)->to->id;
    uint64_t flow = junctions[at].rest;
    (*edge)->probability = share_of(flow, frequencies[from / 2]);
    settle(&junctions[from], flow);
    settle(&junctions[to], flow);
    VECTOR_PUSH(arena, &pending, at == from ? to : from);
  }
  FOR_EACH_BLOCK (block, function) {
    const Junction *exit = &junctions[2 * block->id + 1];
    for (uint32_t i = 0; i < block->successors.count; i++) {
      uint32_t *probability = &block->successors.items[i]->probability;
      if (*probability == UNKNOWN)
        *probability = share_of(exit->rest / exit->unknown, frequencies[block->id]);
    }
    probabilities_normalize(block);
  }
}
