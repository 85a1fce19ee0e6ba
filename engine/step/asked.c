#include "step/asked.h"

const Register *asked_register(const Function *function, JsonValue name) {
  return function_find_register(function, text_of(json_string(name)));
}

const Block *asked_block(const Function *function, JsonValue number) {
  const char *digits = string_format(number.document->arena, "%u", json_index_or(number, 0));
  return function_find_block(function, text_of(digits));
}

const Instruction *asked_instruction(const Function *function, JsonValue id) {
  return function->instructions.items[json_integer(id, 0, function->instructions.count - 1LL)];
}
