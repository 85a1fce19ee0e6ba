#include "layout/skyline.h"

// Every run ends by the next multiple of this, which bounds the search for its end.
enum { LONGEST_RUN = 1024 };

void skyline_restart(Skyline *skyline, uint32_t last) {
  skyline->forgotten = skyline->laid;
  if (last < skyline->ends.size) return;
  uint32_t size = (last / LONGEST_RUN * 2 + 1) * LONGEST_RUN;
  skyline->ends = bitset_new(skyline->arena, size);
  skyline->owners = NEW_ARRAY(skyline->arena, uint32_t, size);
  for (uint32_t i = LONGEST_RUN - 1; i < size; i += LONGEST_RUN) bitset_add(skyline->ends, i);
}

static void end_run(Skyline *skyline, uint32_t cell) {
  skyline->owners[cell] = skyline->owners[bitset_next(skyline->ends, cell)];
  bitset_add(skyline->ends, cell);
}

void skyline_lay(Skyline *skyline, uint32_t first, uint32_t last) {
  if (first) end_run(skyline, first - 1);
  end_run(skyline, last);
  skyline->laid++;
  skyline->beneath.count = 0;
  for (uint32_t cell = first, previous = 0; cell <= last; cell++) {
    cell = bitset_next(skyline->ends, cell);
    uint32_t owner = skyline->owners[cell];
    if (owner > skyline->forgotten && owner != previous)
      VECTOR_PUSH(skyline->arena, &skyline->beneath, owner - skyline->forgotten - 1);
    previous = owner;
    skyline->owners[cell] = skyline->laid;
    if (cell < last && (cell + 1) % LONGEST_RUN) bitset_remove(skyline->ends, cell);
  }
}
