// Branch probabilities, rounded as LLVM's BranchProbability rounds them.
#pragma once

#include "base/wide.h"
#include "mir/function.h"

// part / whole, out of PROBABILITY_ONE. Both fit in 32 bits, or `part` at least does.
static inline uint32_t probability_of(uint64_t part, uint64_t whole) {
  return (uint32_t)(((part << PROBABILITY_BITS) + whole / 2) / whole);
}

// amount * probability, rounded down.
static inline uint64_t probability_scale(uint64_t amount, uint32_t probability) {
  return (uint64_t)((Wide)amount * probability >> PROBABILITY_BITS);
}

// Turns the weights on a block's edges into probabilities; equal ones if all weights are 0.
void probabilities_normalize(Block *block);

// Applies a what-if such as "bb.1:bb.2=0.25". The block's other edges share the rest as they shared
// before. It is not journaled, so it belongs before the first step.
void probability_override(Function *function, const char *setting);
