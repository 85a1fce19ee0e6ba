// The cheapest way to put each node on one of two sides, by minimum cut (Dinic, 1970).
#pragma once

#include "base/vector.h"
#include "base/wide.h"

typedef enum { CUT_SOURCE, CUT_SINK } CutSide;

// Dearer than any sum of frequencies times costs, and safe to add up 2^24 times.
#define CUT_FORBIDDEN ((Wide)1 << 100)

typedef struct {
  Wide cost[2];                    // of being on each side
  Wide excess;                     // what is left of the cheaper side's advantage
  uint32_t first_arc, current_arc; // 0 for none
  uint32_t level;
} CutNode;

typedef struct {
  Wide room;
  uint32_t to, next;
} CutArc;

typedef struct {
  Arena *arena;
  VECTOR(CutNode) nodes;
  VECTOR(CutArc) arcs; // an arc's reverse is at its index ^ 1
  IndexVector queue, path;
} Cut;

static inline Cut cut_new(Arena *arena) { return (Cut){.arena = arena}; }

// Empties the network, and keeps its memory for the next.
void cut_clear(Cut *cut);

// Nodes are numbered from 0.
uint32_t cut_add_node(Cut *cut);

// Adds to what it costs for the node to be on that side.
static inline void cut_add_cost(Cut *cut, uint32_t node, CutSide side, Wide cost) {
  cut->nodes.items[node].cost[side] += cost;
}

// `forward` is paid if `a` is on the source's side and `b` on the sink's, `backward` the other way.
void cut_add_link(Cut *cut, uint32_t a, uint32_t b, Wide forward, Wide backward);

// Returns the lowest total. Of the answers that reach it, it takes the one with the fewest nodes on
// the source's side, which is unique. Call it once for a network.
Wide cut_solve(Cut *cut);

static inline CutSide cut_side(const Cut *cut, uint32_t node) {
  return cut->nodes.items[node].level ? CUT_SOURCE : CUT_SINK;
}
