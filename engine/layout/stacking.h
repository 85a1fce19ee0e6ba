// Gives a region's nodes and tracks their y. They are laid from the top, layer and channel in turn,
// and each comes to rest on what lies directly above it, so a tall node holds down only what is
// beneath it. Things that share an x keep their order, so no edge comes to pass through a node.
#pragma once

#include "layout/region.h"

// The least y for what comes next beneath something.
typedef struct {
  int32_t track, node;
} Clearance;

typedef struct {
  Drawing *drawing;
  Region *region;
  uint32_t next;          // the first node that is not laid
  Clearance top;          // of the region
  int32_t bottom;         // the lowest track, or where one would fit under the lowest node
  VECTOR(Clearance) laid; // by the skyline's interval
  NodeVector layer;
} Stacking;

Stacking stacking_start(Drawing *drawing, Region *region);
void stack_layer(Stacking *stacking);
// Returns its y.
int32_t stack_track(Stacking *stacking, int32_t left, int32_t right);
// Lays the last layer, and gives the region its height.
void stacking_finish(Stacking *stacking);
