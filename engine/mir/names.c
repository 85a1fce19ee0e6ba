#include "mir/names.h"

#include "base/limits.h"

static Register *new_register(Function *function, Text name) {
  Register *reg = NEW(function->arena, Register);
  reg->id = function->registers.count;
  reg->name = name;
  VECTOR_PUSH(function->arena, &function->registers, reg);
  return reg;
}

// Numbers index a vector, unless they are so large that it would outgrow the text.
Register *names_register(Function *function, Text name) {
  uint64_t number = 0;
  bool numbered = is_digit(name.start[0]);
  if (numbered && (!text_to_unsigned(name, &number) || number > INT32_MAX))
    fail(function->arena->context, PL_BAD_INPUT, name.start, "`%.*s` is not a register's number",
         TEXT_ARGS(name));
  if (numbered) function->next_register_number = MAX(function->next_register_number, number + 1);
  if (numbered && number < function->source->text.length) {
    VECTOR_RESERVE(function->arena, &function->registers_by_number, MAX(number + 1, 64));
    Register **slot = &function->registers_by_number.items[number];
    return *slot ? *slot : (*slot = new_register(function, name));
  }
  void **slot = map_slot(function->arena, &function->registers_by_name, name);
  return *slot ? *slot : (*slot = new_register(function, name));
}

Block *names_block(Function *function, Text digits) {
  uint64_t number;
  if (!text_to_unsigned(digits, &number) || number > INT32_MAX)
    fail(function->arena->context, PL_BAD_INPUT, digits.start, "expected a block's number");
  while (digits.length > 1 && text_skip(&digits, "0")) continue;
  void **slot = map_slot(function->arena, &function->blocks_by_number, digits);
  if (*slot) return *slot;
  Block *block = *slot = NEW(function->arena, Block);
  block->number = (uint32_t)number;
  block->presence = PENDING;
  block->label = digits;
  function->next_block_number = MAX(function->next_block_number, number + 1);
  return block;
}

void names_place_block(Function *function, Block *block, Block *previous) {
  if (function->blocks.count == LIMIT_BLOCKS)
    fail(function->arena->context, PL_LIMIT, block->label.start,
         "this function has more than the limit of %d blocks", LIMIT_BLOCKS);
  block->id = function->blocks.count;
  VECTOR_PUSH(function->arena, &function->blocks, block);
  Block **link = previous ? &previous->next : &function->entry;
  block->previous = previous;
  block->next = *link;
  if (block->next) block->next->previous = block;
  *link = block;
}

void names_set_class(Function *function, Register *reg, Text name) {
  if (text_is(name, "_") || (reg->class && text_equal(reg->class->name, name))) return;
  if (reg->class)
    fail(function->arena->context, PL_BAD_INPUT, name.start,
         "%%%.*s is `%.*s` here, but `%s` earlier", TEXT_ARGS(reg->name), TEXT_ARGS(name),
         reg->class->name.start);
  reg->class = vocabulary_intern(function->vocabulary, SYMBOL_CLASS, name);
}
