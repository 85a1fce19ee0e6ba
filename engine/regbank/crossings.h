// Where values change banks in a function as it stands, and what that costs.
#pragma once

#include "regbank/selector.h"

typedef enum { CROSSING_COPY, CROSSING_BITCAST, CROSSING_PHI, CROSSING_BREAKDOWN } CrossingKind;

typedef struct {
  CrossingKind kind;
  const Operand *source; // where the value is read
  const Operand *served; // the operand of the input's instruction that it is moved for
  const Register *reg;   // the input's register that it moves; NULL for a physical one
  const Bank *from, *to;
  uint64_t frequency;
  uint32_t cost;
} Crossing;

typedef VECTOR(Crossing) Crossings;

// Whether the operand is the source of a crossing.
bool crossing_at(Selector *selector, const Operand *operand, Crossing *crossing);

// Finds a crossing that is no repair and that the decision, just applied, brought about.
bool crossing_made_by(Selector *selector, const Decision *decision, Crossing *crossing);

typedef struct {
  Crossings crossings; // the hottest first
  Wide cost, frequency;
} Tally;

Tally crossings_tally(Selector *selector, Arena *arena);

// What the optimum does in place of a crossing.
typedef struct {
  bool avoidable;
  const Crossing *instead; // its hottest move of the same value in the same direction, if any
} Verdict;

// One for each of the tally's crossings.
Verdict *crossings_judge(Selector *selector, Arena *arena, const Tally *tally);
