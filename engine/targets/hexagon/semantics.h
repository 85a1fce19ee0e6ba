// What LLVM 22's HexagonEvaluator knows each opcode to compute.
#pragma once

#include "base/text.h"

// A formula (insert/formula.h) for operand 0, or NULL if LLVM has no case for the opcode.
const char *hexagon_formula(Text opcode);
