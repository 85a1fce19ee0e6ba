//   instruction = [register {"," register} "="] {flag} opcode [operand {"," operand}]
//                 {[","] trailer} ["::" memory]
//   register    = {register-flag} ("%" name | "$" name) ["." subregister] [":" class]
//                 {"(" (type | "tied-def" number) ")"}
//   trailer     = ("debug-location" | "pcsections" | ...) value
//
// An operand that no pass looks into is kept as text; only its quotes and brackets must balance.
#include "mir/read_instruction.h"

#include "base/limits.h"
#include "mir/names.h"
#include "mir/words.h"

// `*end` can be read, and is no part of a name.
typedef struct {
  Function *function;
  const char *at, *end;
} Reader;

#define FAIL_AT(reader, position, ...)                                                             \
  fail((reader)->function->arena->context, PL_BAD_INPUT, position, __VA_ARGS__)

static inline bool is_name_character(char c) {
  return is_letter(c) || is_digit(c) || c == '_' || c == '-' || (c & 0x80);
}

static inline void skip_blanks(Reader *reader) {
  while (reader->at < reader->end && is_blank(*reader->at)) reader->at++;
}

static inline bool skip(Reader *reader, char c) {
  if (reader->at == reader->end || *reader->at != c) return false;
  reader->at++;
  return true;
}

static inline Text take_name(Reader *reader) {
  const char *start = reader->at, *at = start;
  while (is_name_character(*at)) at++;
  reader->at = at;
  return text_between(start, at);
}

static Text require_name(Reader *reader, const char *what) {
  Text name = take_name(reader);
  if (!name.length) FAIL_AT(reader, reader->at, "expected %s", what);
  return name;
}

// Whether the operands end here.
static inline bool at_stop(const Reader *reader) {
  const char *at = reader->at;
  return at == reader->end || *at == ';' || *at == '{' || *at == '}' ||
         (at[0] == ':' && at[1] == ':' && !is_letter(at[2])); // not in a demangled name
}

static void skip_enclosed(Reader *reader, size_t opening_length, const char *closing) {
  const char *found = text_find(text_between(reader->at + opening_length, reader->end), closing);
  if (!found) FAIL_AT(reader, reader->at, "this is not closed by %s on its line", closing);
  reader->at = found + strlen(closing) - 1;
}

// Takes text up to where the operands end or, if `to_comma`, up to the next comma outside brackets.
static Text take_balanced(Reader *reader, bool to_comma) {
  const char *start = reader->at, *opened = NULL;
  unsigned depth = 0;
  for (; reader->at < reader->end; reader->at++) {
    char c = *reader->at;
    if (c == ' ' || is_name_character(c)) continue;
    if (!depth && (c == ',' ? to_comma : at_stop(reader))) break;
    if (c == '"') {
      skip_enclosed(reader, 1, "\"");
    } else if (c == '/' && reader->at[1] == '*') {
      skip_enclosed(reader, 2, "*/");
    } else if (c == '(' || c == '[' || c == '<') {
      if (!depth++) opened = reader->at;
    } else if (c == ')' || c == ']' || c == '>') {
      if (!depth--) FAIL_AT(reader, reader->at, "this `%c` closes nothing", c);
    }
  }
  if (depth) FAIL_AT(reader, opened, "this `%c` is not closed on its line", *opened);
  return text_trim(text_between(start, reader->at));
}

static void read_type_or_tie(Reader *reader, Operand *operand) {
  const char *opening = reader->at - 1;
  while (reader->at < reader->end && *reader->at != ')') reader->at++;
  Text text = text_trim(text_between(opening + 1, reader->at));
  if (!skip(reader, ')')) FAIL_AT(reader, opening, "this `(` is not closed on its line");
  if (text_starts_with(text, "tied-def")) {
    operand->flags |= OPERAND_TIED;
    return;
  }
  operand->flags |= OPERAND_SHOWS_TYPE;
  Register *reg = operand->kind == OPERAND_VIRTUAL ? operand->reg : NULL;
  if (reg && text.length && text_equal(reg->type_text, text)) return;
  Type type;
  if (!type_parse(text, &type))
    FAIL_AT(reader, text.start, "expected a type such as s32, p0 or <4 x s32>");
  if (!reg) return;
  if (type_is_valid(reg->type) && !type_equal(reg->type, type))
    FAIL_AT(reader, text.start, "%%%.*s is %.*s here, but %.*s earlier", TEXT_ARGS(reg->name),
            TEXT_ARGS(text), TEXT_ARGS(reg->type_text));
  reg->type = type;
  reg->type_text = text;
}

static void read_register_suffixes(Reader *reader, Operand *operand) {
  Function *function = reader->function;
  if (skip(reader, '.'))
    operand->subregister = vocabulary_intern(function->vocabulary, SYMBOL_SUBREGISTER,
                                             require_name(reader, "a subregister's name"));
  Reader ahead = *reader;
  skip_blanks(&ahead);
  if (!at_stop(&ahead) && skip(&ahead, ':')) {
    skip_blanks(&ahead);
    *reader = ahead;
    Text class = require_name(reader, "a register class, a bank or `_`");
    if (operand->kind != OPERAND_VIRTUAL)
      FAIL_AT(reader, class.start, "only a virtual register has a class or a bank");
    names_set_class(function, operand->reg, class);
    operand->flags |= OPERAND_SHOWS_CLASS;
  }
  const char *end = reader->at;
  operand->tail_offset = (uint32_t)(end - operand->text.start);
  for (skip_blanks(reader); skip(reader, '('); skip_blanks(reader)) {
    read_type_or_tie(reader, operand);
    end = reader->at;
  }
  operand->text = text_between(operand->text.start, end);
}

static void read_register_flags(Reader *reader, Operand *operand) {
  static const struct {
    const char *word;
    uint16_t flags;
  } WORDS[] = {{"implicit", OPERAND_IMPLICIT},
               {"implicit-def", OPERAND_IMPLICIT | OPERAND_DEFINES},
               {"killed", OPERAND_KILLED},
               {"dead", OPERAND_DEAD},
               {"def", OPERAND_DEFINES},
               {"undef", OPERAND_UNDEF},
               {"early-clobber", OPERAND_EARLY_CLOBBER},
               {"internal", 0},
               {"debug-use", 0},
               {"renamable", 0}};
  while (is_lowercase(*reader->at)) {
    Reader ahead = *reader;
    Text word = take_name(&ahead);
    unsigned i = 0;
    while (i < COUNT_OF(WORDS) &&
           (word.start[0] != WORDS[i].word[0] || !text_is(word, WORDS[i].word)))
      i++;
    if (i == COUNT_OF(WORDS)) return;
    operand->flags |= WORDS[i].flags;
    skip_blanks(&ahead);
    *reader = ahead;
  }
}

static bool is_reference(Text word) {
  static const char *const WORDS[] = {"bb",         "stack",  "fixed-stack", "const",
                                      "jump-table", "subreg", "ir",          "ir-block"};
  for (unsigned i = 0; i < COUNT_OF(WORDS); i++)
    if (text_is(word, WORDS[i])) return true;
  return false;
}

// Reads %bb.1, %stack.0 and their like. False if `word` is a virtual register's name instead.
static bool read_reference(Reader *reader, Operand *operand, Text word) {
  if (*reader->at != '.' || !is_reference(word)) return false;
  reader->at++;
  Text digits = take_name(reader);
  operand->kind = OPERAND_OTHER;
  if (text_is(word, "bb")) {
    operand->kind = OPERAND_BLOCK;
    operand->block = names_block(reader->function, digits);
  } else if (text_find(word, "stack")) {
    operand->kind = text_is(word, "stack") ? OPERAND_STACK : OPERAND_FIXED_STACK;
    if (!text_to_signed(digits, &operand->value))
      FAIL_AT(reader, digits.start, "expected a stack object's number");
  }
  Text rest = take_balanced(reader, true);
  operand->text = text_between(operand->text.start, text_end(rest.length ? rest : digits));
  return true;
}

// Text that is kept unread must not hide a register, as `5 %3` would for want of a comma.
static void reject_hidden_register(Reader *reader, Text text) {
  text = text_take(&text, '"');
  for (text_take(&text, '%'); text.length; text_take(&text, '%')) {
    Reader ahead = {reader->function, text.start, text_end(text)};
    if (!is_reference(take_name(&ahead)))
      FAIL_AT(reader, text.start - 1, "expected `,` before this register");
  }
}

// An integer may be followed by a comment, as in `1 /* sideeffect */`.
static void read_literal(Reader *reader, Operand *operand) {
  Text text = operand->text = take_balanced(reader, true);
  if (!text.length) FAIL_AT(reader, reader->at, "expected an operand");
  reject_hidden_register(reader, text);
  Text first = text_take(&text, ' ');
  if (text_to_signed(first, &operand->value)) {
    operand->kind = OPERAND_IMMEDIATE;
  } else if (first.length > 1 && first.start[0] == 'i' && is_digit(first.start[1])) {
    operand->kind = OPERAND_CONSTANT;
    if (!text_to_signed(text, &operand->value)) operand->value = text_is(text, "true");
  } else {
    bool mask = starts_with_any(first, "<regmask|CustomRegMask|noregs") ||
                (is_lowercase(*first.start) && text_find(first, "csr") && !text_find(first, "("));
    operand->kind = mask ? OPERAND_REGISTER_MASK : OPERAND_OTHER;
  }
}

static void read_operand(Reader *reader, Operand *operand) {
  *operand = (Operand){.text = {reader->at, 0}};
  read_register_flags(reader, operand);
  const char *sigil = reader->at;
  if (sigil - operand->text.start > UINT8_MAX) FAIL_AT(reader, sigil, "this has too many flags");
  operand->name_offset = (uint8_t)(sigil - operand->text.start);
  if (skip(reader, '%')) {
    Text name = require_name(reader, "a register's number or name");
    if (read_reference(reader, operand, name)) return;
    operand->kind = OPERAND_VIRTUAL;
    operand->reg = names_register(reader->function, name);
  } else if (*sigil == '$' &&
             !is_digit(sigil[1])) { // a dump numbers inline assembly's operands $0:
    reader->at++;
    Text name = require_name(reader, "a register's name");
    operand->kind = text_is(name, "noreg") ? OPERAND_NO_REGISTER : OPERAND_PHYSICAL;
    operand->physical = vocabulary_intern(reader->function->vocabulary, SYMBOL_PHYSICAL, name);
  } else if (*sigil == '_' && !is_name_character(sigil[1])) {
    reader->at++;
    operand->kind = OPERAND_NO_REGISTER;
  } else {
    if (operand->name_offset) FAIL_AT(reader, sigil, "expected a register after its flags");
    read_literal(reader, operand);
    return;
  }
  read_register_suffixes(reader, operand);
}

static Operand *next_operand(Reader *reader, OperandVector *operands) {
  VECTOR_RESERVE(reader->function->arena, operands, operands->count + 1);
  Operand *operand = &operands->items[operands->count++];
  skip_blanks(reader);
  read_operand(reader, operand);
  return operand;
}

// LLVM prints a type once where the opcode makes results alike: `%1:_(s32), %2:_ = G_SDIVREM`.
static void inherit_type(const Operand *result, const Operand *first) {
  if (result->kind != OPERAND_VIRTUAL || first->kind != OPERAND_VIRTUAL) return;
  Register *reg = result->reg;
  if (type_is_valid(reg->type) || !(result->flags & OPERAND_SHOWS_CLASS) ||
      (reg->class && reg->class != first->reg->class))
    return;
  reg->type = first->reg->type;
  reg->type_text = first->reg->type_text;
}

static void read_results(Reader *reader, OperandVector *operands) {
  Reader ahead = *reader;
  read_register_flags(&ahead, &(Operand){0});
  if (*ahead.at != '%' && *ahead.at != '$') return;
  do {
    Operand *result = next_operand(reader, operands);
    if (result->kind > OPERAND_NO_REGISTER)
      FAIL_AT(reader, result->text.start, "expected a register before the `=`");
    result->flags |= OPERAND_DEFINES;
    inherit_type(result, operands->items);
  } while (skip(reader, ','));
  if (!skip(reader, '='))
    FAIL_AT(reader, reader->at, "expected `=` after the instruction's results");
}

// Flags such as nsw and frame-setup are all lower case, which no opcode is.
static Text read_opcode(Reader *reader) {
  for (;;) {
    skip_blanks(reader);
    Text word = take_name(reader);
    if (!word.length || !is_letter(word.start[0]))
      FAIL_AT(reader, word.start, "expected an opcode");
    for (size_t i = 0; i < word.length; i++)
      if (!is_lowercase(word.start[i]) && word.start[i] != '-') return word;
  }
}

static bool at_trailer(const Reader *reader) {
  static const char *const TRAILERS[] = {"debug-location ",
                                         "debug-instr-number ",
                                         "pre-instr-symbol ",
                                         "post-instr-symbol ",
                                         "mmra ",
                                         "heap-alloc-marker ",
                                         "pcsections ",
                                         "cfi-type ",
                                         "deactivation-symbol "};
  if (!is_lowercase(*reader->at)) return false;
  for (unsigned i = 0; i < COUNT_OF(TRAILERS); i++)
    if (*reader->at == TRAILERS[i][0] &&
        text_starts_with(text_between(reader->at, reader->end), TRAILERS[i]))
      return true;
  return false;
}

static void read_operands(Reader *reader, OperandVector *operands) {
  skip_blanks(reader);
  if (at_stop(reader)) return;
  do {
    skip_blanks(reader);
    if (at_trailer(reader)) break;
    next_operand(reader, operands);
  } while (skip(reader, ','));
  if (at_trailer(reader)) take_balanced(reader, false);
  if (!at_stop(reader)) FAIL_AT(reader, reader->at, "expected `,` or the end of the instruction");
}

// Before LLVM 13, `(load (s32))` was `(load 4)`.
static Text with_typed_sizes(Arena *arena, Text memory) {
  Buffer modern = buffer_new(arena);
  const char *copied = memory.start;
  for (Text rest = memory; rest.length;) {
    Text word = text_take(&rest, ' ');
    if (text_starts_with(rest, "(") && !modern.length) break;
    if (!rest.length || !is_digit(*rest.start)) continue;
    text_skip(&word, "(");
    uint64_t bytes;
    Text digits = take_digits(&rest);
    if (!starts_with_any(word, "load|store|unordered|monotonic|acq|release|seq_cst") ||
        !text_to_unsigned(digits, &bytes))
      continue;
    buffer_format(&modern, "%.*s(s%u)", TEXT_ARGS(text_between(copied, digits.start)),
                  (unsigned)bytes * 8);
    copied = text_end(digits);
  }
  if (!modern.length) return memory;
  buffer_add_text(&modern, text_between(copied, text_end(memory)));
  return buffer_text(&modern);
}

Instruction *read_instruction(Function *function, Text *line, OperandVector *scratch) {
  if (function->instructions.count == LIMIT_INSTRUCTIONS)
    fail(function->arena->context, PL_LIMIT, line->start,
         "this function has more than the limit of %d instructions", LIMIT_INSTRUCTIONS);
  Reader reader = {function, line->start, text_end(*line)};
  Instruction *instruction = NEW(function->arena, Instruction);
  scratch->count = 0;
  read_results(&reader, scratch);
  instruction->result_count = scratch->count;
  instruction->name = read_opcode(&reader);
  instruction->opcode = vocabulary_intern(function->vocabulary, SYMBOL_OPCODE,
                                          text_is(instruction->name, "G_GEP") ? text_of("G_PTR_ADD")
                                                                              : instruction->name);
  read_operands(&reader, scratch);
  if (skip(&reader, ':')) {
    reader.at++; // the operands stop at a colon only if a second follows
    instruction->memory = with_typed_sizes(function->arena, take_balanced(&reader, false));
    if (!instruction->memory.length)
      FAIL_AT(&reader, reader.at, "expected a memory operand after `::`");
  }
  instruction->text = text_trim(text_between(line->start, reader.at));
  instruction->operand_count = scratch->count;
  instruction->operands =
      arena_copy(function->arena, scratch->items, scratch->count * sizeof(Operand));
  FOR_EACH_OPERAND (operand, instruction) operand->instruction = instruction;
  instruction->presence = PENDING;
  instruction->id = function->instructions.count;
  VECTOR_PUSH(function->arena, &function->instructions, instruction);
  *line = text_between(reader.at, reader.end);
  return instruction;
}
