// Where one virtual register is live, in a function without phis that no pass has changed. The
// segments are those of the main range of LLVM 22's LiveInterval, cut at the blocks' borders.
#pragma once

#include "mir/function.h"

// A point in a block, in the manner of SlotIndex. The block starts at 0 and its nth instruction at
// n * SLOT_SPACING, which leaves room for what a register allocator inserts.
typedef uint64_t Slot;

enum { SLOT_EARLY_CLOBBER = 1, SLOT_REGISTER, SLOT_DEAD, SLOT_SPACING = 4096 };
#define SLOT_END UINT64_MAX

static inline Slot slot_of(const Instruction *instruction) {
  return (Slot)(instruction->id - instruction->block->first->id + 1) * SLOT_SPACING;
}

// One value's life in a block. It starts at 0 if it is live in, and ends at SLOT_END if live out.
typedef struct {
  Slot start, end;
} Segment;

// A block that reads or writes the register.
typedef struct {
  const Block *block;
  Slot first_use, last_use; // definitions count
  bool ends_undefined;      // the last use is an IMPLICIT_DEF
  VECTOR(Segment) segments; // ascending; never empty
} LiveBlock;

// It is reused from register to register, so that each costs only the size of its own range.
typedef struct {
  Arena *arena;
  const Function *function;
  VECTOR(LiveBlock) used; // in layout order
  IndexVector through;    // the ids of the other blocks in which it is live
  IndexVector mentions, pending;
  struct BlockLiveness *blocks;
  uint32_t turn;
} Liveness;

Liveness liveness_new(Arena *arena, const Function *function);
void liveness_compute(Liveness *liveness, const Register *reg);
bool liveness_enters(const Liveness *liveness, const Block *block);
