// Cuts a CFG into regions, and each region into layers.
#include "layout/region.h"

enum { LIMIT_EFFORT = 5000000 };

void drawing_spend(Drawing *drawing) {
  if (++drawing->effort > LIMIT_EFFORT)
    fail(drawing->arena->context, PL_LIMIT, drawing->flow->function->entry->label.start,
         "this function's edges have more than the limit of %d parts to draw", LIMIT_EFFORT);
}

static Node *new_node(Drawing *drawing, Region *region, NodeKind kind, const Block *goal) {
  Node *node = NEW(drawing->arena, Node);
  node->kind = kind;
  node->region = region;
  node->goal = goal;
  VECTOR_PUSH(drawing->arena, &region->nodes, node);
  return node;
}

static Region *region_of(const Drawing *drawing, const Loop *loop) {
  return &drawing->regions[loop ? loop->id : drawing->flow->loops.all.count];
}

// Edges are taken by their destination, so an entry or an exit that fits is the newest.
static Node *gate(Drawing *drawing, Region *region, NodeKind kind, const Block *goal) {
  if (kind == NODE_ENTRY && goal == region->loop->header) return region->start;
  Node **newest = kind == NODE_ENTRY ? &region->entry : &region->exit;
  if (!*newest || (*newest)->goal != goal) *newest = new_node(drawing, region, kind, goal);
  return *newest;
}

// One end of a link: a node, and if that is a loop, the entry or exit inside it.
typedef struct {
  Node *node, *gate;
} End;

// All the edges through an entry or an exit share the next link.
static Link *link_between(Drawing *drawing, End from, End to) {
  Node *shared = from.node->kind == NODE_ENTRY ? from.node : from.gate;
  if (shared && shared->sequel) return shared->sequel;
  Link *link = NEW(drawing->arena, Link);
  *link = (Link){.from = from.node, .exit = from.gate, .to = to.node, .entry = to.gate};
  VECTOR_PUSH(drawing->arena, &from.node->out, link);
  VECTOR_PUSH(drawing->arena, &to.node->in, link);
  to.node->waiting++;
  if (shared) shared->sequel = link;
  return link;
}

static void take_link(Drawing *drawing, Route *route, End from, End to) {
  drawing_spend(drawing);
  Link *link = link_between(drawing, from, to);
  uint64_t frequency = flow_edge_frequency(drawing->flow, route->edge);
  if (!link->heaviest || frequency > flow_edge_frequency(drawing->flow, link->heaviest->edge))
    link->heaviest = route;
  link->frequency += MIN(frequency, UINT64_MAX - link->frequency);
  if (from.node->kind == NODE_BLOCK) drawing->starts[route - drawing->layout.routes.items] = link;
}

static void add_route(Drawing *drawing, Route *route) {
  const Block *source = route->edge->from, *goal = route->edge->to;
  End from = {drawing->nodes[source->id], NULL}, to = {drawing->nodes[goal->id], NULL};
  while (from.node->region != to.node->region) {
    Region *left = from.node->region, *entered = to.node->region;
    if (left->depth >= entered->depth) {
      Node *exit = gate(drawing, left, NODE_EXIT, goal);
      take_link(drawing, route, from, (End){exit, NULL});
      from = (End){left->node, exit};
      continue;
    }
    Node *entry = gate(drawing, entered, NODE_ENTRY, goal);
    take_link(drawing, route, (End){entry, NULL}, to);
    to = (End){entered->node, entry};
    if (entry != entered->start && drawing->flow->reached[source->id])
      drawing->layout.loops[entered->loop->id].irreducible = true;
  }
  const Region *common = to.node->region;
  route->back = common->loop && common->loop->header == goal;
  take_link(drawing, route, from, route->back ? (End){common->back, NULL} : to);
}

static void add_loop(Drawing *drawing, const Loop *loop) {
  Region *region = region_of(drawing, loop);
  region->loop = loop;
  region->depth = loop->depth;
  region->node = new_node(drawing, region_of(drawing, loop->parent), NODE_LOOP, NULL);
  region->node->inner = region;
  region->start = new_node(drawing, region, NODE_ENTRY, loop->header);
  region->back = new_node(drawing, region, NODE_RETURN, NULL);
  End header = {drawing->nodes[loop->header->id], NULL};
  link_between(drawing, (End){region->start, NULL}, header);
  region->back->sequel = NEW(drawing->arena, Link);
  *region->back->sequel = (Link){.from = region->start, .to = header.node};
}

void regions_build(Drawing *drawing) {
  const Function *function = drawing->flow->function;
  const Loops *loops = &drawing->flow->loops;
  uint32_t edge_count = 0;
  for (uint32_t i = 0; i < function->blocks.count; i++) {
    Box box = drawing->layout.blocks[i];
    Node *node = new_node(drawing, region_of(drawing, loops->innermost[i]), NODE_BLOCK, NULL);
    node->left = box.width / 2;
    node->right = box.width - node->left;
    node->height = box.height;
    drawing->nodes[i] = node;
    edge_count += function->blocks.items[i]->predecessors.count;
  }
  for (uint32_t i = 0; i < loops->all.count; i++) add_loop(drawing, loops->all.items[i]);
  Node *entry = drawing->nodes[function->entry->id];
  region_of(drawing, NULL)->start = entry->region->loop ? entry->region->node : entry;
  VECTOR_RESERVE(drawing->arena, &drawing->layout.routes, edge_count);
  drawing->starts = NEW_ARRAY(drawing->arena, Link *, edge_count);
  for (uint32_t i = 0; i < function->blocks.count; i++) {
    const EdgeVector *edges = &function->blocks.items[i]->predecessors;
    for (uint32_t j = 0; j < edges->count; j++) {
      VECTOR_PUSH(drawing->arena, &drawing->layout.routes, (Route){.edge = edges->items[j]});
      add_route(drawing, &VECTOR_LAST(&drawing->layout.routes));
    }
  }
}

static bool is_last(const Node *node) {
  return node->kind == NODE_EXIT || node->kind == NODE_RETURN;
}

// Each node goes one layer below the lowest that leads to it.
void region_assign_layers(Drawing *drawing, Region *region) {
  Node **sorted = NEW_ARRAY(drawing->arena, Node *, region->nodes.count);
  uint32_t count = 0;
  for (uint32_t i = 0; i < region->nodes.count; i++)
    if (!region->nodes.items[i]->waiting) sorted[count++] = region->nodes.items[i];
  for (uint32_t i = 0; i < count; i++)
    for (uint32_t j = 0; j < sorted[i]->out.count; j++) {
      Node *to = sorted[i]->out.items[j]->to;
      if (--to->waiting || is_last(to)) continue;
      to->layer = sorted[i]->layer + 1;
      sorted[count++] = to;
    }
  region->last_layer = sorted[count - 1]->layer + (region->loop != NULL);
  for (uint32_t i = 0; i < region->nodes.count; i++) {
    if (!is_last(region->nodes.items[i])) continue;
    sorted[count] = region->nodes.items[i];
    sorted[count++]->layer = region->last_layer;
  }
  region->nodes.items = sorted;
}
