// Lays the regions out from the inside, then puts them together from the outside.
#include "layout/region.h"

enum { LABEL_INDENT = 5, LABEL_DROP = 12 };

static void lay_out(Drawing *drawing, Region *region) {
  region_assign_layers(drawing, region);
  region_order_columns(drawing, region);
  region_place_columns(drawing, region);
  region_route_channels(drawing, region);
  if (!region->loop) return;
  region->node->left = region->start->x;
  region->node->right = region->width - region->start->x;
  region->node->height = region->height;
}

static Point corner_of(const Node *node) {
  Point origin = node->region->corner;
  return (Point){origin.x + node->x - node->left, origin.y + node->y};
}

// A loop is hot if the hot path passes through it, or if it runs more often than the entry.
static void mark_hot_path(const Flow *flow, Region *region) {
  const Loop *loop = region->loop;
  if (loop && !region->hot && flow->frequencies[loop->header->id] <= flow->entry_frequency) return;
  for (const Node *node = region->start; node; node = node_below(node)) {
    if (node->inner) node->inner->hot = true;
    const Link *link = node->onward;
    if (!link || node->kind == NODE_ENTRY) continue;
    // Where the column leaves the loop, the hot path takes the back edge.
    for (uint32_t i = 0; link->to->kind == NODE_EXIT; i++) link = node->out.items[i];
    link->heaviest->hot = true;
  }
}

static void add_hop(Arena *arena, Route *route, const Link *link, Hop hop) {
  if (hop.from_x == hop.to_x) return;
  Point origin = link->from->region->corner;
  VECTOR_PUSH(arena, &route->points, (Point){origin.x + hop.from_x, origin.y + hop.y});
  VECTOR_PUSH(arena, &route->points, (Point){origin.x + hop.to_x, origin.y + hop.y});
}

static void follow_route(Drawing *drawing, Route *route, const Link *link) {
  Arena *arena = drawing->arena;
  const Link *first = link;
  Point start = {link->from->region->corner.x + link->first.from_x,
                 corner_of(link->from).y + link->from->height};
  VECTOR_PUSH(arena, &route->points, start);
  for (;; link = link->entry ? link->entry->sequel : link->to->sequel) {
    add_hop(arena, route, link, link->first);
    add_hop(arena, route, link, link->last);
    while (link->joins) {
      drawing_spend(drawing);
      link = link->joins;
      add_hop(arena, route, link, link->last);
    }
    if (link->to->kind == NODE_BLOCK) break;
  }
  Point end = {VECTOR_LAST(&route->points).x, corner_of(link->to).y};
  VECTOR_PUSH(arena, &route->points, end);
  // On a bus, only the end tells one edge from another.
  if (!first->on_bus)
    route->label = (Point){start.x + LABEL_INDENT, start.y + drawing->room.below + LABEL_DROP};
  else if (route->edge->to->predecessors.count == 1)
    route->label = (Point){end.x + 2 * LABEL_INDENT, end.y - drawing->room.above - LABEL_INDENT};
}

Layout layout_compute(Arena *arena, const Flow *flow, Box *blocks, Room room) {
  uint32_t block_count = flow->function->blocks.count, loop_count = flow->loops.all.count;
  Drawing drawing = {.arena = arena,
                     .flow = flow,
                     .room = room,
                     .layout = {.blocks = blocks, .loops = NEW_ARRAY(arena, LoopBox, loop_count)},
                     .regions = NEW_ARRAY(arena, Region, loop_count + 1),
                     .nodes = NEW_ARRAY(arena, Node *, block_count),
                     .skyline = {.arena = arena}};
  Layout *layout = &drawing.layout;
  if (!block_count) return *layout;
  regions_build(&drawing);
  for (uint32_t i = 0; i <= loop_count; i++) lay_out(&drawing, &drawing.regions[i]);
  for (uint32_t i = loop_count + 1; i--;) {
    Region *region = &drawing.regions[i];
    mark_hot_path(flow, region);
    if (!region->loop) continue;
    Point corner = region->corner = corner_of(region->node);
    layout->loops[i].box = (Box){corner.x, corner.y, region->width, region->height};
  }
  for (uint32_t i = 0; i < block_count; i++) {
    Point corner = corner_of(drawing.nodes[i]);
    blocks[i].x = corner.x;
    blocks[i].y = corner.y;
  }
  for (uint32_t i = 0; i < layout->routes.count; i++)
    follow_route(&drawing, &layout->routes.items[i], drawing.starts[i]);
  layout->width = drawing.regions[loop_count].width;
  layout->height = drawing.regions[loop_count].height;
  return *layout;
}
