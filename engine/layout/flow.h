// What a picture needs to know of a CFG: all its loops, and how often each block and edge runs.
#pragma once

#include "analysis/loops.h"

typedef struct {
  const Function *function;
  Loops loops;                                 // those that the entry does not reach too
  bool *reached;                               // by block id
  uint64_t *frequencies;                       // by block id
  uint64_t entry_frequency, highest_frequency; // at least 1
} Flow;

// `frequencies` need not cover added blocks. With NULL they are worked out.
Flow flow_compute(Arena *arena, const Function *function, const uint64_t *frequencies);

// False where only the blocks' frequencies are known, as in a spill recording.
bool flow_has_probabilities(const Block *block);

// Without probabilities, the most that it can be.
uint64_t flow_edge_frequency(const Flow *flow, const Edge *edge);

// From 0, for what runs a sixteenth as often as the entry, to 100 for the hottest block.
uint32_t flow_heat(const Flow *flow, uint64_t frequency);
