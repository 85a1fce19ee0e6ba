// What a finished placement comes to: its bundles, the spill code that they imply, and the cost.
#pragma once

#include "spill/placement.h"

// One term of the cost.
typedef struct {
  const Block *block;             // NULL for the penalty on a large bundle
  const Instruction *instruction; // what it stands beside; NULL at a border
  uint32_t bundle;
  bool reload; // rather than a spill
  bool after;  // the instruction; without one, at the block's exit
  bool fixed;  // part of the static cost, which no placement avoids
  const char *reason;
  Wide cost;
} CostItem;

typedef struct {
  Ending ending;
  bool perfect;
  IndexVector bundles; // in a register, ascending
  Wide static_cost;
  Wide global_cost; // calcGlobalSplitCost's, which leaves out the penalties on large bundles
  Wide cost;        // the static cost and the network's, which is the sum of the items
  VECTOR(CostItem) items;
} Outcome;

Outcome outcome_of(Arena *arena, Placement *placement, bool itemized);

// Whether the outcome is an answer that can be held against the optimum.
static inline bool outcome_is_answer(const Outcome *outcome) {
  return outcome->ending <= ENDING_NO_POSITIVE;
}
