// What the rules read outside the MIR's operands: memory operands and the embedded IR.
#include "targets/aarch64/rules.h"

#include "mir/ir.h"

MemoryAccess memory_access(const Instruction *instruction) {
  MemoryAccess access = {0};
  for (Text rest = instruction->memory; rest.length;) {
    if (text_skip(&rest, "from ") || text_skip(&rest, "into ")) {
      const char *start = rest.start;
      if (text_skip(&rest, "%ir.") || text_skip(&rest, "@")) {
        ir_take_name(&rest);
        access.pointer = text_between(start, rest.start);
      }
      break;
    }
    if (rest.start[0] == '(' && rest.start != instruction->memory.start) {
      text_skip(&rest, "(");
      Type type;
      if (type_parse(text_take(&rest, ')'), &type)) access.bits = type_bits(type);
      if (!text_skip(&rest, " ")) break;
      continue;
    }
    Text word = text_take(&rest, ' ');
    access.atomic |= text_is(word, "unordered") || text_is(word, "monotonic") ||
                     text_is(word, "acquire") || text_is(word, "release") ||
                     text_is(word, "acq_rel") || text_is(word, "seq_cst");
  }
  return access;
}

// Removes "[4 x " or "<vscale x 2 x ".
static bool skip_length(Text *type, const char *opening) {
  Text rest = *type;
  if (!text_skip(&rest, opening)) return false;
  text_skip(&rest, "vscale x ");
  text_take(&rest, ' ');
  if (!text_skip(&rest, "x ")) return false;
  *type = rest;
  return true;
}

// Whether the text starts with a floating-point type, or a vector of one.
static bool starts_with_float(Text type) {
  static const char *const NAMES[] = {"float", "double",   "half",     "bfloat",
                                      "fp128", "x86_fp80", "ppc_fp128"};
  if (!type.length || type.start[0] == 'i' || text_starts_with(type, "ptr")) return false;
  skip_length(&type, "<");
  for (unsigned i = 0; i < COUNT_OF(NAMES); i++)
    if (text_skip(&type, NAMES[i])) {
      text_skip(&type, ">");
      return !text_starts_with(type, "*");
    }
  return false;
}

// LLVM looks into the first field of structures, and then into one array.
static bool global_is_float(Module *module, Text name) {
  enum { MOST_NESTED_TYPES = 1000 };
  Text type = ir_global(module, name);
  if (!text_skip(&type, "@")) return false;
  ir_take_name(&type);
  for (Text word = {0}; type.length && !text_is(word, "global") && !text_is(word, "constant") &&
                        !text_is(word, "alias");)
    word = text_take(&type, ' ');
  bool in_array = false;
  for (unsigned depth = 0; depth < MOST_NESTED_TYPES; depth++) {
    type = text_trim(type);
    if (text_skip(&type, "%"))
      type = ir_named_type(module, ir_take_name(&type));
    else if (!in_array && skip_length(&type, "["))
      in_array = true;
    else if (in_array || !(text_skip(&type, "{") || text_skip(&type, "<{")))
      return starts_with_float(type);
  }
  return false;
}

// Removes an operand and its comma, and returns the last local name in it outside any brackets.
static Text take_operand(Text *text) {
  Text name = NO_TEXT;
  for (int depth = 0; text->length;) {
    char c = text->start[0];
    *text = text_between(text->start + 1, text_end(*text));
    if (c == '"') text_take(text, '"');
    if (c == '%' && !depth) name = ir_take_name(text);
    depth += (c == '(' || c == '<' || c == '[' || c == '{') -
             (c == ')' || c == '>' || c == ']' || c == '}');
    if ((c == ',' && !depth) || c == ';') break;
  }
  return name;
}

typedef struct {
  bool defined;        // its definition has gone by
  bool used, is_float; // by the load or store that comes first in its use list
} Pointer;

// Reading IR puts each use first in its value's list, but reverses those before the definition.
static void note_line(Mapper *mapper, Text line, bool collecting) {
  Arena *arena = mapper->function->arena;
  Map *accesses = &aarch64_notes(mapper)->accesses;
  if (text_skip(&line, "%")) {
    Text name = ir_take_name(&line);
    Pointer *defined = collecting ? NULL : map_get(accesses, name);
    if (defined) defined->defined = true;
    text_skip(&line, " = ");
  }
  if (!text_skip(&line, "load ") && !text_skip(&line, "store ")) return;
  text_skip(&line, "atomic ");
  text_skip(&line, "volatile ");
  bool is_float = starts_with_float(line);
  if (collecting && !is_float) return;
  take_operand(&line);
  Text name = take_operand(&line);
  if (!name.start) return;
  Pointer *pointer = map_get(accesses, name);
  if (collecting && !pointer) *map_slot(arena, accesses, name) = NEW(arena, Pointer);
  if (!collecting && pointer && (pointer->defined || !pointer->used))
    *pointer = (Pointer){pointer->defined, true, is_float};
}

// The first reading finds the few pointers with a floating-point access, and the second follows
// them.
static void scan_function(Mapper *mapper) {
  Notes *notes = aarch64_notes(mapper);
  Text whole = ir_function(mapper->function->module, mapper->function->source->name);
  notes->scanned = true;
  for (int collecting = 1; collecting >= 0 && (collecting || notes->accesses.count); collecting--) {
    Text rest = whole, header = text_take(&rest, '\n');
    for (text_take(&header, '%'); header.length && !collecting; text_take(&header, '%')) {
      Pointer *argument = map_get(&notes->accesses, ir_take_name(&header));
      if (argument) argument->defined = true;
    }
    while (rest.length) note_line(mapper, text_trim(text_take(&rest, '\n')), collecting);
  }
}

bool ir_points_to_float(Mapper *mapper, Text pointer) {
  if (text_skip(&pointer, "@"))
    return global_is_float(mapper->function->module, ir_take_name(&pointer));
  text_skip(&pointer, "%ir.");
  if (!aarch64_notes(mapper)->scanned) scan_function(mapper);
  const Pointer *found = map_get(&aarch64_notes(mapper)->accesses, ir_take_name(&pointer));
  return found && found->is_float;
}

int ir_feature(Mapper *mapper, const char *feature, const char *implied_by) {
  const Function *function = mapper->function;
  int state = -1;
  for (Text list = ir_function_attribute_value(function->module, function->source->name,
                                               "\"target-features\"");
       list.length;) {
    Text name = text_take(&list, ',');
    bool on = !text_skip(&name, "-");
    text_skip(&name, "+");
    if (text_is(name, feature) || (on && text_is(name, implied_by))) state = on;
  }
  return state;
}
