// Reads a function's facts from its IR, its YAML and the run's options.
#include "targets/hexagon/facts.h"

#include "mir/ir.h"

enum { ARGUMENT_REGISTERS = 6 };

// Up to the next comma or closing parenthesis outside brackets and quotes.
static Text take_parameter(Text *list) {
  size_t end = 0;
  for (int depth = 0, quoted = 0; end < list->length; end++) {
    char c = list->start[end];
    quoted ^= c == '"';
    if (quoted) continue;
    depth += (c == '(' || c == '[' || c == '{' || c == '<') -
             (c == ')' || c == ']' || c == '}' || c == '>');
    if (depth < 0 || (!depth && c == ',')) break;
  }
  Text parameter = {list->start, end};
  bool more = end < list->length && list->start[end] == ',';
  *list = more ? text_between(text_end(parameter) + 1, text_end(*list)) : NO_TEXT;
  return text_trim(parameter);
}

static Register *live_in(const Function *function, char kind, uint32_t number) {
  const char name[] = {'$', kind, (char)('0' + number), '\0'};
  Text list = yaml_field(&function->fields, "liveins");
  for (Text entry; (entry = yaml_take_entry(&list)).start;) {
    Text reg = yaml_entry_value(entry, "virtual-reg");
    if (text_is(yaml_entry_value(entry, "reg"), name))
      return reg.length ? function_find_register(function, reg) : NULL;
  }
  return NULL;
}

// Models HexagonEvaluator's constructor, which follows the integers and pointers that come first.
static void read_arguments(HexagonFacts *facts, const Function *function, Text header) {
  text_take(&header, '@');
  ir_take_name(&header);
  text_take(&header, '(');
  for (uint32_t next = 0; header.length;) {
    Text parameter = take_parameter(&header), type = text_take(&parameter, ' ');
    uint64_t width = text_is(type, "ptr") || (type.length && text_end(type)[-1] == '*') ? 32 : 0;
    if (!width && !(text_skip(&type, "i") && text_to_unsigned(type, &width) && width <= 64)) return;
    if (text_find(parameter, "byval")) continue;
    uint32_t first = width > 32 ? next + next % 2 : next;
    next = first + (width > 32 ? 2 : 1);
    if (next > ARGUMENT_REGISTERS) return;
    bool is_signed = text_has_word(parameter, "signext");
    if (!is_signed && !text_has_word(parameter, "zeroext")) continue;
    const Register *reg =
        width > 32 ? live_in(function, 'd', first / 2) : live_in(function, 'r', first);
    if (reg) facts->extensions[reg->id] = (Extension){(uint8_t)width, is_signed, false};
  }
}

// llc would read a YAML document without IR as a function without parameters, but a dump had some.
static void doubt_arguments(HexagonFacts *facts, const Function *function) {
  FOR_EACH_INSTRUCTION (copy, function->entry) {
    if (instruction_is(copy, TRAIT_CALL)) return;
    if (!instruction_is(copy, TRAIT_COPY) || copy->operand_count < 2 ||
        copy->operands[0].kind != OPERAND_VIRTUAL || copy->operands[1].kind != OPERAND_PHYSICAL)
      continue;
    facts->extensions[copy->operands->reg->id].unknown =
        text_has_word(text_of("r0 r1 r2 r3 r4 r5"), copy->operands[1].physical->name.start);
  }
}

static void set_argument(HexagonFacts *facts, const Function *function, JsonValue option) {
  Text value = text_of(json_string(option)), name = text_take(&value, '=');
  const Register *reg = name.length ? function_find_register(function, name) : NULL;
  bool is_signed = text_skip(&value, "sext");
  uint64_t width = 0;
  if (is_signed || text_skip(&value, "zext")
          ? !text_to_unsigned(value, &width) || !width || width > 64
          : !text_is(value, "none"))
    json_reject(option, "must be like %%0=zext8, %%0=sext16 or %%0=none");
  if (!reg) json_reject(option, "names no register of %.*s", TEXT_ARGS(function->source->name));
  facts->extensions[reg->id] = (Extension){(uint8_t)width, is_signed, false};
}

// The slot without its name, as in %stack.0.
static Text slot_key(Text slot) {
  Text rest = slot;
  text_take(&rest, '.');
  return text_between(slot.start, text_end(text_take(&rest, '.')));
}

static bool set_alignment(HexagonFacts *facts, Arena *arena, Text slot, Text bytes) {
  uint64_t value;
  if (!text_to_unsigned(bytes, &value) || !value || value & (value - 1) || value >> 32)
    return false;
  uint32_t alignment = (uint32_t)value;
  *map_slot(arena, &facts->alignments, slot_key(slot)) =
      arena_copy(arena, &alignment, sizeof alignment);
  return true;
}

static void read_slots(HexagonFacts *facts, const Function *function, const char *key,
                       const char *prefix) {
  Text list = yaml_field(&function->fields, key);
  for (Text entry; (entry = yaml_take_entry(&list)).start;) {
    Text slot = text_of(string_format(function->arena, "%%%s.%.*s", prefix,
                                      TEXT_ARGS(yaml_entry_value(entry, "id"))));
    if (!set_alignment(facts, function->arena, slot, yaml_entry_value(entry, "alignment")))
      set_alignment(facts, function->arena, slot, text_of("1"));
  }
}

HexagonFacts hexagon_facts(Function *function, JsonValue options) {
  HexagonFacts facts = {.extensions =
                            NEW_ARRAY(function->arena, Extension, function->registers.count)};
  Text header = ir_global(function->module, function->source->name);
  if (text_find(header, "ext ")) read_arguments(&facts, function, header);
  if (function->source->form == FORM_LISTING && function->entry) doubt_arguments(&facts, function);
  read_slots(&facts, function, "stack", "stack");
  read_slots(&facts, function, "fixedStack", "fixed-stack");
  FOR_EACH_ELEMENT (each, json_member(options, "argument")) set_argument(&facts, function, each);
  FOR_EACH_ELEMENT (each, json_member(options, "alignment")) {
    Text bytes = text_of(json_string(each)), slot = text_take(&bytes, '=');
    if (!text_find(slot, "stack.") || *slot.start != '%' ||
        !set_alignment(&facts, function->arena, slot, bytes))
      json_reject(each, "must be like %%stack.0=8, with a power of two");
  }
  return facts;
}

uint32_t hexagon_slot_alignment(const HexagonFacts *facts, const Operand *slot) {
  const uint32_t *alignment = map_get(&facts->alignments, slot_key(slot->text));
  return alignment ? *alignment : 0;
}
