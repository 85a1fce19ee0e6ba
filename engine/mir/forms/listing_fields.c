// Turns the heading of a dump into the keys of a MIR document.
#include "mir/forms/listing.h"
#include "mir/stage.h"
#include "mir/words.h"

typedef struct {
  Function *function;
  Buffer properties, liveins, fixed_stack, stack, constants, jump_tables;
  uint32_t fixed_count;
} Heading;

static Text number_after(Text line, const char *mark) {
  Text rest = text_after(line, mark), digits = take_digits(&rest);
  return digits.length ? digits : text_of("0");
}

static void add_properties(Heading *heading, Text line) {
  for (const PropertyName *each = PROPERTY_NAMES; each->key; each++) {
    bool holds = dump_has_property(line, each->in_dump);
    if (holds || each == PROPERTY_NAMES)
      buffer_format(&heading->properties, "%s: %s\n", each->key, holds ? "true" : "false");
  }
}

// "$r0 in %7, $r1"
static void add_liveins(Heading *heading, Text list) {
  while (list.length) {
    Text item = text_trim(text_take(&list, ',')), virtual = text_after(item, " in ");
    buffer_format(&heading->liveins, "  - { reg: '%.*s'", TEXT_ARGS(text_before(item, " in ")));
    if (virtual.length && function_find_register(heading->function, virtual))
      buffer_format(&heading->liveins, ", virtual-reg: '%.*s'", TEXT_ARGS(virtual));
    buffer_add(&heading->liveins, " }\n");
  }
}

// "-1: size=4, align=16, fixed, at location [SP+8]". Fixed objects come first, and operands count
// them from 0.
static void add_frame_object(Heading *heading, Text line) {
  bool fixed = text_starts_with(line, "-");
  Text id = fixed ? text_of(string_format(heading->stack.arena, "%u", heading->fixed_count++))
                  : take_digits(&line);
  if (text_find(line, "dead")) return;
  Buffer *out = fixed ? &heading->fixed_stack : &heading->stack;
  buffer_format(out, "  - { id: %.*s, alignment: %.*s", TEXT_ARGS(id),
                TEXT_ARGS(number_after(line, "align=")));
  if (text_find(line, "variable sized"))
    buffer_add(out, fixed ? "" : ", type: variable-sized");
  else
    buffer_format(out, ", size: %.*s", TEXT_ARGS(number_after(line, "size=")));
  if (text_find(line, " id=2")) buffer_add(out, ", stack-id: scalable-vector");
  Text offset = text_before(text_after(line, "[SP"), "]");
  text_skip(&offset, "+");
  if (fixed && offset.length) buffer_format(out, ", offset: %.*s", TEXT_ARGS(offset));
  buffer_add(out, " }\n");
}

// A dump leaves a constant's type out. Its elements or its alignment tell it.
static void add_constant_type(Text value, uint64_t bytes, Buffer *out) {
  Text elements = value;
  bool splat = text_skip(&elements, "splat ("), array = text_skip(&elements, "[");
  if (splat || array || text_skip(&elements, "<")) {
    Text type = text_before(elements, " ");
    uint64_t count = 0, bits = text_is(type, "float") ? 32 : text_find(type, "l") ? 16 : 64;
    if (text_is(type, "double")) bits = 64;
    text_to_unsigned(text_after(type, "i"), &bits);
    for (; elements.length; count++) take_outside_brackets(&elements, ",");
    if (splat) count = bytes * 8 / MAX(bits, 1);
    buffer_format(out, array ? "[%u x %.*s]" : "<%u x %.*s>", (unsigned)count, TEXT_ARGS(type));
  } else if (find_any(value, ".|0x")) {
    buffer_add(out, bytes == 2 ? "half" : bytes == 4 ? "float" : bytes == 8 ? "double" : "fp128");
  } else {
    buffer_format(out, "i%u", (unsigned)bytes * 8);
  }
}

// "0: <i32 1, i32 2>, align=8"
static void add_constant(Heading *heading, Text line) {
  Text id = take_digits(&line), value = text_before(text_after(line, ": "), ", align=");
  uint64_t bytes = 0;
  text_to_unsigned(number_after(line, ", align="), &bytes);
  Buffer *out = &heading->constants;
  buffer_format(out, "  - { id: %.*s, alignment: %u, value: '", TEXT_ARGS(id), (unsigned)bytes);
  add_constant_type(value, bytes, out);
  buffer_format(out, " %.*s' }\n", TEXT_ARGS(value));
}

// "0: %bb.2 %bb.3"
static void add_jump_table(Heading *heading, Text line) {
  Buffer *out = &heading->jump_tables;
  buffer_format(out, "    - id: %.*s\n      blocks: [", TEXT_ARGS(number_after(line, "")));
  for (const char *separator = " "; (line = text_after(line, "%bb.")).start; separator = ", ")
    buffer_format(out, "%s'%%bb.%.*s'", separator, TEXT_ARGS(number_after(line, "")));
  buffer_add(out, " ]\n");
}

static void add_list(Heading *heading, const char *opening, Buffer *entries) {
  if (entries->length)
    buffer_format(&heading->properties, "%s\n%s", opening, buffer_text(entries).start);
}

void listing_read_fields(Function *function, Text text) {
  Buffer empty = buffer_new(function->arena);
  Heading heading = {function, empty, empty, empty, empty, empty, empty, 0};
  while (text.length) {
    Text line = source_take_line(function->source, &text);
    if (text_starts_with(line, DUMP_START) && !heading.properties.length)
      add_properties(&heading, line);
    else if (text_skip(&line, "Function Live Ins:"))
      add_liveins(&heading, line);
    else if (text_skip(&line, "fi#"))
      add_frame_object(&heading, line);
    else if (text_skip(&line, "cp#"))
      add_constant(&heading, line);
    else if (text_skip(&line, "%jump-table."))
      add_jump_table(&heading, line);
  }
  if (!function->source->is_dump && source_stages(function->source) & STAGE_LEGALIZED)
    buffer_add(&heading.properties, "legalized: true\n");
  add_list(&heading, "liveins:", &heading.liveins);
  add_list(&heading, "fixedStack:", &heading.fixed_stack);
  add_list(&heading, "stack:", &heading.stack);
  add_list(&heading, "constants:", &heading.constants);
  add_list(&heading, "jumpTable:\n  kind: block-address\n  entries:", &heading.jump_tables);
  function->fields = yaml_read_fields(function->arena, buffer_text(&heading.properties));
}
