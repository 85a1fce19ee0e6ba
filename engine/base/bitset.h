// Sets of small integers, with a size fixed when they are made.
#pragma once

#include "base/arena.h"

typedef struct {
  uint64_t *words;
  uint32_t size;
} BitSet;

static inline uint32_t bitset_word_count(BitSet set) { return (set.size + 63) / 64; }

static inline BitSet bitset_new(Arena *arena, uint32_t size) {
  return (BitSet){NEW_ARRAY(arena, uint64_t, (size + 63) / 64), size};
}

static inline bool bitset_has(BitSet set, uint32_t i) { return set.words[i / 64] >> i % 64 & 1; }
static inline void bitset_add(BitSet set, uint32_t i) { set.words[i / 64] |= 1ULL << i % 64; }
static inline void bitset_remove(BitSet set, uint32_t i) { set.words[i / 64] &= ~(1ULL << i % 64); }

// The smallest member from `i` on, or the set's size.
static inline uint32_t bitset_next(BitSet set, uint32_t i) {
  for (; i < set.size; i = (i / 64 + 1) * 64) {
    uint64_t rest = set.words[i / 64] >> i % 64;
    if (rest) return i + __builtin_ctzll(rest);
  }
  return set.size;
}
