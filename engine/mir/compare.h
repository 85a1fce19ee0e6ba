// Holds two functions against each other by position, whatever their blocks and registers are
// called. Debug instructions, flags and what only one form can spell are left out.
#pragma once

#include "mir/function.h"

typedef enum { SAME, OTHER_BLOCKS, OTHER_INSTRUCTION, OTHER_CLASS } Mismatch;

typedef struct {
  Mismatch kind;
  const Block *block;               // ours; NULL if only theirs has a block here
  const Instruction *ours, *theirs; // either is NULL where the other's block goes on for longer
  const Register *reg;              // for OTHER_CLASS: ours
  const Symbol *their_class;        // likewise
  const char *their_position;
} Difference;

// The first difference in layout order.
Difference functions_compare(Arena *arena, const Function *ours, const Function *theirs);
