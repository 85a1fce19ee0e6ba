// What insert generation needs to know of a target, for one function.
#pragma once

#include "insert/formula.h"
#include "mir/function.h"

// A fact that LLVM would read and the input lacks.
typedef enum { MISSING_NOTHING, MISSING_OPCODE, MISSING_ARGUMENT, MISSING_ALIGNMENT } Missing;

typedef struct {
  const Formula *formula; // NULL if nothing is known of the result
  const Operand *result;  // nothing is known of any other definition
  uint32_t fact;
  Missing missing;
} Meaning;

// A conditional branch has its test in operand 0, and its destination in operand 1.
typedef enum { BRANCH_UNKNOWN, BRANCH_ALWAYS, BRANCH_IF_SET, BRANCH_IF_CLEAR } BranchKind;

typedef struct InsertTarget InsertTarget;
struct InsertTarget {
  // Of a class or a physical register; 0 if the target has no such name.
  uint32_t (*width)(const InsertTarget *target, Symbol *symbol);
  // Whether the class holds the 32-bit or the 64-bit integers that an insert works on.
  bool (*takes_insert)(const Symbol *class);
  // A subregister is one half of its register.
  bool (*is_upper_half)(Text subregister);
  Meaning (*meaning)(const InsertTarget *target, const Instruction *instruction);
  BranchKind (*branch_kind)(const InsertTarget *target, const Instruction *instruction);
  // Whether the instruction needs a second word for a constant.
  bool (*is_extended)(const Instruction *instruction);
  // Whether one word makes the constant.
  bool (*is_small_constant)(uint64_t value, uint32_t width);
  const char *insert_32, *insert_64, *lower_half;
};
