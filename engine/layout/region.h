// What the stages of the layout share.
//
// A region is the function or one loop. It is an acyclic graph in layers, in which each inner loop
// is a single node, so regions are laid out innermost first. An edge of the CFG becomes one link in
// each region that it passes through. Channel k is the space between layers k and k + 1, and the
// only place where a link runs sideways. Coordinates are relative to the region's corner.
#pragma once

#include "layout/layout.h"
#include "layout/skyline.h"

typedef struct Region Region;
typedef struct Node Node;
typedef struct Link Link;
typedef struct Column Column;
typedef VECTOR(Node *) NodeVector;
typedef VECTOR(Link *) LinkVector;

typedef enum { LEFT, RIGHT } Side;

typedef enum {
  NODE_BLOCK,
  NODE_LOOP,
  NODE_ENTRY,  // in a loop's first layer: where the edges to one block come in
  NODE_EXIT,   // in its last layer: where the edges to one block go out
  NODE_RETURN, // in its last layer: the foot of the lane in which back edges go up
} NodeKind;

struct Node {
  NodeKind kind;
  Region *region;
  Region *inner;     // of a loop
  const Block *goal; // of an entry or an exit: where its edges end
  Link *sequel;      // of an entry, an exit or a return: the link that its edges take next
  LinkVector in, out;
  Link *onward;     // the link that stays in its column
  uint64_t peak;    // the frequency of the hottest loop that it leads to
  uint32_t waiting; // links in, from nodes that have no layer yet
  uint32_t layer;
  Column *column;
  bool joined_from[2];         // by side: whether another column ends here
  int32_t x, y;                // where edges enter it
  int32_t left, right, height; // its extent from there
};

// A link's way across one channel.
typedef struct {
  int32_t from_x, to_x, y;
} Hop;

struct Link {
  Node *from, *to;
  Node *exit, *entry; // inside `from` and `to`, if they are loops
  uint64_t frequency;
  Route *heaviest; // of the edges that take it
  Column *column;
  // It runs down a lane from the channel below `from` to this one, if they differ. There it goes to
  // `to`, or into the lane of another link that does.
  uint32_t last_channel;
  Link *joins;
  Hop first, last;
  bool on_bus; // it shares its start with the other links of a block that has many
};

// A path whose nodes and lanes stand one above the other.
struct Column {
  Link *start;    // from another column; NULL at a root
  Node *head;     // its first node; NULL if it is only a lane
  Link *finish;   // to another column; NULL if it ends in a node
  uint32_t end;   // the layer at which it ends
  uint32_t index; // in the order of insertion, from 1
  Column *anchor; // the column beside which it was inserted
  Side side;
  uint32_t depth;     // its number of anchors
  Column *beside[2];  // by side, among all columns
  Column *abreast[2]; // by side, among those that the sweep is passing
  Link *heading;      // the link that the sweep is passing
  bool pulled_right;
  int32_t x, limit;
};

struct Region {
  const Loop *loop; // NULL for the function
  Node *node;       // the loop, in the region around it
  uint32_t depth;
  NodeVector nodes; // by layer
  uint32_t last_layer;
  Node *start;        // the function's entry, or the entry to the loop's header
  Node *back;         // the loop's return
  Node *exit, *entry; // the newest of each
  Column *leftmost;
  bool hot;
  int32_t width, height;
  Point corner; // in the picture
};

typedef struct {
  Arena *arena;
  const Flow *flow;
  Room room;
  Layout layout;
  Region *regions; // by loop id, then the function
  Node **nodes;    // by block id
  Link **starts;   // by route: its first link
  uint64_t effort; // links passed by all routes together
  Skyline skyline;
} Drawing;

enum { PORT_SPACING = 48 }; // between edges that leave a block, with room for ">99.9%"

static inline bool link_has_lane(const Link *link) {
  return link->last_channel > link->from->layer;
}

// How far right of its source's own x a link leaves a loop; 0 if it leaves none.
static inline int32_t exit_offset(const Link *link) {
  return link->exit ? link->exit->x - link->from->left : 0;
}

// The node after this one in its column, or NULL.
static inline Node *node_below(const Node *node) {
  return node->onward && node->onward != node->column->finish ? node->onward->to : NULL;
}

// Counts one link of one route, and fails once the picture would be unreasonably large.
void drawing_spend(Drawing *drawing);

// The stages, in order.
void regions_build(Drawing *drawing);
void region_assign_layers(Drawing *drawing, Region *region);
void region_order_columns(Drawing *drawing, Region *region);
void region_place_columns(Drawing *drawing, Region *region);
void region_route_channels(Drawing *drawing, Region *region);
