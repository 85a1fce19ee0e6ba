// Turns the numbers and names in a function's text into its registers and blocks, which come to
// exist when they are first mentioned.
#pragma once

#include "mir/function.h"

// `name` has no %, and must last as long as the function.
Register *names_register(Function *function, Text name);

// Until its label is read, the block is PENDING and its `label` is this first mention.
Block *names_block(Function *function, Text digits);

// Gives a block its id and its place after `previous`, or first.
void names_place_block(Function *function, Block *block, Block *previous);

// Notes the class or bank that `name` gives the register. Fails if it was given another.
void names_set_class(Function *function, Register *reg, Text name);
