// What every pass's sentences share: names, plurals and lists.
#pragma once

#include "base/buffer.h"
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

// The ending that `count` of something takes.
static inline const char *plural(uint32_t count) { return count == 1 ? "" : "s"; }

// For "a, b and c" or "a, b and 5 more": writes what precedes the item at `index` of `count`, and
// returns whether to name it. The one after the first `most` ends the list.
bool words_list_next(Buffer *out, uint32_t index, uint32_t count, uint32_t most);
