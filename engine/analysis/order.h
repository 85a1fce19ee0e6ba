// The depth-first walk of a CFG, taking successors in order as LLVM does, and the orders it gives.
#pragma once

#include "mir/function.h"

#define UNREACHED UINT32_MAX

// The lists hold the blocks that the entry reaches.
typedef struct {
  uint32_t count;
  Block **preorder, **reverse_postorder;
  // By block id.
  uint32_t *preorder_index;  // UNREACHED if the entry does not reach the block
  uint32_t *rank;            // the index in reverse_postorder, or UNREACHED
  uint32_t *last_descendant; // the highest preorder index in its subtree of the walk
  Block **parent;            // in the walk's tree
} Order;

Order order_compute(Arena *arena, const Function *function);

static inline bool order_reaches(const Order *order, const Block *block) {
  return order->preorder_index[block->id] != UNREACHED;
}

// Whether the walk came to `block` through `ancestor`, or they are the same.
static inline bool order_descends(const Order *order, const Block *ancestor, const Block *block) {
  uint32_t index = order->preorder_index[block->id];
  return order->preorder_index[ancestor->id] <= index &&
         index <= order->last_descendant[ancestor->id];
}
