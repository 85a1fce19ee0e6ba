#include "mir/module.h"

#include "base/buffer.h"
#include "base/limits.h"
#include "mir/yaml.h"

// Removes and returns the text up to the next document, which after a `...` needs no `---`.
static Text take_document(Text *text) {
  Text rest = *text;
  text_take(&rest, '\n');
  for (bool ended = false; rest.length; text_take(&rest, '\n')) {
    if (text_starts_with(rest, "---") || (ended && text_starts_with(rest, "name:"))) break;
    ended |= text_starts_with(rest, "...");
  }
  Text document = text_between(text->start, rest.start);
  *text = rest;
  return document;
}

static Text document_name(Arena *arena, Text document) {
  while (document.length) {
    Text line = text_trim(text_take(&document, '\n'));
    if (text_skip(&line, "name:")) return yaml_string(arena, line);
  }
  return NO_TEXT;
}

static void find_documents(Module *module) {
  for (Text rest = module->text; rest.length;) {
    Text document = take_document(&rest), opening = document;
    if (text_skip(&opening, "---") && text_starts_with(text_trim(opening), "|")) {
      text_take(&opening, '\n');
      module->ir = opening;
      continue;
    }
    Text name = document_name(module->arena, document);
    if (!name.start) continue;
    if (!module->functions.count)
      module->preamble = text_between(module->text.start, document.start);
    VECTOR_PUSH(module->arena, &module->functions, (FunctionSource){FORM_YAML, name, document});
  }
}

static void find_recorded_functions(Module *module) {
  for (Text rest = module->text; rest.length;) {
    Text line = text_trim(text_take(&rest, '\n'));
    if (!line.length) continue;
    const char *key = text_find(line, "\"function\"");
    Text name = text_between(key ? key : text_end(line), text_end(line));
    text_take(&name, ':');
    VECTOR_PUSH(module->arena, &module->functions,
                (FunctionSource){FORM_RECORDING, yaml_string(module->arena, name), line});
  }
}

static const char *target_of_triple(Arena *arena, Text triple) {
  static const char *const FAMILIES[][2] = {{"aarch64", "aarch64"}, {"arm64", "aarch64"},
                                            {"riscv", "riscv"},     {"x86", "x86"},
                                            {"i386", "x86"},        {"i686", "x86"}};
  for (unsigned i = 0; i < COUNT_OF(FAMILIES); i++)
    if (text_starts_with(triple, FAMILIES[i][0])) return FAMILIES[i][1];
  Text architecture = {triple.start, strspn(triple.start, "abcdefghijklmnopqrstuvwxyz0123456789_")};
  return architecture.length ? string_from_text(arena, architecture) : NULL;
}

static const char *find_target(const Module *module) {
  static const char *const MARKS[] = {"target triple = \"", "-mtriple=", "-mtriple "};
  for (unsigned i = 0; i < COUNT_OF(MARKS); i++) {
    const char *mark = text_find(module->preamble, MARKS[i]);
    if (mark)
      return target_of_triple(module->arena,
                              text_between(mark + strlen(MARKS[i]), text_end(module->preamble)));
  }
  return NULL;
}

void module_open(Module *module, Arena *arena, Text text) {
  if (text.length > (size_t)LIMIT_INPUT_MEGABYTES << 20)
    fail(arena->context, PL_LIMIT, NULL, "the input is over the limit of %d MB",
         LIMIT_INPUT_MEGABYTES);
  module->arena = arena;
  module->text = text;
  if (text_starts_with(text, "{"))
    find_recorded_functions(module);
  else if (text_starts_with(text, "bb."))
    VECTOR_PUSH(arena, &module->functions, (FunctionSource){FORM_LISTING, text_of("body"), text});
  else
    find_documents(module);
  if (!module->functions.count)
    fail(arena->context, PL_BAD_INPUT, text.start, "there is no machine function here");
  module->target = find_target(module);
}

void module_locate(const Module *module, const char *at, pl_error *error) {
  uintptr_t offset = (uintptr_t)at - (uintptr_t)module->text.start;
  if (!at || offset > module->text.length) return;
  error->line = error->column = 1;
  for (const char *c = module->text.start; c < at; c++) {
    bool continues_character = (*c & 0xC0) == 0x80;
    error->line += *c == '\n';
    error->column = *c == '\n' ? 1 : error->column + !continues_character;
  }
}
