// The dominator tree. A block's children come in depth-first preorder of the CFG, as in LLVM's.
#pragma once

#include "analysis/order.h"

// By block id. A block that the entry does not reach is in no tree.
typedef struct {
  Block **parent; // the immediate dominator
  Block **first_child, **next_sibling;
  uint32_t *index, *size; // its place in the tree's preorder, and its subtree's size
} Dominators;

Dominators dominators_compute(Arena *arena, const Function *function, const Order *order);

// A block dominates itself. False if either is unreached.
static inline bool dominates(const Dominators *tree, const Block *a, const Block *b) {
  return tree->size[b->id] && tree->index[b->id] - tree->index[a->id] < tree->size[a->id];
}
