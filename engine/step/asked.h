// The register, block or instruction that a value in a question stands for.
#pragma once

#include "base/json_read.h"
#include "mir/function.h"

// By name, as in "%7". NULL if the function has none.
const Register *asked_register(const Function *function, JsonValue name);
// By the user's number. NULL if the function has none.
const Block *asked_block(const Function *function, JsonValue number);
// By id. Fails if it is out of range.
const Instruction *asked_instruction(const Function *function, JsonValue id);
