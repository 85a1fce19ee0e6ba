// Prints a function as it stands. What no pass touched is printed as it came.
#pragma once

#include "mir/function.h"

void print_operand(const Operand *operand, Buffer *out);

// Without indentation or a line break.
void print_instruction(const Instruction *instruction, Buffer *out);

// The successors: line, likewise.
void print_successors(const Block *block, Buffer *out);

// As a MIR document.
void print_function(const Function *function, Buffer *out);

// What print_function does for a function that came as a listing.
void print_listing(const Function *function, Buffer *out);

// The IR that llc needs before such functions if they name globals; otherwise nothing.
void print_stand_in_ir(const FunctionSource *const *sources, uint32_t count, Buffer *out);
