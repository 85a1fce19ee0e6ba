// The source and the sink are implicit: a node that is cheaper on the source's side has that much
// to give, and one that is cheaper on the sink's has that much to take. Each phase drains along a
// whole layering, not only to the nearest takers, so a long chain needs few phases.
#include "base/min_cut.h"

void cut_clear(Cut *cut) { cut->nodes.count = cut->arcs.count = 0; }

uint32_t cut_add_node(Cut *cut) {
  VECTOR_PUSH(cut->arena, &cut->nodes, (CutNode){0});
  return cut->nodes.count - 1;
}

static void add_arc(Cut *cut, uint32_t from, uint32_t to, Wide room) {
  VECTOR_PUSH(cut->arena, &cut->arcs, (CutArc){room, to, cut->nodes.items[from].first_arc});
  cut->nodes.items[from].first_arc = cut->arcs.count - 1;
}

void cut_add_link(Cut *cut, uint32_t a, uint32_t b, Wide forward, Wide backward) {
  while (cut->arcs.count < 2) VECTOR_PUSH(cut->arena, &cut->arcs, (CutArc){0});
  add_arc(cut, a, b, forward);
  add_arc(cut, b, a, backward);
}

static bool gives(const CutNode *node) {
  return node->excess && node->cost[CUT_SOURCE] < node->cost[CUT_SINK];
}

static bool takes(const CutNode *node) { return node->excess && !gives(node); }

// Numbers nodes by their distance from a giver, from 1. False if no taker is in reach.
static bool lay_out_levels(Cut *cut) {
  CutNode *nodes = cut->nodes.items;
  bool reached = false;
  cut->queue.count = 0;
  for (uint32_t i = 0; i < cut->nodes.count; i++) {
    nodes[i].current_arc = nodes[i].first_arc;
    nodes[i].level = gives(&nodes[i]);
    if (nodes[i].level) VECTOR_PUSH(cut->arena, &cut->queue, i);
  }
  for (uint32_t i = 0; i < cut->queue.count; i++) {
    const CutNode *node = &nodes[cut->queue.items[i]];
    reached |= takes(node);
    for (uint32_t at = node->first_arc; at; at = cut->arcs.items[at].next) {
      const CutArc *arc = &cut->arcs.items[at];
      if (!arc->room || nodes[arc->to].level) continue;
      nodes[arc->to].level = node->level + 1;
      VECTOR_PUSH(cut->arena, &cut->queue, arc->to);
    }
  }
  return reached;
}

// Sends all that fits along the path, and cuts the path back to before its first full arc.
static Wide augment(Cut *cut, CutNode *giver, CutNode *taker) {
  CutArc *arcs = cut->arcs.items;
  Wide flow = MIN(giver->excess, taker->excess);
  for (uint32_t i = 0; i < cut->path.count; i++) flow = MIN(flow, arcs[cut->path.items[i]].room);
  giver->excess -= flow;
  taker->excess -= flow;
  for (uint32_t i = cut->path.count; i--;) {
    uint32_t at = cut->path.items[i];
    arcs[at].room -= flow;
    arcs[at ^ 1].room += flow;
    if (!arcs[at].room) cut->path.count = i;
  }
  return flow;
}

static Wide drain(Cut *cut, CutNode *giver) {
  CutNode *nodes = cut->nodes.items;
  Wide flow = 0;
  cut->path.count = 0;
  while (gives(giver) && giver->level) {
    CutNode *node = cut->path.count ? &nodes[cut->arcs.items[VECTOR_LAST(&cut->path)].to] : giver;
    if (takes(node)) {
      flow += augment(cut, giver, node);
    } else if (!node->current_arc) {
      node->level = 0; // a dead end for the rest of the phase
      cut->path.count -= node != giver;
    } else {
      const CutArc *arc = &cut->arcs.items[node->current_arc];
      if (arc->room && nodes[arc->to].level == node->level + 1)
        VECTOR_PUSH(cut->arena, &cut->path, node->current_arc);
      else
        node->current_arc = arc->next;
    }
  }
  return flow;
}

Wide cut_solve(Cut *cut) {
  Wide total = 0;
  for (uint32_t i = 0; i < cut->nodes.count; i++) {
    CutNode *node = &cut->nodes.items[i];
    Wide cheaper = MIN(node->cost[CUT_SOURCE], node->cost[CUT_SINK]);
    node->excess = node->cost[CUT_SOURCE] + node->cost[CUT_SINK] - 2 * cheaper;
    total += cheaper;
  }
  while (lay_out_levels(cut))
    for (uint32_t i = 0; i < cut->nodes.count; i++) total += drain(cut, &cut->nodes.items[i]);
  return total;
}
