// The nesting of a function's loops.
#pragma once

#include "analysis/dominators.h"

typedef struct Loop {
  uint32_t id;
  uint32_t depth; // 1 if it is in no other
  Block *header;  // of an irreducible loop, the entry that the depth-first walk came to first
  struct Loop *parent;
  bool irreducible;
} Loop;

typedef struct {
  VECTOR(Loop *) all; // by id; a loop comes before the one around it
  Loop **innermost;   // by block id; NULL outside loops
} Loops;

// The loops whose header dominates them, which are those of LLVM's MachineLoopInfo.
Loops loops_natural(Arena *arena, const Function *function, const Order *order,
                    const Dominators *dominators);

// Every cycle, irreducible ones too.
Loops loops_all(Arena *arena, const Function *function, const Order *order);

static inline bool loop_contains(const Loops *loops, const Loop *loop, const Block *block) {
  const Loop *each = loops->innermost[block->id];
  while (each && each->depth > loop->depth) each = each->parent;
  return each == loop;
}
