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

typedef enum { USE_OTHER, USE_INTEGER, USE_FLOAT } UseKind;

typedef struct {
  bool defined;        // its definition has gone by
  bool used, is_float; // by the load or store that comes first in its use list
  // The rest is for a pointer with a uselistorder directive.
  Text order;          // the directive's indexes, until they are applied
  IndexVector uses;    // the kind of each, as the text has them
  uint32_t early_uses; // those before its definition
  bool in_doubt;       // the directive could not be applied
} Pointer;

// Returns the pointer that a load or store goes through, or NO_TEXT for any other line.
static Text accessed_pointer(Text line, bool floats_only, bool *is_float) {
  if (!text_skip(&line, "load ") && !text_skip(&line, "store ")) return NO_TEXT;
  text_skip(&line, "atomic ");
  text_skip(&line, "volatile ");
  *is_float = starts_with_float(line);
  if (floats_only && !*is_float) return NO_TEXT;
  take_operand(&line);
  return take_operand(&line);
}

static void note_directive(Notes *notes, Text line) {
  Text name = take_operand(&line);
  Pointer *pointer = name.start ? map_get(&notes->accesses, name) : NULL;
  if (!pointer) return;
  text_take(&line, '{');
  pointer->in_doubt |= pointer->order.start != NULL;
  pointer->order = text_take(&line, '}');
  notes->reordered = true;
}

// A directive permutes all of a pointer's uses. Metadata is no use.
static void note_uses(Mapper *mapper, Text line, Text accessed, UseKind kind) {
  if (text_starts_with(line, "#dbg_") || text_find(line, "(metadata ")) return;
  while (line.length && line.start[0] != ';') {
    char c = line.start[0];
    line = text_between(line.start + 1, text_end(line));
    if (c == '"') text_take(&line, '"');
    if (c != '%') continue;
    Text name = ir_take_name(&line);
    Pointer *pointer = map_get(&aarch64_notes(mapper)->accesses, name);
    if (!pointer || !pointer->order.start) continue;
    VECTOR_PUSH(mapper->function->arena, &pointer->uses,
                name.start == accessed.start ? kind : USE_OTHER);
    pointer->early_uses += !pointer->defined;
  }
}

// The directive's nth index is the new place of the nth use in the list that reading gave.
static void apply_order(Pointer *pointer) {
  uint32_t count = pointer->uses.count, late = count - pointer->early_uses, place = 0;
  uint64_t index, least = UINT64_MAX;
  for (; place < count && text_to_unsigned(text_trim(text_take(&pointer->order, ',')), &index);
       place++) {
    UseKind kind = pointer->uses.items[place < late ? count - 1 - place : place - late];
    if (kind == USE_OTHER || index >= least) continue;
    least = index;
    pointer->is_float = kind == USE_FLOAT;
  }
  pointer->in_doubt |= place < count || pointer->order.length;
  pointer->order = NO_TEXT;
}

// Reading IR puts each use first in its value's list, but reverses those before the definition.
static void note_line(Mapper *mapper, Text line, bool collecting) {
  Arena *arena = mapper->function->arena;
  Notes *notes = aarch64_notes(mapper);
  Map *accesses = &notes->accesses;
  if (text_skip(&line, "uselistorder ")) {
    if (collecting) note_directive(notes, line);
    return;
  }
  Pointer *defined = NULL;
  if (text_skip(&line, "%")) {
    Text result = ir_take_name(&line);
    if (!collecting) defined = map_get(accesses, result);
    text_skip(&line, " = ");
  }
  bool is_float = false;
  Text name = accessed_pointer(line, collecting, &is_float);
  if (!collecting && notes->reordered)
    note_uses(mapper, line, name, is_float ? USE_FLOAT : USE_INTEGER);
  if (defined) defined->defined = true;
  if (!name.start) return;
  Pointer *pointer = map_get(accesses, name);
  if (collecting && !pointer) *map_slot(arena, accesses, name) = NEW(arena, Pointer);
  if (!collecting && pointer && (pointer->defined || !pointer->used)) {
    pointer->used = true;
    pointer->is_float = is_float;
  }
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

static const Pointer *local_pointer(Mapper *mapper, Text name) {
  if (!text_skip(&name, "%ir.")) return NULL;
  if (!aarch64_notes(mapper)->scanned) scan_function(mapper);
  Pointer *found = map_get(&aarch64_notes(mapper)->accesses, ir_take_name(&name));
  if (found && found->order.start) apply_order(found);
  return found;
}

bool ir_points_to_float(Mapper *mapper, Text pointer) {
  if (text_skip(&pointer, "@"))
    return global_is_float(mapper->function->module, ir_take_name(&pointer));
  const Pointer *found = local_pointer(mapper, pointer);
  return found && found->is_float && !found->in_doubt;
}

bool ir_use_order_is_unknown(Mapper *mapper, Text pointer) {
  const Pointer *found = local_pointer(mapper, pointer);
  return found && found->in_doubt;
}

int ir_feature(Mapper *mapper, const char *feature, const char *implied_by) {
  const Function *function = mapper->function;
  int state = -1;
  for (Text list = ir_target_features(function->module, function->source->name); list.length;) {
    Text name = text_take(&list, ',');
    bool on = !text_skip(&name, "-");
    text_skip(&name, "+");
    if (text_is(name, feature) || (on && text_is(name, implied_by))) state = on;
  }
  return state;
}
