// A row of cells over which intervals are laid one after another, each learning which earlier ones
// it comes to rest on. Laying n intervals takes about n steps, however long they are.
#pragma once

#include "base/bitset.h"
#include "base/vector.h"

// A zeroed skyline with an arena is ready for skyline_restart.
typedef struct {
  Arena *arena;
  BitSet ends;      // the last cell of each run of cells under the same interval
  uint32_t *owners; // by the last cell of a run: its interval's serial number
  uint32_t laid, forgotten;
  IndexVector beneath; // what the newest interval rests on, counting from the last restart
} Skyline;

// Forgets all intervals, and makes room for cells up to `last`.
void skyline_restart(Skyline *skyline, uint32_t last);

// Lays an interval over the cells from `first` to `last`, and fills `beneath`.
void skyline_lay(Skyline *skyline, uint32_t first, uint32_t last);
