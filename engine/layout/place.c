// Gives each column of a region its x: as near to the column that it branched from as the nodes and
// lanes between them allow.
#include "layout/region.h"

enum { NODE_MARGIN = 16, LANE_MARGIN = 7, BACK_LANE = 14, SIDE_PADDING = 8 };

// A node or a lane.
typedef struct {
  Column *column;
  int32_t left, right;
} Item;

// `right` must be at least `distance` from `left`.
typedef struct {
  Column *left, *right;
  int32_t distance;
} Gap;

typedef struct {
  Drawing *drawing;
  VECTOR(Item) items;
  VECTOR(Gap) gaps; // in the order of their right columns
} Placing;

// The skyline has a cell for each layer and for each channel, in turn.
static void add_item(Placing *placing, Item item, uint32_t first, uint32_t last) {
  Arena *arena = placing->drawing->arena;
  Skyline *skyline = &placing->drawing->skyline;
  skyline_lay(skyline, first, last);
  for (uint32_t i = 0; i < skyline->beneath.count; i++) {
    Item left = placing->items.items[skyline->beneath.items[i]];
    VECTOR_PUSH(arena, &placing->gaps, (Gap){left.column, item.column, left.right + item.left});
  }
  VECTOR_PUSH(arena, &placing->items, item);
}

static void add_lane(Placing *placing, const Link *link) {
  if (link && link_has_lane(link))
    add_item(placing, (Item){link->column, LANE_MARGIN, LANE_MARGIN}, 2 * link->from->layer + 1,
             2 * link->last_channel + 1);
}

static void add_column(Placing *placing, Column *column) {
  add_lane(placing, column->start);
  for (const Node *node = column->head; node; node = node_below(node)) {
    int32_t margin = node->kind <= NODE_LOOP ? NODE_MARGIN : LANE_MARGIN;
    int32_t beside = node->kind == NODE_BLOCK ? placing->drawing->room.beside : 0;
    add_item(placing, (Item){column, node->left + margin, node->right + beside + margin},
             2 * node->layer, 2 * node->layer);
    add_lane(placing, node->onward);
  }
}

// The least distance from its anchor. A loop's exit goes straight down if it can.
static int32_t reach(const Column *column) {
  const Link *start = column->start;
  int32_t offset = start && start->from->column == column->anchor ? exit_offset(start) : 0;
  return MAX(column->side == RIGHT ? offset : -offset, PORT_SPACING);
}

// Moves columns as far left as they go, all of them or those that lie right of their anchors.
static void pack_left(Placing *placing, const Region *region, bool all) {
  const Gap *gap = placing->gaps.items, *end = gap + placing->gaps.count;
  for (Column *column = region->leftmost; column; column = column->beside[RIGHT]) {
    int32_t x = 0;
    for (; gap < end && gap->right == column; gap++) x = MAX(x, gap->left->x + gap->distance);
    bool follows = column->anchor && column->side == RIGHT;
    if (follows) x = MAX(x, column->anchor->x + reach(column));
    x = MAX(x, column->limit);
    if (all || follows) column->x = x;
    if (column->anchor && column->side == LEFT)
      column->anchor->limit = MAX(column->anchor->limit, column->x + reach(column));
  }
}

// A column left of its anchor moves right, and so do those that hang on it, to make way.
static void pack_right(Placing *placing, Column *rightmost) {
  const Gap *gap = placing->gaps.items + placing->gaps.count;
  for (Column *column = rightmost; column; column = column->beside[LEFT]) {
    if (column->anchor && column->side == LEFT)
      column->limit = MIN(column->limit, column->anchor->x - reach(column));
    if (column->pulled_right && column->limit < INT32_MAX) column->x = column->limit;
    if (column->anchor && column->side == RIGHT)
      column->anchor->limit = MIN(column->anchor->limit, column->x - reach(column));
    for (; gap > placing->gaps.items && gap[-1].right == column; gap--)
      gap[-1].left->limit = MIN(gap[-1].left->limit, column->x - gap[-1].distance);
  }
}

// Returns the rightmost.
static Column *reset_limits(const Region *region, int32_t limit) {
  for (Column *column = region->leftmost;; column = column->beside[RIGHT]) {
    column->limit = limit;
    if (!column->beside[RIGHT]) return column;
  }
}

void region_place_columns(Drawing *drawing, Region *region) {
  Placing placing = {.drawing = drawing};
  VECTOR_RESERVE(drawing->arena, &placing.gaps, region->nodes.count);
  skyline_restart(&drawing->skyline, 2 * region->last_layer);
  for (Column *column = region->leftmost; column; column = column->beside[RIGHT])
    add_column(&placing, column);
  reset_limits(region, 0);
  pack_left(&placing, region, true);
  pack_right(&placing, reset_limits(region, INT32_MAX));
  reset_limits(region, 0);
  pack_left(&placing, region, false);

  int32_t left = INT32_MAX, right = 0;
  for (uint32_t i = 0; i < placing.items.count; i++) {
    Item item = placing.items.items[i];
    left = MIN(left, item.column->x - item.left);
    right = MAX(right, item.column->x + item.right);
  }
  int32_t shift = (region->loop ? BACK_LANE + SIDE_PADDING / 2 : SIDE_PADDING) - left;
  for (Column *column = region->leftmost; column; column = column->beside[RIGHT])
    column->x += shift;
  for (uint32_t i = 0; i < region->nodes.count; i++) {
    Node *node = region->nodes.items[i];
    node->x = node->column ? node->column->x : BACK_LANE;
  }
  region->width = right + shift + SIDE_PADDING;
}
