#include "layout/stacking.h"

enum {
  TRACK_SPACING = 8,
  CLEAR_BELOW = 20, // a block, for the probabilities
  CLEAR_ABOVE = 16, // a block, for the arrowheads
  LOOP_TITLE = 24,
  LOOP_FOOT = 12,
  NEARLY_LEVEL = 72, // nodes of one layer that are this near in height are set level
  CELL = 4,          // of the skyline
};

static int32_t above_node(const Stacking *stacking) {
  return CLEAR_ABOVE + stacking->drawing->room.above;
}

Stacking stacking_start(Drawing *drawing, Region *region) {
  Stacking stacking = {.drawing = drawing, .region = region};
  stacking.bottom = stacking.top.track = region->loop ? LOOP_TITLE : 0;
  stacking.top.node = stacking.top.track + above_node(&stacking);
  VECTOR_RESERVE(drawing->arena, &stacking.laid, 2 * region->nodes.count);
  skyline_restart(&drawing->skyline, region->width / CELL + 1);
  return stacking;
}

// Returns the clearance that it must keep. The caller fills in its own, the newest in `laid`.
static Clearance lay(Stacking *stacking, int32_t left, int32_t right) {
  Skyline *skyline = &stacking->drawing->skyline;
  skyline_lay(skyline, left / CELL - 1, right / CELL + 1);
  Clearance least = stacking->top;
  for (uint32_t i = 0; i < skyline->beneath.count; i++) {
    Clearance each = stacking->laid.items[skyline->beneath.items[i]];
    least = (Clearance){MAX(least.track, each.track), MAX(least.node, each.node)};
  }
  VECTOR_PUSH(stacking->drawing->arena, &stacking->laid, least);
  return least;
}

static int lowest_first(const void *a, const void *b) {
  return COMPARE((*(Node *const *)b)->y, (*(Node *const *)a)->y);
}

static void set_level(NodeVector *layer) {
  VECTOR_SORT(layer, lowest_first);
  for (uint32_t i = 1; i < layer->count; i++)
    if (layer->items[i]->y + NEARLY_LEVEL >= layer->items[i - 1]->y)
      layer->items[i]->y = layer->items[i - 1]->y;
}

void stack_layer(Stacking *stacking) {
  const NodeVector *nodes = &stacking->region->nodes;
  Room room = stacking->drawing->room;
  uint32_t first = stacking->next, first_laid = stacking->laid.count;
  stacking->layer.count = 0;
  for (; stacking->next < nodes->count; stacking->next++) {
    Node *node = nodes->items[stacking->next];
    if (node->layer != nodes->items[first]->layer) break;
    if (node->kind == NODE_ENTRY) continue; // it lies on the loop's upper side
    int32_t beside = node->kind == NODE_BLOCK ? room.beside : 0;
    node->y = lay(stacking, node->x - node->left, node->x + node->right + beside).node;
    VECTOR_PUSH(stacking->drawing->arena, &stacking->layer, node);
  }
  set_level(&stacking->layer);
  for (uint32_t i = 0; i < stacking->layer.count; i++) {
    const Node *node = nodes->items[first + i];
    int32_t below = node->kind == NODE_BLOCK ? CLEAR_BELOW + room.below : LOOP_FOOT;
    int32_t track = node->y + node->height + below;
    stacking->laid.items[first_laid + i] = (Clearance){track, track + above_node(stacking)};
    stacking->bottom = MAX(stacking->bottom, track);
  }
}

int32_t stack_track(Stacking *stacking, int32_t left, int32_t right) {
  int32_t y = lay(stacking, left, right).track;
  VECTOR_LAST(&stacking->laid) = (Clearance){y + TRACK_SPACING, y + above_node(stacking)};
  stacking->bottom = MAX(stacking->bottom, y);
  return y;
}

void stacking_finish(Stacking *stacking) {
  Region *region = stacking->region;
  if (!region->loop) stack_layer(stacking);
  region->height = stacking->bottom + (region->loop ? LOOP_FOOT : 0);
  for (uint32_t i = stacking->next; i < region->nodes.count; i++)
    region->nodes.items[i]->y = region->height;
}
