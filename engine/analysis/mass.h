// Dividing a block's mass, its share of one trip through a loop, among where it leads. The order
// and the rounding are those of LLVM 22's BlockFrequencyInfoImpl, since frequencies show them.
#pragma once

#include "base/vector.h"

#define FULL_MASS UINT64_MAX

typedef struct {
  uint32_t target; // a block's rank in reverse postorder
  uint64_t amount;
} Share;

typedef VECTOR(Share) Shares;

// Takes amounts that are weights above 0, merges those with one target, and replaces each by its
// part of `mass`. The parts add up to `mass` exactly.
void mass_divide(Arena *arena, Shares *shares, uint64_t mass);

// Puts a loop's headers in the order in which LLVM first weighs them, that of a DenseSet of their
// positions. It shows only in a list too long to be sorted.
void mass_shuffle_headers(Arena *arena, Shares *shares);
