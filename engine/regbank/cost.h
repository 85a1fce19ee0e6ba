// What Greedy mode weighs a mapping by. Models RegBankSelect::MappingCost, but detects every
// overflow, where LLVM's test misses some.
#pragma once

#include "base/wide.h"

#include <stdbool.h>

typedef enum { COST_FINITE, COST_SATURATED, COST_IMPOSSIBLE } CostRange;

typedef struct {
  uint64_t local;     // paid in the instruction's block, and not yet scaled by its frequency
  uint64_t non_local; // already scaled by the frequency of where it is paid
  CostRange range;
} MappingCost;

static inline void cost_add(MappingCost *cost, uint64_t *part, Wide amount) {
  if (*part + amount <= UINT64_MAX)
    *part += (uint64_t)amount;
  else if (cost->range == COST_FINITE)
    cost->range = COST_SATURATED;
}

// A split costs 5% more than its repair, rounded up.
static inline uint64_t cost_with_split(uint32_t repair) {
  return repair + ((uint64_t)repair * 5 + 99) / 100;
}

static inline Wide cost_scaled(MappingCost cost, uint64_t frequency) {
  return (Wide)cost.local * frequency + cost.non_local;
}

// Both are for an instruction in a block of that frequency.
static inline bool cost_less(MappingCost a, MappingCost b, uint64_t frequency) {
  if (a.range != COST_FINITE || b.range != COST_FINITE) return a.range < b.range;
  if (a.non_local == b.non_local) return a.local < b.local;
  return cost_scaled(a, frequency) < cost_scaled(b, frequency);
}
