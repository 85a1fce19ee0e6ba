// Prints a function as it stands. What no pass touched is printed as it came.
#pragma once

#include "mir/function.h"

void print_operand(const Operand *operand, Buffer *out);

// Without indentation or a line break.
void print_instruction(const Instruction *instruction, Buffer *out);

// As a MIR document.
void print_function(const Function *function, Buffer *out);
