#include "mir/compare.h"

#include "mir/words.h"

// Each array goes by id on one side, and gives the counterpart on the other.
typedef struct {
  const Block **their_block;
  const Register **their_register, **our_register;
} Pairing;

static const Instruction *skip_debug(const Instruction *instruction) {
  while (instruction && instruction_is(instruction, TRAIT_DEBUG))
    instruction = instruction_next(instruction);
  return instruction;
}

// Dumps and documents spell the other operands differently, and inline assembly's numbers too.
static bool is_compared(const Operand *operand) {
  if (operand->kind == OPERAND_VIRTUAL || operand->kind == OPERAND_BLOCK) return true;
  if (operand->flags & OPERAND_IMPLICIT) return false;
  if (operand->kind == OPERAND_OTHER)
    return starts_with_any(operand->text, "@|intpred|floatpred|%subreg");
  if (operand->kind == OPERAND_IMMEDIATE)
    return !text_starts_with(operand->instruction->name, "INLINEASM");
  return operand->kind == OPERAND_PHYSICAL || operand->kind == OPERAND_CONSTANT;
}

static const Operand *next_compared(const Instruction *instruction, uint32_t *index) {
  while (*index < instruction->operand_count)
    if (is_compared(&instruction->operands[(*index)++])) return &instruction->operands[*index - 1];
  return NULL;
}

static bool pair_registers(const Pairing *pairing, const Register *ours, const Register *theirs) {
  if (!pairing->their_register[ours->id] && !pairing->our_register[theirs->id]) {
    pairing->their_register[ours->id] = theirs;
    pairing->our_register[theirs->id] = ours;
  }
  return pairing->their_register[ours->id] == theirs && type_equal(ours->type, theirs->type);
}

static bool operands_match(const Pairing *pairing, const Operand *ours, const Operand *theirs) {
  if (ours->kind != theirs->kind || ours->subregister != theirs->subregister) return false;
  switch (ours->kind) {
  case OPERAND_VIRTUAL: return pair_registers(pairing, ours->reg, theirs->reg);
  case OPERAND_BLOCK: return pairing->their_block[ours->block->id] == theirs->block;
  case OPERAND_PHYSICAL: return ours->physical == theirs->physical;
  case OPERAND_OTHER: return text_equal(ours->text, theirs->text);
  default: return ours->value == theirs->value;
  }
}

// A class is held against its register's definition, where it was decided.
static Mismatch compare_instructions(const Pairing *pairing, Difference *at) {
  if (!at->ours || !at->theirs || at->ours->opcode != at->theirs->opcode) return OTHER_INSTRUCTION;
  for (uint32_t i = 0, j = 0;;) {
    const Operand *ours = next_compared(at->ours, &i), *theirs = next_compared(at->theirs, &j);
    if (!ours && !theirs) break;
    if (!ours || !theirs || !operands_match(pairing, ours, theirs)) return OTHER_INSTRUCTION;
  }
  FOR_EACH_OPERAND (operand, at->ours) {
    if (operand->kind != OPERAND_VIRTUAL || !operand_defines(operand)) continue;
    at->reg = operand->reg;
    at->their_class = pairing->their_register[operand->reg->id]->class;
    if (at->reg->class != at->their_class) return OTHER_CLASS;
  }
  return SAME;
}

static Difference compare_blocks(const Pairing *pairing, const Block *ours, const Block *theirs) {
  Difference at = {.block = ours, .ours = block_first(ours), .theirs = block_first(theirs)};
  for (;; at.ours = instruction_next(at.ours), at.theirs = instruction_next(at.theirs)) {
    at.ours = skip_debug(at.ours), at.theirs = skip_debug(at.theirs);
    if (!at.ours && !at.theirs) return at;
    at.their_position = at.theirs ? at.theirs->text.start : theirs->label.start;
    at.kind = compare_instructions(pairing, &at);
    if (at.kind != SAME) return at;
  }
}

Difference functions_compare(Arena *arena, const Function *ours, const Function *theirs) {
  Pairing pairing = {NEW_ARRAY(arena, const Block *, ours->blocks.count),
                     NEW_ARRAY(arena, const Register *, ours->registers.count),
                     NEW_ARRAY(arena, const Register *, theirs->registers.count)};
  const Block *unpaired = theirs->entry;
  FOR_EACH_BLOCK (block, ours) {
    pairing.their_block[block->id] = unpaired;
    if (unpaired) unpaired = unpaired->next;
  }
  FOR_EACH_BLOCK (block, ours) {
    const Block *other = pairing.their_block[block->id];
    if (!other)
      return (Difference){
          .kind = OTHER_BLOCKS, .block = block, .their_position = theirs->source->text.start};
    Difference difference = compare_blocks(&pairing, block, other);
    if (difference.kind != SAME) return difference;
  }
  if (unpaired) return (Difference){.kind = OTHER_BLOCKS, .their_position = unpaired->label.start};
  return (Difference){.kind = SAME};
}
