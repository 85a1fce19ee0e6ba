// Prints a function that came as a listing, as a document that llc can read. The listing refers to
// IR and metadata that are not there, so those references go, and debug instructions with them.
#include "mir/forms/listing.h"
#include "mir/ir.h"
#include "mir/print.h"
#include "mir/words.h"

// The position of `word` among space-separated words, from 1; 0 if it is not there.
static unsigned position_among(const char *words, Text word) {
  unsigned position = 1;
  for (Text rest = text_of(words); rest.length; position++)
    if (text_equal(text_take(&rest, ' '), word)) return position;
  return 0;
}

// `&"nop" [sideeffect] [attdialect]` is two operands in a document.
static void print_assembly(Text text, Buffer *out) {
  buffer_add_text(out, take_outside_brackets(&text, " "));
  unsigned flags = 0;
  while ((text = text_after(text, "[")).start)
    flags |= 1U << position_among("sideeffect alignstack inteldialect mayload maystore "
                                  "isconvergent unwind",
                                  text_before(text, "]")) >>
             1;
  buffer_format(out, ", %u", flags);
}

static bool is_assembly_group(const Operand *operand) {
  return operand->kind == OPERAND_OTHER && *operand->text.start == '$';
}

// `$1:[reguse tiedto:$0]` is InlineAsm::Flag spelled out. A register's class need not be repeated.
static void print_assembly_group(const Operand *operand, Buffer *out) {
  Text words = text_before(text_after(operand->text, "["), "]");
  Text kind = take_outside_brackets(&words, ": ");
  unsigned flag = position_among("reguse regdef regdef-ec clobber imm mem func", kind);
  const Operand *end = operand->instruction->operands + operand->instruction->operand_count;
  unsigned count = 0, most = text_is(kind, "clobber") ? 1 : UINT32_MAX;
  for (const Operand *each = operand + 1; each < end && count < most; each++, count++)
    if (is_assembly_group(each) || *each->text.start == '!') break;
  uint64_t tied;
  if (text_to_unsigned(text_after(words, "tiedto:$"), &tied))
    flag |= 1U << 31 | (unsigned)tied << 16;
  else if (text_is(kind, "mem"))
    flag |= position_among("es i k m o v A Q", words) << 16;
  buffer_add_number(out, flag | count << 3);
}

// A dump lists the first 33 registers that a call preserves. To omit the rest is safe.
static void print_mask(Text text, Buffer *out) {
  if (text_starts_with(text, "<regmask $fp $lr $wzr") && text_find(text, "$s11 and 92 more")) {
    buffer_add(out, "csr_aarch64_aapcs");
    return;
  }
  buffer_add(out, "CustomRegMask(");
  for (const char *separator = ""; (text = text_after(text, "$")).start; separator = ",") {
    Text name = ir_take_name(&text);
    buffer_format(out, "%s$%.*s", separator, TEXT_ARGS(name));
  }
  buffer_add_char(out, ')');
}

// In quotes, an IR block's number is a name, which the stand-in IR can give a block.
static void print_with_quoted_block(Text text, Buffer *out) {
  Text rest = text_after(text, "%ir-block.");
  buffer_add_text(out, rest.start ? text_between(text.start, rest.start) : text);
  if (!rest.start) return;
  Text name = ir_take_name(&rest);
  buffer_format(out, "\"%.*s\"%.*s", TEXT_ARGS(name), TEXT_ARGS(rest));
}

static void print_listed_operand(const Operand *operand, Buffer *out) {
  Operand plain = *operand;
  if (operand->kind == OPERAND_BLOCK) {
    buffer_format(out, "%%bb.%u", operand->block->number);
  } else if (operand->kind == OPERAND_STACK) {
    buffer_format(out, "%%stack.%u", (unsigned)operand->value);
  } else if (text_starts_with(operand->text, "<regmask")) {
    print_mask(operand->text, out);
  } else if (text_starts_with(operand->text, "&\"") && ends_with(operand->text, ']')) {
    print_assembly(operand->text, out);
  } else if (is_assembly_group(operand)) {
    print_assembly_group(operand, out);
  } else if (operand->kind == OPERAND_OTHER) {
    print_with_quoted_block(operand->text, out);
  } else if (operand->kind == OPERAND_VIRTUAL && !operand_defines(operand) &&
             operand->reg->definitions.first) {
    plain.flags &= ~OPERAND_SHOWS_CLASS;
    print_operand(&plain, out);
  } else {
    print_operand(operand, out);
  }
}

// One clause of a memory operand, such as `load (s32) from %ir.p + 4`.
static void print_access(Text clause, Buffer *out) {
  const char *preposition = find_any(clause, " from | into | on ");
  Text place = preposition ? text_between(preposition + 1, text_end(clause)) : NO_TEXT;
  text_take(&place, ' ');
  const char *start = place.start;
  if (text_skip(&place, "%stack.")) {
    buffer_add_text(out, text_between(clause.start, text_end(take_digits(&place))));
  } else if (starts_with_any(place, "%ir|@|`")) {
    if (text_skip(&place, "`")) text_take(&place, '`');
    bool has_offset = find_any(place, " + | - ");
    buffer_add_text(out, text_between(clause.start, has_offset ? start : preposition));
    if (has_offset) buffer_add(out, "unknown-address");
  } else {
    buffer_add_text(out, clause);
    return;
  }
  const char *offset = find_any(place, " + | - ");
  if (offset) buffer_add_text(out, text_between(offset, text_end(place)));
}

static void print_memory(Text memory, Buffer *out) {
  for (const char *separator = " :: ("; memory.length; separator = ", (") {
    Text operand = text_trim(take_outside_brackets(&memory, ","));
    if (!text_skip(&operand, "(") || !ends_with(operand, ')')) continue;
    operand.length--;
    buffer_add(out, separator);
    print_access(take_outside_brackets(&operand, ","), out);
    while (operand.length) {
      Text clause = text_trim(take_outside_brackets(&operand, ","));
      if (!text_starts_with(clause, "!")) buffer_format(out, ", %.*s", TEXT_ARGS(clause));
    }
    buffer_add_char(out, ')');
  }
}

// The model has no bundles, so their braces are looked for beside the instruction's text.
static void print_braces(const Function *function, const Instruction *instruction, Buffer *out) {
  if (instruction->added) return;
  Text rest = text_between(text_end(instruction->text), text_end(function->source->text));
  Text tail = take_line(&rest);
  if (ends_with(tail, '{')) buffer_add(out, " {");
  if (text_starts_with(tail, "}") || text_is(source_take_line(function->source, &rest), "}"))
    buffer_add(out, "\n    }");
}

static void print_listed_instruction(const Instruction *instruction, Buffer *out) {
  const Operand *operands = instruction->operands;
  uint32_t results = instruction->result_count;
  for (uint32_t i = 0; i < results; i++) {
    print_listed_operand(&operands[i], out);
    buffer_add(out, i + 1 < results ? ", " : " = ");
  }
  Text flags = text_between(instruction->text.start, instruction->name.start);
  if (results) text_take(&flags, '=');
  flags = text_trim(flags);
  buffer_format(out, "%.*s%s%s", TEXT_ARGS(flags), flags.length ? " " : "",
                instruction->opcode->name.start);
  const char *separator = " ";
  for (uint32_t i = results; i < instruction->operand_count; i++) {
    if (starts_with_any(operands[i].text, "!|<0x")) continue;
    buffer_add(out, separator);
    print_listed_operand(&operands[i], out);
    separator = ", ";
  }
  print_memory(instruction->memory, out);
}

// The name of the IR's block stays as a comment.
static void print_label(const Block *block, Buffer *out) {
  buffer_format(out, "%s\n  bb.%u", block->previous ? "\n" : "", block->number);
  bool opened = false;
  for (Text rest = block->attributes; rest.length;) {
    Text attribute = text_trim(take_outside_brackets(&rest, ","));
    if (text_starts_with(attribute, "%ir-block")) continue;
    buffer_add(out, opened ? ", " : " (");
    if (text_is(attribute, "address-taken")) buffer_add(out, "machine-block-");
    print_with_quoted_block(attribute, out);
    opened = true;
  }
  buffer_format(out, "%s:%s%.*s", opened ? ")" : "", block->name.length ? " ; " : "",
                TEXT_ARGS(block->name));
}

static void print_block(const Function *function, const Block *block, Buffer *out) {
  print_label(block, out);
  const Instruction *last = block_last(block);
  if (block->successors.count || !last || !instruction_is(last, TRAIT_BARRIER)) {
    buffer_add(out, "\n    ");
    print_successors(block, out);
  }
  if (block->liveins.length) buffer_format(out, "\n    liveins: %.*s", TEXT_ARGS(block->liveins));
  FOR_EACH_INSTRUCTION (instruction, block) {
    if (!instruction_is(instruction, TRAIT_DEBUG)) {
      buffer_add(out, "\n    ");
      print_listed_instruction(instruction, out);
    }
    print_braces(function, instruction, out);
  }
}

void print_listing(const Function *function, Buffer *out) {
  buffer_add(out, "---\nname: ");
  yaml_add_string(out, function->source->name);
  buffer_add_char(out, '\n');
  for (uint32_t i = 0; i < function->fields.count; i++) {
    YamlField field = function->fields.items[i];
    if (!function->property || !text_is(field.key, function->property))
      buffer_format(out, "%.*s:%.*s\n", TEXT_ARGS(field.key), TEXT_ARGS(field.value));
  }
  if (function->property) buffer_format(out, "%s: true\n", function->property);
  buffer_add(out, "body: |");
  FOR_EACH_BLOCK (block, function) print_block(function, block, out);
  buffer_add(out, "\n...\n");
}
