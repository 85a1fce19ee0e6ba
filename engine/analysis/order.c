#include "analysis/order.h"

static void enter(Order *order, Block *block, Block *parent) {
  order->parent[block->id] = parent;
  order->preorder_index[block->id] = order->count;
  order->preorder[order->count++] = block;
}

Order order_compute(Arena *arena, const Function *function) {
  uint32_t size = function->blocks.count;
  Order order = {.preorder = NEW_ARRAY(arena, Block *, size),
                 .preorder_index = NEW_ARRAY(arena, uint32_t, size),
                 .rank = NEW_ARRAY(arena, uint32_t, size),
                 .last_descendant = NEW_ARRAY(arena, uint32_t, size),
                 .parent = NEW_ARRAY(arena, Block *, size)};
  for (uint32_t i = 0; i < size; i++) order.preorder_index[i] = order.rank[i] = UNREACHED;
  uint32_t *edges_taken = NEW_ARRAY(arena, uint32_t, size);
  Block **finished = NEW_ARRAY(arena, Block *, size) + size; // filled backwards
  Block *block = function->entry;
  if (block) enter(&order, block, NULL);
  while (block) {
    if (edges_taken[block->id] == block->successors.count) {
      order.last_descendant[block->id] = order.count - 1;
      *--finished = block;
      block = order.parent[block->id];
      continue;
    }
    Block *successor = block->successors.items[edges_taken[block->id]++]->to;
    if (order_reaches(&order, successor)) continue;
    enter(&order, successor, block);
    block = successor;
  }
  order.reverse_postorder = finished;
  for (uint32_t i = 0; i < order.count; i++) order.rank[finished[i]->id] = i;
  return order;
}
