#include "layout/row.h"

void row_start(Row *row, uint32_t most_columns) {
  row->text.length = row->tokens.count = row->columns = 0;
  row->most_columns = most_columns;
  row->cut = false;
}

static bool starts_character(char byte) { return (byte & 0xC0) != 0x80; }

// Text of the same kind and operand lengthens the last token.
static void end_token(Row *row, RowTokenKind kind, const Operand *operand, uint32_t start) {
  RowToken *last = row->tokens.count ? &VECTOR_LAST(&row->tokens) : NULL;
  if (last && last->kind == kind && last->operand == operand)
    last->end = row->text.length;
  else if (row->text.length > start)
    VECTOR_PUSH(row->text.arena, &row->tokens, (RowToken){kind, operand, start, row->text.length});
}

// A register or a block goes whole, since part of its number would name another.
static void cut(Row *row) {
  RowToken *last = &VECTOR_LAST(&row->tokens);
  uint32_t end = row->text.length;
  while (end > last->start && !starts_character(row->text.bytes[--end]))
    ;
  if (last->kind >= TOKEN_VIRTUAL) end = last->start;
  row->text.length = last->end = end;
  row->tokens.count -= end == last->start;
  buffer_add(&row->text, "…");
  end_token(row, TOKEN_DIM, NULL, end);
  row->cut = true;
}

void row_add_text(Row *row, RowTokenKind kind, const Operand *operand, Text text) {
  if (row->cut) return;
  uint32_t start = row->text.length, taken = 0;
  for (; taken < text.length; taken++) {
    if (!starts_character(text.start[taken])) continue;
    if (row->columns == row->most_columns) break;
    row->columns++;
  }
  buffer_add_text(&row->text, (Text){text.start, taken});
  end_token(row, kind, operand, start);
  if (taken < text.length) cut(row);
}

static inline void row_add(Row *row, RowTokenKind kind, const Operand *operand, Text text) {
  if (row->measuring)
    row->columns += text.length;
  else
    row_add_text(row, kind, operand, text);
}

static inline void add_punctuation(Row *row, const char *text) {
  row_add(row, TOKEN_DIM, NULL, text_of(text));
}

static inline void add_part(Row *row, const Operand *operand, const char *mark, Text name) {
  row_add(row, TOKEN_VIRTUAL, operand, text_of(mark));
  row_add(row, TOKEN_VIRTUAL, operand, name);
}

static void add_virtual(Row *row, const Operand *operand) {
  const Register *reg = operand->reg;
  add_part(row, operand, " %", reg->name);
  if (operand->subregister) add_part(row, operand, ".", operand->subregister->name);
  if (!operand_defines(operand)) return;
  add_part(row, operand, ":", reg->class ? reg->class->name : text_of("_"));
  if (!reg->type_text.length) return;
  add_punctuation(row, "(");
  row_add(row, TOKEN_DIM, NULL, reg->type_text);
  add_punctuation(row, ")");
}

static void add_operand(Row *row, const Operand *operand) {
  if (operand->flags & OPERAND_UNDEF) add_punctuation(row, "undef ");
  if (operand->kind == OPERAND_VIRTUAL) {
    add_virtual(row, operand);
  } else if (operand->kind == OPERAND_PHYSICAL) {
    row_add(row, TOKEN_PHYSICAL, operand, text_of("$"));
    row_add(row, TOKEN_PHYSICAL, operand, operand->physical->name);
  } else if (operand->kind == OPERAND_BLOCK) {
    char room[sizeof "bb.4294967295"];
    Buffer name = {.bytes = room, .capacity = sizeof room};
    buffer_add(&name, "bb.");
    buffer_add_number(&name, operand->block->number);
    row_add(row, TOKEN_BLOCK, operand, (Text){room, name.length});
  } else {
    row_add(row, TOKEN_PLAIN, operand, operand->text);
  }
}

// A return's implicit uses are the function's results.
static bool is_noise(const Operand *operand) {
  if (operand->kind == OPERAND_REGISTER_MASK) return true;
  return operand->kind == OPERAND_PHYSICAL && (operand->flags & OPERAND_IMPLICIT) &&
         (operand_defines(operand) || !instruction_is(operand->instruction, TRAIT_RETURN));
}

void row_add_instruction(Row *row, const Instruction *instruction) {
  for (uint32_t i = 0; i < instruction->result_count; i++) {
    add_operand(row, &instruction->operands[i]);
    add_punctuation(row, i + 1 < instruction->result_count ? ", " : " = ");
  }
  row_add(row, TOKEN_OPCODE, NULL, instruction->name);
  Text separator = text_of(" ");
  for (uint32_t i = instruction->result_count; i < instruction->operand_count && !row->cut; i++) {
    if (is_noise(&instruction->operands[i])) continue;
    row_add(row, TOKEN_DIM, NULL, separator);
    add_operand(row, &instruction->operands[i]);
    separator = text_of(", ");
  }
}

uint32_t row_measure(const Instruction *instruction) {
  Row row = {.measuring = true};
  row_add_instruction(&row, instruction);
  return MIN(row.columns, MOST_COLUMNS);
}

// "(load (s32) from %ir.p, align 8, !tbaa !4)" gives "from %ir.p".
void row_add_memory(Row *row, const Instruction *instruction) {
  Text memory = instruction->memory;
  if (!memory.length) return;
  const char *start = text_find(memory, " from ");
  if (!start) start = text_find(memory, " into ");
  if (!start) return;
  Text rest = text_between(start, text_end(memory));
  Text place = text_take(&rest, ',');
  place = text_take(&place, ')');
  if (row->columns + 1 + place.length > row->most_columns || text_find(place, "`")) return;
  add_punctuation(row, " ");
  row_add(row, TOKEN_DIM, NULL, place);
}
