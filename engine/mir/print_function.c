// A YAML document is copied through with the changes patched in. print_listing.c does the other
// forms.
#include "mir/print.h"

typedef struct {
  const Function *function;
  Buffer *out;
  const char *copied; // how far the source has been dealt with
  Text margin;        // what a block's label is indented by
} Printer;

static void copy_to(Printer *printer, const char *position) {
  if (position <= printer->copied) return;
  buffer_add_text(printer->out, text_between(printer->copied, position));
  printer->copied = position;
}

// Copies up to `text` and passes over it, for the caller to print what takes its place.
static void replace(Printer *printer, Text text) {
  copy_to(printer, text.start);
  printer->copied = text_end(text);
}

static const char *end_of_line(const Printer *printer, const char *at) {
  Text rest = text_between(at, text_end(printer->function->source->text));
  return text_end(text_take(&rest, '\n'));
}

// The blanks before `at`, which is not at the very start of the source.
static Text margin_before(const char *at) {
  const char *start = at;
  while (is_blank(start[-1])) start--;
  return text_between(start, at);
}

static void start_line(Printer *printer, const char *indentation) {
  copy_to(printer, end_of_line(printer, printer->copied));
  buffer_add_char(printer->out, '\n');
  buffer_add_text(printer->out, printer->margin);
  buffer_add(printer->out, indentation);
}

void print_successors(const Block *block, Buffer *out) {
  buffer_add(out, "successors:");
  for (uint32_t i = 0; i < block->successors.count; i++) {
    const Edge *edge = block->successors.items[i];
    buffer_format(out, "%s %%bb.%u(0x%08x)", i ? "," : "", edge->to->number, edge->probability);
  }
}

static void write_header(Printer *printer, const Block *block) {
  copy_to(printer, end_of_line(printer, printer->copied));
  if (block->previous) buffer_add_char(printer->out, '\n');
  start_line(printer, "");
  buffer_add_text(printer->out, block->label);
  start_line(printer, "  ");
  print_successors(block, printer->out);
}

static void patch_header(Printer *printer, const Block *block) {
  if (block->successors_changed) {
    if (block->successors_text.start) {
      replace(printer, block->successors_text);
    } else {
      copy_to(printer, text_end(block->label));
      start_line(printer, "  ");
    }
    print_successors(block, printer->out);
  }
  copy_to(printer, block->header_end);
}

// An erased instruction takes its line with it, unless it shares the line with a bundle's brace.
static void drop(Printer *printer, const Instruction *instruction) {
  Text margin = margin_before(instruction->text.start);
  const char *end = text_end(instruction->text);
  bool alone = margin.start[-1] == '\n' && end == end_of_line(printer, end);
  replace(printer, alone ? text_between(margin.start - 1, end) : instruction->text);
}

static void print_block(Printer *printer, const Block *block) {
  if (block->added)
    write_header(printer, block);
  else
    patch_header(printer, block);
  for (const Instruction *instruction = block->first; instruction;
       instruction = instruction->next) {
    bool in_source = !instruction->added;
    if (instruction->presence != PRESENT) {
      if (in_source) drop(printer, instruction);
      continue;
    }
    if (in_source)
      replace(printer, instruction->text);
    else
      start_line(printer, "  ");
    print_instruction(instruction, printer->out);
  }
}

static void print_body(Printer *printer) {
  FOR_EACH_BLOCK (block, printer->function) print_block(printer, block);
}

// Added registers need no entry: their definitions give their classes.
static void patch_register_list(Printer *printer) {
  const Function *function = printer->function;
  for (uint32_t i = 0; i < function->registers.count; i++) {
    const Register *reg = function->registers.items[i];
    if (!reg->listed_class.start) break;
    if (!reg->class) continue;
    replace(printer, reg->listed_class);
    buffer_add_text(printer->out, reg->class->name);
  }
}

static void patch_document(Printer *printer) {
  const Function *function = printer->function;
  const char *property = function->property;
  const char *registers = yaml_field(&function->fields, "registers").start;
  const char *body = yaml_field(&function->fields, "body").start;
  for (uint32_t i = 0; i < function->fields.count; i++) {
    YamlField field = function->fields.items[i];
    if (property && text_is(field.key, property)) {
      replace(printer, yaml_scalar(field.value));
      buffer_add(printer->out, "true");
    } else if (field.value.start == registers) {
      patch_register_list(printer);
    } else if (field.value.start == body && function->entry) {
      copy_to(printer, field.key.start);
      if (property && !yaml_field(&function->fields, property).start)
        buffer_format(printer->out, "%s: true\n%.*s", property,
                      TEXT_ARGS(margin_before(field.key.start)));
      printer->margin = margin_before(function->entry->label.start);
      print_body(printer);
    }
  }
  Text document = function->source->text;
  copy_to(printer, text_end(document));
  if (document.start[document.length - 1] != '\n') buffer_add_char(printer->out, '\n');
}

void print_function(const Function *function, Buffer *out) {
  if (function->source->form != FORM_YAML) {
    print_listing(function, out);
    return;
  }
  Printer printer = {function, out, function->source->text.start, text_of("  ")};
  buffer_reserve(out, function->source->text.length + function->source->text.length / 4);
  patch_document(&printer);
}
