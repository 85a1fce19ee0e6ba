// Takes a region's links across its channels, and has them stacked between its layers.
//
// The hops that end at one point, or that start on one block's bus, form a net and share a track.
// Nets that overlap get different tracks, in the order that crosses least.
#include "layout/stacking.h"

enum {
  CORNER_MARGIN = 16,
  BACK_PORT = 28, // left of a header's other entry
};

typedef struct {
  Hop *hop;
  int32_t bus; // the x at which it starts, if on a bus
} Crossing;

typedef struct {
  Crossing *first, *end;
  int32_t left, right;
  int32_t rank; // nets with lower ranks get higher tracks
} Net;

typedef VECTOR(Crossing) CrossingVector;
typedef VECTOR(Net) NetVector;

// A lane may join one that itself ends in the same channel.
static int32_t destination(Link *link) {
  Link *last = link;
  while (last->joins && last->joins->last_channel == link->last_channel) last = last->joins;
  for (Link *each = link, *next; each != last; each = next) {
    next = each->joins;
    each->joins = last->joins;
  }
  if (link->joins) return link->joins->column->x;
  return link->to->x + (link->entry ? link->entry->x - link->to->left : 0);
}

static int by_destination(const void *a, const void *b) {
  const Link *first = *(Link *const *)a, *second = *(Link *const *)b;
  int order = COMPARE(first->first.to_x, second->first.to_x);
  return order ? order : COMPARE(first->heaviest, second->heaviest);
}

// The onward link leaves a block's middle, and the others as near to where they go as they can.
static void choose_ports(Node *node) {
  VECTOR_SORT(&node->out, by_destination);
  int32_t count = (int32_t)node->out.count, middle = 0;
  while (node->out.items[middle] != node->onward) middle++;
  int32_t lowest = node->x - node->left + CORNER_MARGIN;
  int32_t highest = node->x + node->right - PORT_SPACING;
  bool fits = node->x - middle * PORT_SPACING >= lowest &&
              node->x + (count - 1 - middle) * PORT_SPACING <= highest;
  for (int32_t i = 0; i < count; i++) {
    Link *link = node->out.items[i];
    int32_t most = i <= middle ? node->x - (middle - i) * PORT_SPACING
                               : highest - (count - 1 - i) * PORT_SPACING;
    // To go straight down, the last may come nearer to the corner.
    if (i > middle && i == count - 1 && link->first.to_x <= node->x + node->right - CORNER_MARGIN)
      most = MAX(most, link->first.to_x);
    int32_t port = i == middle ? node->x : MIN(MAX(link->first.to_x, lowest), most);
    lowest = port + PORT_SPACING;
    link->on_bus = !fits && !link->exit && count > 1;
    link->first.from_x = link->exit || !fits ? node->x + exit_offset(link) : port;
  }
}

static void add_hop(Arena *arena, CrossingVector *channel, Hop *hop, bool on_bus) {
  if (hop->from_x != hop->to_x)
    VECTOR_PUSH(arena, channel, (Crossing){hop, on_bus ? hop->from_x : 0});
}

static void add_hops(Arena *arena, CrossingVector *channels, Node *node) {
  for (uint32_t i = 0; i < node->out.count; i++) {
    Link *link = node->out.items[i];
    link->first.to_x = link_has_lane(link) ? link->column->x : destination(link);
    link->last = (Hop){link->first.to_x, destination(link), 0};
  }
  if (node->onward) choose_ports(node);
  for (uint32_t i = 0; i < node->out.count; i++) {
    Link *link = node->out.items[i];
    add_hop(arena, &channels[node->layer], &link->first, link->on_bus);
    add_hop(arena, &channels[link->last_channel], &link->last, false);
  }
}

// Hops that compare equal are treated alike, so their order does not matter.
static int by_net(const void *a, const void *b) {
  const Crossing *first = a, *second = b;
  if (first->bus || second->bus) return COMPARE(first->bus, second->bus);
  return COMPARE(first->hop->to_x, second->hop->to_x);
}

static int by_rank(const void *a, const void *b) {
  const Net *first = a, *second = b;
  int order = COMPARE(first->rank, second->rank);
  return order ? order : COMPARE(first->first, second->first);
}

// Buses come first. Of nets that go the same way, the one that ends furthest that way is highest.
static void gather_nets(Arena *arena, CrossingVector *channel, NetVector *nets) {
  VECTOR_SORT(channel, by_net);
  nets->count = 0;
  for (uint32_t i = 0; i < channel->count; i++) {
    Crossing *crossing = &channel->items[i];
    int32_t from = crossing->hop->from_x, to = crossing->hop->to_x;
    if (!i || by_net(crossing - 1, crossing))
      VECTOR_PUSH(arena, nets, (Net){.first = crossing, .left = to, .right = to});
    Net *net = &VECTOR_LAST(nets);
    net->end = crossing + 1;
    net->left = MIN(net->left, MIN(from, to));
    net->right = MAX(net->right, MAX(from, to));
    net->rank = crossing->bus ? INT32_MIN : to - net->left > net->right - to ? -to : to;
  }
  VECTOR_SORT(nets, by_rank);
}

void region_route_channels(Drawing *drawing, Region *region) {
  Arena *arena = drawing->arena;
  CrossingVector *channels = NEW_ARRAY(arena, CrossingVector, region->last_layer);
  for (uint32_t i = 0; i < region->nodes.count; i++)
    add_hops(arena, channels, region->nodes.items[i]);
  if (region->loop) {
    Hop *hop = &region->back->sequel->first;
    *hop = (Hop){region->back->x, region->start->x - BACK_PORT, 0};
    add_hop(arena, channels, hop, false);
  }
  NetVector nets = {0};
  Stacking stacking = stacking_start(drawing, region);
  for (uint32_t layer = 0; layer < region->last_layer; layer++) {
    stack_layer(&stacking);
    gather_nets(arena, &channels[layer], &nets);
    for (uint32_t i = 0; i < nets.count; i++) {
      const Net *net = &nets.items[i];
      int32_t y = stack_track(&stacking, net->left, net->right);
      for (const Crossing *each = net->first; each < net->end; each++) each->hop->y = y;
    }
  }
  stacking_finish(&stacking);
}
