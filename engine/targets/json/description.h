// What a target file says, once it is read.
#pragma once

#include "regbank/target.h"

typedef struct {
  const char *name;
  Type type; // of the first register operand; not valid if any will do
  uint32_t cost;
  VECTOR(ValueMapping) operands; // for the register operands; the last stands for any further ones
  Symbol *replacement;
} ListedMapping;

// An opcode's `meaning`.
typedef struct {
  VECTOR(ListedMapping) mappings;
  VECTOR(const Symbol *) constraints; // a class for each register operand
} OpcodeDescription;

typedef struct {
  Target target;
  VECTOR(Type) types[MOST_BANKS]; // that each bank covers; with none, it covers all that fit
} Description;

void description_set_rules(Target *target);
