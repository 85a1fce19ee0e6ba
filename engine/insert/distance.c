// Gives the results of HexagonGenInsert::distance: the most instructions on any way from one
// definition to another, back edges aside. Debug instructions count, as they do in LLVM.
#include "insert/state.h"

typedef struct Distances {
  uint32_t *position; // by instruction id, within its block
  uint32_t *size;     // by block id
  // By rank in reverse postorder: the longest way from a block's start, plus 1. Zero between walks.
  uint32_t *longest;
} Distances;

void distances_start(Insert *insert) {
  if (insert->killed[PHASE_EMPTY] == insert->candidate_count) return;
  const Function *function = insert->function;
  Distances *distances = insert->distances = NEW(insert->arena, Distances);
  distances->position = NEW_ARRAY(insert->arena, uint32_t, function->instructions.count);
  distances->size = NEW_ARRAY(insert->arena, uint32_t, function->blocks.count);
  distances->longest = NEW_ARRAY(insert->arena, uint32_t, function->blocks.count);
  FOR_EACH_BLOCK (block, function)
    FOR_EACH_INSTRUCTION (instruction, block) {
      distances->position[instruction->id] = distances->size[block->id]++;
      insert->has_debug |= instruction_is(instruction, TRAIT_DEBUG);
    }
}

// Walks backwards from `to`, a block at a time in falling rank, until `from` or `enough` stops it.
static uint32_t blocks_between(const Insert *insert, const Block *from, const Block *to,
                               uint32_t enough) {
  const Order *order = &insert->order;
  uint32_t *longest = insert->distances->longest, most = 0, waiting = 1;
  longest[order->rank[to->id]] = 1;
  for (uint32_t rank = order->rank[to->id]; waiting; rank--) {
    uint32_t so_far = longest[rank];
    if (!so_far) continue;
    longest[rank] = 0;
    waiting--;
    const EdgeVector *edges = &order->reverse_postorder[rank]->predecessors;
    for (uint32_t i = 0; rank && i < edges->count && most < enough; i++) {
      const Block *before = edges->items[i]->from;
      uint32_t its_rank = order->rank[before->id];
      if (before == from || (its_rank != UNREACHED && its_rank >= rank)) continue;
      uint32_t length = so_far + insert->distances->size[before->id];
      most = MAX(most, length - 1);
      if (its_rank == UNREACHED) continue;
      waiting += !longest[its_rank];
      longest[its_rank] = MAX(longest[its_rank], length);
    }
  }
  return most;
}

uint32_t distance_between(const Insert *insert, uint32_t from, uint32_t to, uint32_t enough) {
  const Distances *distances = insert->distances;
  const Instruction *first = insert->facts[from].definition, *last = insert->facts[to].definition;
  uint32_t ends = distances->position[last->id] - distances->position[first->id];
  if (first->block == last->block) return ends;
  ends += distances->size[first->block->id];
  return ends >= enough ? ends
                        : ends + blocks_between(insert, first->block, last->block, enough - ends);
}
