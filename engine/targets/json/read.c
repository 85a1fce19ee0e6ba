// Reads and checks a target file.
#include "targets/json/json_target.h"

#include "base/json_read.h"
#include "targets/json/description.h"

enum { FORMAT_VERSION = 1, MOST_BITS = 65536, LONGEST_NAME = 80, MOST_MAPPINGS = 64 };

typedef struct {
  Vocabulary *vocabulary;
  Arena *arena;
  Description *description;
  Target *target;
} Reader;

static void allow_keys(JsonValue object, const char *keys) {
  if (!json_present(object)) json_reject(object, "must be an object");
  FOR_EACH_MEMBER (each, object)
    if (!text_has_word(text_of(keys), each.key))
      json_reject(each, "is no key here; the keys are: %s", keys);
}

// The name goes into MIR as it is.
static Text read_name(JsonValue value, const char *name) {
  size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
  if (!is_letter(name[0]) || name[length] || length > LONGEST_NAME)
    json_reject(value, "must be a letter followed by letters, digits or _");
  return text_of(name);
}

static const Bank *read_bank_name(const Reader *reader, JsonValue value) {
  const Bank *bank = target_find_bank(reader->target, text_of(json_string(value)));
  if (!bank) json_reject(value, "is `%s`, which is not in `banks`", json_string(value));
  return bank;
}

static Type read_type(JsonValue value) {
  Type type;
  if (!type_parse(text_of(json_string(value)), &type))
    json_reject(value, "must be a type such as s32, p0 or <2 x s16>");
  return type;
}

static void cover(const Reader *reader, JsonValue names, SymbolKind kind, const Bank *bank) {
  FOR_EACH_ELEMENT (each, names) {
    const char *name = json_string(each);
    name += kind == SYMBOL_PHYSICAL && name[0] == '$';
    Symbol *symbol = vocabulary_intern(reader->vocabulary, kind, read_name(each, name));
    if (symbol->meaning) json_reject(each, "is `%s`, which a bank has already", name);
    symbol->meaning = bank;
    symbol->row = text_of("");
  }
}

static void read_bank(const Reader *reader, JsonValue json) {
  allow_keys(json, "name size types classes registers");
  if (reader->target->bank_count == MOST_BANKS)
    json_reject(json, "is past the limit of %d banks", MOST_BANKS);
  JsonValue name = json_member(json, "name");
  Text spelled = read_name(name, json_string(name));
  if (vocabulary_intern(reader->vocabulary, SYMBOL_CLASS, spelled)->meaning)
    json_reject(name, "is `%s`, which is a bank or a class already", spelled.start);
  const Bank *bank =
      target_add_bank(reader->target, reader->vocabulary, spelled,
                      (uint32_t)json_integer(json_member(json, "size"), 1, MOST_BITS));
  FOR_EACH_ELEMENT (each, json_member(json, "types")) {
    const char *fault =
        value_verify(reader->arena, (ValueMapping){bank, NULL}, type_bits(read_type(each)));
    if (fault) json_reject(each, "%s", fault);
    VECTOR_PUSH(reader->arena, &reader->description->types[bank->index], read_type(each));
  }
  cover(reader, json_member(json, "classes"), SYMBOL_CLASS, bank);
  cover(reader, json_member(json, "registers"), SYMBOL_PHYSICAL, bank);
}

static uint32_t read_cost(JsonValue value) {
  return json_present(value) ? (uint32_t)json_integer(value, 0, MOST_COST) : 1;
}

static void read_copy_cost(const Reader *reader, JsonValue json) {
  allow_keys(json, "from to cost");
  const Bank *from = read_bank_name(reader, json_member(json, "from")),
             *to = read_bank_name(reader, json_member(json, "to"));
  if (from == to) json_reject(json_member(json, "to"), "must differ from `from`");
  JsonValue cost = json_member(json, "cost");
  bool impossible = cJSON_IsString(cost.node) && !strcmp(json_string(cost), "impossible");
  reader->target->copy_costs[from->index][to->index] =
      impossible ? NO_COPY : (uint32_t)json_integer(cost, 0, MOST_COST);
}

static Symbol *read_opcode_name(const Reader *reader, JsonValue value, const char *name) {
  Symbol *opcode = vocabulary_intern(reader->vocabulary, SYMBOL_OPCODE, read_name(value, name));
  if (!opcode->meaning) opcode->meaning = NEW(reader->arena, OpcodeDescription);
  if (!opcode->row.start) opcode->row = text_of("");
  return opcode;
}

static void read_opcode(const Reader *reader, JsonValue json) {
  static const char TRAITS[] = "terminator|branch|indirect|barrier|call|return|load|store|effects";
  allow_keys(json, "traits constraints");
  Symbol *opcode = read_opcode_name(reader, json, json.key);
  if (opcode->row.length)
    json_reject(json, "is one of LLVM's own opcodes, which cannot be redefined");
  FOR_EACH_ELEMENT (each, json_member(json, "traits")) {
    json_choice(each, TRAITS);
    opcode->traits |= traits_from_words(text_of(json_string(each)));
  }
  OpcodeDescription *description = (OpcodeDescription *)opcode->meaning;
  FOR_EACH_ELEMENT (each, json_member(json, "constraints")) {
    const Symbol *class =
        vocabulary_intern(reader->vocabulary, SYMBOL_CLASS, text_of(json_string(each)));
    if (!class->meaning) json_reject(each, "is `%s`, which no bank covers", json_string(each));
    VECTOR_PUSH(reader->arena, &description->constraints, class);
  }
}

static ValueMapping read_value(const Reader *reader, JsonValue json) {
  if (!cJSON_IsArray(json.node)) return (ValueMapping){read_bank_name(reader, json), NULL};
  if (json_count(json) < 2 || json_count(json) > MOST_PARTS)
    json_reject(json, "must have 2 to %d parts", MOST_PARTS);
  Breakdown *parts = NEW(reader->arena, Breakdown);
  FOR_EACH_ELEMENT (each, json) {
    allow_keys(each, "bank start length");
    PartialMapping part = {.bank = read_bank_name(reader, json_member(each, "bank"))};
    part.start = (uint32_t)json_integer(json_member(each, "start"), 0, MOST_BITS);
    part.length = (uint32_t)json_integer(json_member(each, "length"), 1, MOST_BITS);
    VECTOR_PUSH(reader->arena, parts, part);
  }
  return (ValueMapping){parts->items[0].bank, parts};
}

// All that can be verified without an instruction.
static void verify_value(const Reader *reader, JsonValue json, ValueMapping value, Type type) {
  uint32_t bits = type_bits(type);
  if (!bits && value.breakdown)
    bits = VECTOR_LAST(value.breakdown).start + VECTOR_LAST(value.breakdown).length;
  const char *fault = value_verify(reader->arena, value, bits);
  if (fault) json_reject(json, "%s", fault);
}

static void read_mapping(const Reader *reader, JsonValue json) {
  allow_keys(json, "opcode type name cost operands replacement");
  JsonValue opcode = json_member(json, "opcode"), type = json_member(json, "type"),
            operands = json_member(json, "operands"),
            replacement = json_member(json, "replacement");
  Symbol *symbol = read_opcode_name(reader, opcode, json_string(opcode));
  ListedMapping mapping = {.cost = read_cost(json_member(json, "cost"))};
  if (json_present(type)) mapping.type = read_type(type);
  if (json_present(replacement)) {
    mapping.replacement = read_opcode_name(reader, replacement, json_string(replacement));
    if ((mapping.replacement->traits | symbol->traits) & TRAIT_PHI ||
        (mapping.replacement->traits ^ symbol->traits) & (TRAIT_TERMINATOR | TRAIT_BARRIER))
      json_reject(replacement,
                  "must end a block just as the opcode does, and neither may be a phi");
  }
  FOR_EACH_ELEMENT (each, operands) {
    ValueMapping value = read_value(reader, each);
    verify_value(reader, each, value, mapping.operands.count ? (Type){0} : mapping.type);
    VECTOR_PUSH(reader->arena, &mapping.operands, value);
  }
  if (!mapping.operands.count)
    json_reject(operands, "must list a bank or a breakdown for each operand");
  if (symbol->traits & TRAIT_PHI && mapping.operands.count > 1)
    json_reject(operands, "must have one item, since a phi's inputs go where its result does");
  ValueMapping first = mapping.operands.items[0];
  mapping.name =
      json_string_or(json_member(json, "name"),
                     string_format(reader->arena, "%son %s", first.breakdown ? "in parts " : "",
                                   first.bank->label));
  OpcodeDescription *description = (OpcodeDescription *)symbol->meaning;
  if (description->mappings.count == MOST_MAPPINGS)
    json_reject(json, "is past the limit of %d for one opcode", MOST_MAPPINGS);
  VECTOR_PUSH(reader->arena, &description->mappings, mapping);
}

static void read_header(JsonValue root) {
  json_choice(json_member(root, "format"), "passlens-target");
  JsonValue version = json_member(root, "version");
  if (json_integer(version, 1, INT32_MAX) > FORMAT_VERSION)
    json_reject(version, "is newer than %d, the last that this release reads", FORMAT_VERSION);
  allow_keys(root, "$schema format version name description banks copy_costs breakdown_cost "
                   "repair_phi_inputs opcodes mappings");
  json_string_or(json_member(root, "description"), NULL);
}

typedef struct {
  Arena *arena;
  Text text;
  JsonValue root;
} Parsing;

static void parse(void *argument) {
  Parsing *parsing = argument;
  parsing->root = json_parse(parsing->arena, parsing->text, "target", PL_BAD_USAGE);
}

// An error's own position is always in the MIR, so the message gives that in the target file.
static JsonValue parse_file(Arena *arena, Text text) {
  Context *context = arena->context;
  Parsing parsing = {arena, text, {0}};
  pl_status status = context_try(context, parse, &parsing);
  if (status == PL_OK) return parsing.root;
  if (status != PL_BAD_USAGE) fail_again(context);
  unsigned line = 1, column = 1;
  for (const char *at = text.start; at < context->error_at; at++) {
    line += *at == '\n';
    column = *at == '\n' ? 1 : column + 1;
  }
  fail(context, status, NULL, "target is not valid JSON at line %u, column %u", line, column);
}

Target *json_target_read(Vocabulary *vocabulary, Text text) {
  Description *description = NEW(vocabulary->arena, Description);
  Target *target = &description->target;
  Reader reader = {vocabulary, vocabulary->arena, description, target};
  vocabulary->target = "described"; // which has no tables
  JsonValue root = parse_file(reader.arena, text), banks = json_member(root, "banks");
  read_header(root);
  description_set_rules(target);
  target->name = json_string(json_member(root, "name"));
  target->breakdown_cost = read_cost(json_member(root, "breakdown_cost"));
  target->repairs_phi_inputs = json_bool_or(json_member(root, "repair_phi_inputs"), false);
  FOR_EACH_ELEMENT (each, banks) read_bank(&reader, each);
  if (!target->bank_count) json_reject(banks, "must list at least one bank");
  FOR_EACH_ELEMENT (each, json_member(root, "copy_costs")) read_copy_cost(&reader, each);
  FOR_EACH_MEMBER (each, json_member(root, "opcodes")) read_opcode(&reader, each);
  FOR_EACH_ELEMENT (each, json_member(root, "mappings")) read_mapping(&reader, each);
  return target;
}
