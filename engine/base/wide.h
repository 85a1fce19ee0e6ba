// Arithmetic past 64 bits, and at their edge: a frequency times a cost does not fit.
#pragma once

#include <stdint.h>

__extension__ typedef unsigned __int128 Wide;

static inline uint64_t saturating_add(uint64_t a, uint64_t b) {
  return a + b < a ? UINT64_MAX : a + b;
}
