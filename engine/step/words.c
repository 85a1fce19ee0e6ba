#include "step/words.h"

const char *words_register(Arena *arena, const Register *reg) {
  return string_format(arena, "%%%.*s", TEXT_ARGS(reg->name));
}

const char *words_operand(Arena *arena, const Operand *operand) {
  if (operand->kind == OPERAND_VIRTUAL) return words_register(arena, operand->reg);
  if (operand->kind != OPERAND_PHYSICAL) return string_from_text(arena, operand->text);
  return string_format(arena, "$%s", operand->physical->name.start);
}

Text intrinsic_name(const Instruction *instruction) {
  if (instruction->result_count == instruction->operand_count) return NO_TEXT;
  Text text = instruction->operands[instruction->result_count].text;
  return text_skip(&text, "intrinsic(@llvm.") ? text_take(&text, ')') : NO_TEXT;
}

const char *words_opcode(Arena *arena, const Instruction *instruction) {
  Text intrinsic = intrinsic_name(instruction);
  if (intrinsic.start) return string_format(arena, "llvm.%.*s", TEXT_ARGS(intrinsic));
  if (instruction_is(instruction, TRAIT_COPY) && instruction->operand_count &&
      instruction->operands->kind == OPERAND_PHYSICAL)
    return string_format(arena, "COPY to %s", words_operand(arena, instruction->operands));
  return instruction->opcode->name.start;
}

const char *words_instruction(Arena *arena, const Instruction *instruction) {
  return string_format(arena, "the %s in bb.%u", words_opcode(arena, instruction),
                       instruction->block->number);
}

bool words_list_next(Buffer *out, uint32_t index, uint32_t count, uint32_t most) {
  if (index == count) return false;
  if (index == most) {
    buffer_format(out, " and %u more", count - most);
    return false;
  }
  if (index) buffer_add(out, index + 1 == count ? " and " : ", ");
  return true;
}
