// Block frequencies, equal to those of LLVM 22's MachineBlockFrequencyInfo.
#pragma once

#include "mir/probability.h"

// By block id. The hottest block gets about 2^54, a block that is never reached 0, and any other at
// least 1.
uint64_t *frequencies_compute(Arena *arena, const Function *function);

static inline uint64_t edge_frequency(const uint64_t *frequencies, const Edge *edge) {
  return probability_scale(frequencies[edge->from->id], edge->probability);
}
