// Positive reals as digits * 2^exponent, in integers. Results are rounded to 64 bits, halves up,
// as LLVM's ScaledNumber rounds them, so they are the same on every machine.
#pragma once

#include "base/wide.h"

#include <stdbool.h>

typedef struct {
  uint64_t digits; // the top bit is set
  int32_t exponent;
} Scaled;

// `value` is not 0.
static inline Scaled scaled_from(Wide value, int32_t exponent) {
  uint64_t high = (uint64_t)(value >> 64);
  if (!high) {
    int shift = __builtin_clzll((uint64_t)value);
    return (Scaled){(uint64_t)value << shift, exponent - shift};
  }
  int shift = 64 - __builtin_clzll(high);
  uint64_t digits = (uint64_t)(value >> shift) + (uint64_t)(value >> (shift - 1) & 1);
  return digits ? (Scaled){digits, exponent + shift} : (Scaled){1ULL << 63, exponent + shift + 1};
}

static inline Scaled scaled_multiply(Scaled a, Scaled b) {
  return scaled_from((Wide)a.digits * b.digits, a.exponent + b.exponent);
}

// 2^power / divisor. The quotient is taken to 65 bits, the last of which rounds it.
static inline Scaled scaled_power_over(int32_t power, Scaled divisor) {
  Wide dividend = (Wide)1 << 127;
  Wide quotient = dividend / divisor.digits * 2 + (dividend % divisor.digits * 2 >= divisor.digits);
  return scaled_from(quotient, power - 128 - divisor.exponent);
}

static inline bool scaled_less(Scaled a, Scaled b) {
  return a.exponent != b.exponent ? a.exponent < b.exponent : a.digits < b.digits;
}

// Rounds down a value that is below 2^64.
static inline uint64_t scaled_floor(Scaled value) {
  return value.exponent <= -64 ? 0 : value.digits >> -value.exponent;
}
