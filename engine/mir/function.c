#include "mir/function.h"

static Instruction *present_backwards(Instruction *instruction) {
  while (instruction && instruction->presence != PRESENT) instruction = instruction->previous;
  return instruction;
}

Instruction *block_last(const Block *block) { return present_backwards(block->last); }

Instruction *instruction_previous(const Instruction *instruction) {
  return present_backwards(instruction->previous);
}

Instruction *block_first_terminator(const Block *block) {
  Instruction *first = NULL;
  for (Instruction *each = block_last(block);
       each && instruction_is(each, TRAIT_TERMINATOR | TRAIT_DEBUG);
       each = instruction_previous(each))
    if (instruction_is(each, TRAIT_TERMINATOR)) first = each;
  return first;
}

Instruction *block_first_non_phi(const Block *block) {
  FOR_EACH_INSTRUCTION (instruction, block)
    if (!instruction_is(instruction, TRAIT_PHI)) return instruction;
  return NULL;
}

// Searches the shorter list, so that asking about every edge of a large switch stays linear.
Edge *block_edge_to(const Block *from, const Block *to) {
  const EdgeVector *edges =
      from->successors.count <= to->predecessors.count ? &from->successors : &to->predecessors;
  for (uint32_t i = 0; i < edges->count; i++)
    if (edges->items[i]->from == from && edges->items[i]->to == to) return edges->items[i];
  return NULL;
}

Register *function_find_register(const Function *function, Text name) {
  text_skip(&name, "%");
  uint64_t number;
  if (text_to_unsigned(name, &number) && number < function->registers_by_number.capacity &&
      function->registers_by_number.items[number])
    return function->registers_by_number.items[number];
  return map_get(&function->registers_by_name, name);
}

Block *function_find_block(const Function *function, Text name) {
  text_skip(&name, "%");
  text_skip(&name, "bb.");
  return map_get(&function->blocks_by_number, text_take(&name, '.'));
}

bool function_has_property(const Function *function, const char *key) {
  return text_is(yaml_scalar(yaml_field(&function->fields, key)), "true");
}
