// Where a CFG's blocks, edges and loops go. docs/layout.md describes the method.
//
// No two blocks overlap and no edge passes through a block. Edges are orthogonal, leave the bottom
// of a block and enter the top of one. A loop's box holds its own blocks and no others.
#pragma once

#include "layout/flow.h"

typedef struct {
  int32_t x, y;
} Point;

typedef struct {
  int32_t x, y, width, height;
} Box;

// Kept clear around every block. Above and below it, edges only run straight down.
typedef struct {
  int32_t above, below, beside;
} Room;

// Wide enough for three edges to leave it, each with its probability.
enum { LEAST_BLOCK_WIDTH = 168 };

typedef struct {
  const Edge *edge;
  VECTOR(Point) points;
  Point label; // where a short text may start; 0, 0 if there is no room
  bool back;   // it goes to the header of a loop that it is in
  bool hot;    // it is on the hot path of the function or of a hot loop
} Route;

typedef struct {
  Box box;
  bool irreducible; // the entry has a way into it that avoids its header
} LoopBox;

typedef struct {
  int32_t width, height;
  Box *blocks;    // by block id
  LoopBox *loops; // by the id in flow->loops
  VECTOR(Route) routes;
} Layout;

// `blocks` gives each block's width and height, by id, and receives its position.
Layout layout_compute(Arena *arena, const Flow *flow, Box *blocks, Room room);
