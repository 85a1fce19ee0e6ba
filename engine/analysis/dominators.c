// Semi-NCA (Georgiadis, 2005), without recursion. Blocks go by their preorder index here.
#include "analysis/dominators.h"

typedef struct {
  uint32_t *ancestor; // shortened as paths are compressed
  uint32_t *lowest;   // the least semidominator on the path up to, but without, `ancestor`
  uint32_t *path;
} Forest;

// The least semidominator on the way up from `node`, among the nodes after `current`.
static uint32_t lowest_above(Forest *forest, uint32_t node, uint32_t current) {
  uint32_t length = 0;
  for (uint32_t each = node; forest->ancestor[each] > current; each = forest->ancestor[each])
    forest->path[length++] = each;
  while (length--) {
    uint32_t each = forest->path[length], above = forest->ancestor[each];
    forest->lowest[each] = MIN(forest->lowest[each], forest->lowest[above]);
    forest->ancestor[each] = forest->ancestor[above];
  }
  return forest->lowest[node];
}

static uint32_t *immediate_dominators(Arena *arena, const Order *order) {
  uint32_t count = order->count;
  Forest forest = {NEW_ARRAY(arena, uint32_t, count), NEW_ARRAY(arena, uint32_t, count),
                   NEW_ARRAY(arena, uint32_t, count)};
  uint32_t *semi = NEW_ARRAY(arena, uint32_t, count),
           *dominator = NEW_ARRAY(arena, uint32_t, count);
  for (uint32_t i = 1; i < count; i++)
    dominator[i] = forest.ancestor[i] =
        order->preorder_index[order->parent[order->preorder[i]->id]->id];
  for (uint32_t i = count; i-- > 1;) {
    const EdgeVector *edges = &order->preorder[i]->predecessors;
    semi[i] = dominator[i];
    for (uint32_t k = 0; k < edges->count; k++) {
      uint32_t from = order->preorder_index[edges->items[k]->from->id];
      if (from == UNREACHED) continue;
      uint32_t candidate = from <= i ? from : lowest_above(&forest, from, i);
      semi[i] = MIN(semi[i], candidate);
    }
    forest.lowest[i] = semi[i];
  }
  for (uint32_t i = 1; i < count; i++)
    while (dominator[i] > semi[i]) dominator[i] = dominator[dominator[i]];
  return dominator;
}

Dominators dominators_compute(Arena *arena, const Function *function, const Order *order) {
  uint32_t size = function->blocks.count;
  Dominators tree = {NEW_ARRAY(arena, Block *, size), NEW_ARRAY(arena, Block *, size),
                     NEW_ARRAY(arena, Block *, size), NEW_ARRAY(arena, uint32_t, size),
                     NEW_ARRAY(arena, uint32_t, size)};
  const uint32_t *dominator = immediate_dominators(arena, order);
  for (uint32_t i = order->count; i--;) {
    Block *block = order->preorder[i], *parent = order->preorder[dominator[i]];
    tree.size[block->id]++;
    if (!i) break;
    tree.size[parent->id] += tree.size[block->id];
    tree.parent[block->id] = parent;
    tree.next_sibling[block->id] = tree.first_child[parent->id];
    tree.first_child[parent->id] = block;
  }
  for (uint32_t i = 0; i < order->count; i++) {
    uint32_t id = order->preorder[i]->id, next = tree.index[id] + 1;
    for (const Block *child = tree.first_child[id]; child; child = tree.next_sibling[child->id]) {
      tree.index[child->id] = next;
      next += tree.size[child->id];
    }
  }
  return tree;
}
