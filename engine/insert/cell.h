// A cell says of each bit of a register what the tracker knows. Models BitTracker::RegisterCell.
//
// Every bit of every register has a number, and a reference to a bit is that number. So a copied
// field is a run of consecutive numbers, and LLVM's order of bit values is the order of integers.
#pragma once

#include "insert/insert.h"

typedef uint32_t Bit;

enum {
  BIT_ZERO,
  BIT_ONE,
  BIT_TOP,             // not defined yet
  BIT_FRESH,           // unknown, within a formula; it becomes the result's own bit
  BITS_PER_OWNER = 32, // a register's numbers start at a multiple of this
  FIRST_REFERENCE = BITS_PER_OWNER,
};

static inline bool bit_is_constant(Bit bit) { return bit <= BIT_ONE; }

// Models BitValue::meet, where `own` is the bottom of the lattice.
static inline Bit bit_meet(Bit a, Bit b, Bit own) {
  return b == BIT_TOP || a == b ? a : a == BIT_TOP ? b : own;
}

typedef struct {
  const Bit *bits; // NULL for a number that has yet to be spelled out
  uint32_t width;
  int64_t number;
} Cell;

// The room that the two below need, in bits: a slot for each term.
static inline uint32_t cell_slot_size(uint32_t widest) { return 2 * MAX(widest, 64); }

// What the operand holds, which may be written to `slot`.
Cell cell_of_operand(const Insert *insert, const Operand *operand, Bit *slot);

// The formula's value at the result's width, somewhere in `room` or in an operand's cell.
const Bit *cell_evaluate(const Insert *insert, const Meaning *meaning, Bit *room);
