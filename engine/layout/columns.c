// Splits a region into columns, and orders them from left to right.
//
// The first column is the hot path. A sweep from the top then starts a column at every other link,
// which follows the hottest links until it meets an older column, and puts it directly to the left
// or the right of the one that it left, whichever crosses fewer links. Columns never cross, so a
// link crosses others only where it starts or ends. Lanes that come abreast and have the same goal
// are merged.
#include "layout/region.h"

enum {
  FEW_EXITS = 4,
  CROSSING = 16,
  LEANING = 2,    // the cost of a detour that crosses nothing
  FORESIGHT = 64, // bounds each look ahead or up, which keeps the sweep linear
};

typedef VECTOR(Column *) ColumnVector;

typedef struct {
  Arena *arena;
  Region *region;
  uint32_t inserted;
  ColumnVector branches; // of one node
  ColumnVector stirred;  // in this layer, they got a new heading or a new neighbour
} Sweep;

// The way to a hot loop beats a likelier way round it, since the time is spent there.
static bool is_hotter(const Link *a, const Link *b) {
  if (!b) return true;
  uint64_t around = MAX(a->frequency, b->frequency);
  uint64_t a_peak = MAX(a->to->peak / 4, around), b_peak = MAX(b->to->peak / 4, around);
  if (a_peak != b_peak) return a_peak > b_peak;
  return a->frequency != b->frequency ? a->frequency > b->frequency : a->to->layer < b->to->layer;
}

// A column stays in the loop while it can. From the last layer it leaves, and the back edge, which
// must turn aside anyway, branches off.
static void choose_onward(const Flow *flow, Node *node) {
  Link *staying = NULL, *leaving = NULL;
  if (node->inner)
    node->peak = MAX(flow->frequencies[node->inner->loop->header->id], node->inner->start->peak);
  for (uint32_t i = 0; i < node->out.count; i++) {
    Link *link = node->out.items[i], **best = link->to->kind == NODE_EXIT ? &leaving : &staying;
    link->last_channel = link->to->layer - 1;
    node->peak = MAX(node->peak, link->to->peak);
    if (is_hotter(link, *best)) *best = link;
  }
  node->onward = leaving && node->layer + 1 == node->region->last_layer ? leaving : staying;
}

static Column *trace(Sweep *sweep, Link *start, Node *node) {
  Column *column = NEW(sweep->arena, Column);
  column->start = column->heading = start;
  for (Link *link = start;; link = node->onward, node = link->to) {
    if (link) link->column = column;
    column->end = node->layer;
    if (node->column || node->kind == NODE_RETURN) {
      column->finish = link;
      return column;
    }
    node->column = column;
    if (!column->head) column->head = node;
    if (!node->onward) return column;
  }
}

// On which side of `other` a column lies. Of two with one anchor, the older is further out.
static Side side_of(const Column *column, const Column *other) {
  const Column *branch = NULL, *other_branch = NULL;
  for (int i = 0; i < FORESIGHT && column != other; i++) {
    if (column->depth >= other->depth)
      branch = column, column = column->anchor;
    else
      other_branch = other, other = other->anchor;
  }
  if (other_branch && (!branch || other_branch->index < branch->index)) return !other_branch->side;
  return branch ? branch->side : RIGHT;
}

// Whether it is known yet to which side of the column a link has to go, and if so which.
static bool leaves_toward(const Link *link, const Column *column, Side *side) {
  const Column *target = link->to->column;
  *side = link->to->kind == NODE_RETURN ? LEFT : RIGHT;
  if (!target || !target->index) return link->to->kind >= NODE_EXIT;
  *side = side_of(target, column);
  return target != column;
}

// The new column's own links cross the anchor if they must get past it.
static void weigh_own_link(const Link *link, const Column *anchor, uint32_t cost[2]) {
  Side side;
  if (!leaves_toward(link, anchor, &side)) return;
  bool anchor_leads_there = anchor->finish && anchor->finish->to == link->to;
  cost[!side] += anchor->end >= link->to->layer && !anchor_leads_there ? CROSSING : LEANING;
}

// The links that join or leave the anchor alongside the new column cross that.
static void weigh_anchor(const Column *column, const Column *anchor, uint32_t cost[2]) {
  const Link *next = anchor->heading;
  const Node *node = next && next != anchor->finish ? next->to : NULL;
  Side side;
  if (next && !node && next->to->layer < column->end && leaves_toward(next, anchor, &side))
    cost[side] += CROSSING;
  for (int seen = 0; node && node->layer < column->end && seen < FORESIGHT;
       node = node_below(node)) {
    for (int each = LEFT; each <= RIGHT; each++) cost[each] += node->joined_from[each] * CROSSING;
    for (uint32_t i = 0; i < node->out.count && seen++ < FORESIGHT; i++) {
      const Link *link = node->out.items[i];
      if (link->to->layer < column->end && leaves_toward(link, anchor, &side))
        cost[side] += CROSSING;
    }
  }
}

static Side choose_side(const Column *column, const Column *anchor, Side if_even) {
  uint32_t cost[2] = {0};
  const Link *start = column->start, *onward = start->from->onward;
  if (!column->head) weigh_own_link(start, anchor, cost);
  for (const Node *node = column->head; node; node = node_below(node))
    for (uint32_t i = 0; i < node->out.count; i++) weigh_own_link(node->out.items[i], anchor, cost);
  weigh_anchor(column, anchor, cost);
  if (start->exit) cost[start->exit->x > onward->exit->x ? LEFT : RIGHT] += CROSSING;
  // Beside a lane to the same node, it can merge with that.
  const Node *goal = column->finish ? column->finish->to : NULL;
  if (goal && goal->column == anchor && start->from->out.count == 2)
    for (int each = LEFT; each <= RIGHT; each++) cost[each] += !goal->joined_from[each];
  return cost[LEFT] == cost[RIGHT] ? if_even : cost[LEFT] < cost[RIGHT] ? LEFT : RIGHT;
}

static void insert(Sweep *sweep, Column *column, Column *anchor, Side side) {
  column->index = ++sweep->inserted;
  column->anchor = anchor;
  column->side = side;
  column->depth = anchor->depth + 1;
  column->pulled_right = side == LEFT || anchor->pulled_right;
  column->beside[!side] = column->abreast[!side] = anchor;
  column->beside[side] = anchor->beside[side];
  column->abreast[side] = anchor->abreast[side];
  if (column->beside[side]) column->beside[side]->beside[!side] = column;
  if (column->abreast[side]) column->abreast[side]->abreast[!side] = column;
  anchor->beside[side] = anchor->abreast[side] = column;
  if (!column->beside[LEFT]) sweep->region->leftmost = column;
  Node *goal = column->finish ? column->finish->to : NULL;
  if (goal && goal->column) goal->joined_from[side_of(column, goal->column)] = true;
  VECTOR_PUSH(sweep->arena, &sweep->stirred, column);
}

static void retire(Sweep *sweep, Column *column) {
  column->heading = NULL;
  for (int side = LEFT; side <= RIGHT; side++) {
    if (!column->abreast[side]) continue;
    column->abreast[side]->abreast[!side] = column->abreast[!side];
    VECTOR_PUSH(sweep->arena, &sweep->stirred, column->abreast[side]);
  }
}

static int hottest_first(const void *a, const void *b) {
  const Link *first = *(Link *const *)a, *second = *(Link *const *)b;
  int order = COMPARE(second->frequency, first->frequency);
  return order ? order : COMPARE(first->heaviest, second->heaviest);
}

// Until it is inserted, a column's `limit` is its place in the order of tracing.
static int longest_first(const void *a, const void *b) {
  const Column *first = *(Column *const *)a, *second = *(Column *const *)b;
  int order = COMPARE(second->end, first->end);
  return order ? order : COMPARE(first->limit, second->limit);
}

static int outermost_first(const void *a, const void *b) {
  int32_t first = exit_offset(*(Link *const *)a), second = exit_offset(*(Link *const *)b);
  int order = COMPARE(MAX(second, -second), MAX(first, -first));
  return order ? order : COMPARE(first, second);
}

// Many exits keep the order in which they leave their loop, or each would cross most others.
static void fan_out(Sweep *sweep, Node *node) {
  VECTOR_SORT(&node->out, outermost_first);
  for (uint32_t i = 0; i < node->out.count; i++) {
    Link *link = node->out.items[i];
    if (link != node->onward)
      insert(sweep, trace(sweep, link, link->to), node->column, exit_offset(link) > 0);
  }
}

// Longer branches go in first, and so further out. One that ends in another stays beside that.
static void branch(Sweep *sweep, Node *node) {
  if (node->inner && node->out.count > FEW_EXITS) {
    fan_out(sweep, node);
    return;
  }
  VECTOR_SORT(&node->out, hottest_first);
  sweep->branches.count = 0;
  for (uint32_t i = 0; i < node->out.count; i++) {
    Link *link = node->out.items[i];
    if (link == node->onward) continue;
    VECTOR_PUSH(sweep->arena, &sweep->branches, trace(sweep, link, link->to));
    VECTOR_LAST(&sweep->branches)->limit = (int32_t)i;
  }
  VECTOR_SORT(&sweep->branches, longest_first);
  uint32_t taken[2] = {0};
  for (uint32_t i = 0; i < sweep->branches.count; i++) {
    Column *column = sweep->branches.items[i];
    Column *target = column->finish ? column->finish->to->column : NULL;
    bool is_sibling = target && target->start && target->start->from == node;
    Column *anchor = is_sibling ? target : node->column;
    Side side = choose_side(column, anchor, taken[LEFT] < taken[RIGHT] ? LEFT : RIGHT);
    insert(sweep, column, anchor, side);
    taken[side_of(column, node->column)] += column->head != NULL;
  }
}

// Of two lanes the older goes on, so one that leads straight into its goal always does.
static void merge_lanes(Sweep *sweep, uint32_t channel) {
  while (sweep->stirred.count) {
    Column *column = VECTOR_POP(&sweep->stirred);
    for (int side = LEFT; side <= RIGHT && column->heading; side++) {
      Link *own = column->heading;
      Link *other = column->abreast[side] ? column->abreast[side]->heading : NULL;
      if (!other || other->to != own->to || other->entry != own->entry ||
          own->last_channel == channel)
        continue;
      Link *younger = column->index > other->column->index ? own : other;
      younger->joins = younger == own ? other : own;
      younger->last_channel = channel;
      retire(sweep, younger->column);
    }
  }
}

static void arrive(Sweep *sweep, Node *node) {
  for (uint32_t i = 0; i < node->in.count; i++) {
    const Link *link = node->in.items[i];
    if (link->column != node->column && !link->joins) retire(sweep, link->column);
  }
  node->column->heading = node->onward;
  if (!node->onward) retire(sweep, node->column);
  VECTOR_PUSH(sweep->arena, &sweep->stirred, node->column);
}

void region_order_columns(Drawing *drawing, Region *region) {
  Sweep sweep = {.arena = drawing->arena, .region = region, .inserted = 1};
  Node **nodes = region->nodes.items;
  uint32_t count = region->nodes.count;
  for (uint32_t i = count; i--;) choose_onward(drawing->flow, nodes[i]);
  Column *spine = region->leftmost = trace(&sweep, NULL, region->start);
  spine->index = 1;
  for (uint32_t i = 0; i < count && !nodes[i]->layer; i++)
    if (!nodes[i]->column) insert(&sweep, trace(&sweep, NULL, nodes[i]), spine, RIGHT);
  for (uint32_t layer = 0, first = 0, next = 0; layer < region->last_layer; layer++) {
    while (nodes[next]->layer == layer) arrive(&sweep, nodes[next++]);
    while (first < next) branch(&sweep, nodes[first++]);
    merge_lanes(&sweep, layer);
  }
}
