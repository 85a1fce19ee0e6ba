// Naming things in sentences.
#pragma once

#include "mir/function.h"

// "%7"
const char *words_register(Arena *arena, const Register *reg);
// "%7" or "$w0"
const char *words_operand(Arena *arena, const Operand *operand);
// "G_FADD", "COPY to $s0", or an intrinsic's name.
const char *words_opcode(Arena *arena, const Instruction *instruction);
// "the G_FADD in bb.2"
const char *words_instruction(Arena *arena, const Instruction *instruction);

// What follows "llvm." in the name of the intrinsic that it calls, or NO_TEXT.
Text intrinsic_name(const Instruction *instruction);
