// Disjoint sets of indices. Joining is `leader[a] = b` for two leaders.
#pragma once

#include "base/arena.h"

static inline uint32_t *union_find_new(Arena *arena, uint32_t count) {
  uint32_t *leader = arena_uninitialized(arena, (uint64_t)count * sizeof *leader);
  for (uint32_t i = 0; i < count; i++) leader[i] = i;
  return leader;
}

static inline uint32_t union_find(uint32_t *leader, uint32_t member) {
  while (leader[member] != member) member = leader[member] = leader[leader[member]];
  return member;
}
