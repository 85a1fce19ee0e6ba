#include "analysis/bundles.h"

#include "base/limits.h"
#include "base/union_find.h"

// The bundle of each border, at 2 * number + Border. A class's leader is its smallest member.
static uint32_t *number_borders(Arena *arena, const Function *function, uint32_t *count) {
  uint32_t border_count = 2 * (uint32_t)function->next_block_number;
  uint32_t *leader = union_find_new(arena, border_count);
  FOR_EACH_BLOCK (block, function)
    for (uint32_t i = 0; i < block->successors.count; i++) {
      uint32_t a = union_find(leader, 2 * block->number + BORDER_EXIT);
      uint32_t b = union_find(leader, 2 * block->successors.items[i]->to->number);
      leader[MAX(a, b)] = MIN(a, b);
    }
  for (uint32_t i = 0; i < border_count; i++)
    leader[i] = leader[i] == i ? (*count)++ : leader[leader[i]];
  return leader;
}

Bundles bundles_compute(Arena *arena, const Function *function) {
  if (function->next_block_number > LIMIT_BLOCKS)
    fail(arena->context, PL_LIMIT, function->source->text.start,
         "this function's block numbers pass the limit of %d", LIMIT_BLOCKS);
  Bundles bundles = {0};
  const uint32_t *bundle_of = number_borders(arena, function, &bundles.count);
  const Block **numbered = NEW_ARRAY(arena, const Block *, function->next_block_number);
  bundles.at = arena_zeroed(arena, sizeof *bundles.at * function->blocks.count);
  bundles.first_block = NEW_ARRAY(arena, uint32_t, bundles.count + 1);
  bundles.blocks = NEW_ARRAY(arena, const Block *, 2 * function->blocks.count);
  FOR_EACH_BLOCK (block, function) {
    uint32_t *at = memcpy(bundles.at[block->id], &bundle_of[2 * block->number], sizeof *bundles.at);
    numbered[block->number] = block;
    bundles.first_block[at[0]]++;
    bundles.first_block[at[1]] += at[0] != at[1];
  }
  for (uint32_t i = 0; i < bundles.count; i++) bundles.first_block[i + 1] += bundles.first_block[i];
  for (uint64_t number = function->next_block_number; number--;) {
    const Block *block = numbered[number];
    if (!block) continue;
    const uint32_t *at = bundles.at[block->id];
    bundles.blocks[--bundles.first_block[at[0]]] = block;
    if (at[0] != at[1]) bundles.blocks[--bundles.first_block[at[1]]] = block;
  }
  return bundles;
}
