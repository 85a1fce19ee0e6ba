#include "mir/print.h"

static void print_flags(const Operand *operand, Buffer *out) {
  Text flags = {operand->text.start, operand->name_offset};
  const char *killed = operand->flags & OPERAND_KILL_CLEARED ? text_find(flags, "killed") : NULL;
  if (killed) {
    buffer_add_text(out, text_between(flags.start, killed));
    const char *after = killed + strlen("killed");
    flags = text_between(after + is_blank(*after), text_end(flags));
  }
  buffer_add_text(out, flags);
}

static void print_type(const Operand *operand, bool introduces, Buffer *out) {
  const Register *reg = operand->reg;
  Text tail = text_between(operand->text.start + operand->tail_offset, text_end(operand->text));
  bool anew = introduces && (operand->instruction->added || (reg->class && !reg->class->row.start));
  if (operand->flags & OPERAND_SHOWS_TYPE) {
    // A register that a pass put here may have another type than the one in the text.
    Text shown = tail;
    text_take(&shown, '(');
    anew = !text_equal(text_trim(text_take(&shown, ')')), reg->type_text);
  }
  if (!anew || !reg->type_text.length || operand->flags & OPERAND_TIED) {
    buffer_add_text(out, tail);
    return;
  }
  buffer_add_char(out, '(');
  buffer_add_text(out, reg->type_text);
  buffer_add_char(out, ')');
}

// A definition must give its register's class and type, unless the registers: list has the class.
static void print_virtual(const Operand *operand, Buffer *out) {
  const Register *reg = operand->reg;
  bool introduces = operand == reg->definitions.first;
  print_flags(operand, out);
  buffer_add_char(out, '%');
  buffer_add_text(out, reg->name);
  if (operand->subregister) {
    buffer_add_char(out, '.');
    buffer_add_text(out, operand->subregister->name);
  }
  if ((operand->flags & OPERAND_SHOWS_CLASS) ||
      (introduces && (!reg->listed_class.start || operand->instruction->added) &&
       (reg->class || operand->instruction->added))) {
    buffer_add_char(out, ':');
    buffer_add_text(out, reg->class ? reg->class->name : text_of("_"));
  }
  print_type(operand, introduces, out);
}

// Keeps the name in %bb.2.loop while the operand still means that block.
static void print_block(const Operand *operand, Buffer *out) {
  Text spelled = operand->text;
  text_take(&spelled, '.');
  uint64_t number;
  if (text_to_unsigned(text_take(&spelled, '.'), &number) && number == operand->block->number)
    buffer_add_text(out, operand->text);
  else
    buffer_format(out, "%%bb.%u", operand->block->number);
}

void print_operand(const Operand *operand, Buffer *out) {
  if (operand->kind == OPERAND_VIRTUAL)
    print_virtual(operand, out);
  else if (operand->kind == OPERAND_BLOCK)
    print_block(operand, out);
  else
    buffer_add_text(out, operand->text);
}

void print_instruction(const Instruction *instruction, Buffer *out) {
  const char *printed = instruction->text.start;
  FOR_EACH_OPERAND (operand, instruction) {
    if (operand->kind != OPERAND_VIRTUAL && operand->kind != OPERAND_BLOCK) continue;
    buffer_add_text(out, text_between(printed, operand->text.start));
    print_operand(operand, out);
    printed = text_end(operand->text);
  }
  buffer_add_text(out, text_between(printed, text_end(instruction->text)));
}
