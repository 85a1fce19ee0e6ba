// Changing a function. Each change is journaled, so seeking back undoes it.
#pragma once

#include "mir/function.h"

// For readers, which build the state before the first step and so journal nothing.
void function_append(Block *block, Instruction *instruction);
Edge *function_connect(Function *function, Block *from, Block *to);

// It takes the next free number. `type` may be invalid and `class` NULL.
Register *edit_new_register(Function *function, Type type, Symbol *class);
void edit_set_class(Function *function, Register *reg, Symbol *class);

// Reads an instruction such as "%9 = COPY %3(s32)" and puts it before `before`, or with NULL last
// in `block`. Results are printed with their class and type, so the text need not give those.
Instruction *edit_insert(Function *function, Block *block, Instruction *before, const char *format,
                         ...) PRINTF_LIKE(4);
void edit_erase(Function *function, Instruction *instruction);

// The operand must be a virtual register, or a block, already.
void edit_set_register(Function *function, Operand *operand, Register *reg);
void edit_set_block(Function *function, Operand *operand, Block *block);

// Drops `killed` from every use.
void edit_clear_kills(Function *function, Register *reg);

// Puts an empty block on the edge, after the edge's source in the layout, and points the source's
// branches and the destination's phis at it. The caller adds any branch that is now needed.
Block *edit_split_edge(Function *function, Edge *edge);
