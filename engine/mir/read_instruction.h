// Reads one instruction, in the spelling of MIR files or of dumps.
#pragma once

#include "mir/function.h"

typedef VECTOR(Operand) OperandVector;

// Reads the instruction that `line` starts with, and leaves in `line` the comment or bundle brace
// that follows. The result is PENDING and in no block. `scratch` is room that calls may share.
Instruction *read_instruction(Function *function, Text *line, OperandVector *scratch);
