// Refuses a function that parses but makes no sense, before a pass can give an answer about it.
//
// Afterwards a phi is a virtual register followed by pairs of a register and a predecessor, every
// use but an `undef` or debug one has a definition, and a generic register has just one, and a
// type.
#pragma once

#include "mir/function.h"

void function_validate(const Function *function);
