// Finds MIR documents and spill recordings, alone or among prose.
#include "mir/forms/forms.h"
#include "mir/forms/rewrite.h"
#include "mir/words.h"
#include "mir/yaml.h"

// The next line that is neither empty nor a comment, with its indentation.
static Text first_content(Text text) {
  while (text.length) {
    Text line = text_take(&text, '\n'), content = text_trim(line);
    if (content.length && content.start[0] != '#') return line;
  }
  return NO_TEXT;
}

// The `|` may be on a line of its own.
static bool opens_ir(Text line, Text following) {
  if (!text_skip(&line, "---")) return false;
  line = text_trim(line);
  return text_starts_with(line.length ? line : text_trim(first_content(following)), "|");
}

// `line` is trimmed. A `---` may also be a rule in Markdown, and `name:` a word in prose.
static bool opens_document(Text line, Text following) {
  if (opens_ir(line, following)) return true;
  bool marked = text_is(line, "---");
  if (!marked && !text_starts_with(line, "name:")) return false;
  return starts_with_any(text_trim(first_content(following)),
                         marked ? "name:"
                                : "alignment:|legalized:|regBankSelected:|selected:|tracksReg|"
                                  "isSSA:|noPhis:|exposes|registers:|liveins:|frameInfo:|stack:|"
                                  "fixedStack:|machineFunctionInfo:|body:");
}

// Drops all but documents and comments, and moves the documents to the left margin.
static void isolate_documents(Module *module) {
  Rewrite rewrite = rewrite_begin(module);
  Text rest = module->text;
  const char *prose = rest.start; // NULL inside a document
  size_t margin = 0;
  bool found = false;
  while (rest.length) {
    const char *start = rest.start;
    Text line = take_line(&rest);
    size_t indentation = (size_t)(line.start - start);
    if (prose) {
      if (!line.length || !strchr("-n", *line.start) || !opens_document(line, rest)) continue;
      rewrite_replace(&rewrite, text_between(prose, line.start), *line.start == '-' ? "" : "---\n");
      prose = NULL, margin = indentation, found = true;
    } else if (is_fence(line) || (indentation <= margin && text_is(line, "..."))) {
      rewrite_replace(&rewrite, text_between(start, rest.start), "...\n");
      prose = rest.start;
    } else {
      rewrite_replace(&rewrite, (Text){start, MIN(indentation, margin)}, "");
    }
  }
  if (!found) return;
  if (prose) rewrite_replace(&rewrite, text_between(prose, text_end(module->text)), "");
  rewrite_finish(&rewrite, module);
}

// Removes and returns the text up to the next document, which after the IR or a `...` needs no
// `---`. Prose after the `...` is passed over.
static Text take_document(Text *text) {
  const char *start = text->start, *end = NULL;
  Text first_line = text_take(text, '\n');
  bool is_ir = opens_ir(first_line, *text);
  for (bool ended = false; text->length; text_take(text, '\n')) {
    char first = *text->start;
    if (first == ' ' && !ended) continue;
    if (text_starts_with(*text, "---") || ((ended || is_ir) && text_starts_with(*text, "name:")))
      break;
    if (text_starts_with(*text, "...")) {
      ended = true;
    } else if (ended && !end) {
      Text ahead = *text, line = take_line(&ahead);
      if (line.length && *line.start != '#') end = text->start;
    }
  }
  return text_between(start, end ? end : text->start);
}

static Text document_name(Arena *arena, Text document) {
  while (document.length) {
    Text line = take_line(&document);
    if (text_skip(&line, "name:")) return yaml_string(arena, line);
  }
  return NO_TEXT;
}

static void split_documents(Module *module) {
  const char *nameless = NULL;
  for (Text rest = module->text; rest.length;) {
    Text document = take_document(&rest), content = document;
    Text first_line = text_take(&content, '\n');
    if (opens_ir(first_line, content)) {
      if (!module->ir.start) module->ir = content;
      continue;
    }
    Text name = document_name(module->arena, document);
    if (!name.start) {
      if (!nameless) nameless = text_find(document, "\nbody:");
      // An empty document may be all that separates two functions, so it stays with the first.
      Text *last = module->functions.count ? &VECTOR_LAST(&module->functions).text : NULL;
      if (last && text_end(*last) == document.start) last->length += document.length;
      continue;
    }
    if (!module->functions.count)
      module->preamble = text_between(module->text.start, document.start);
    VECTOR_PUSH(module->arena, &module->functions,
                (FunctionSource){.form = FORM_YAML, .name = name, .text = document});
  }
  if (nameless && module->functions.count)
    fail(module->arena->context, PL_BAD_INPUT, nameless + 1, "this function has no `name:`");
}

bool forms_find_documents(Module *module) {
  if (!starts_with_any(first_content(module->text), "---|...|name:")) isolate_documents(module);
  if (starts_with_any(first_content(module->text), "---|...|name:")) split_documents(module);
  return module->functions.count;
}

// A function's JSON may be spread over lines, so it ends only where the next begins.
bool forms_find_recordings(Module *module) {
  enum { PROSE_SEARCHED = 4096 };
  Text rest = module->text;
  if (!text_starts_with(text_trim(first_content(rest)), "{") &&
      !text_find((Text){rest.start, MIN(rest.length, PROSE_SEARCHED)}, "\"passlens-spill\""))
    return false;
  size_t margin = SIZE_MAX;
  for (bool inside = false; rest.length;) {
    const char *start = rest.start;
    Text line = take_line(&rest);
    if (text_starts_with(line, "{") && (size_t)(line.start - start) <= margin) {
      margin = (size_t)(line.start - start);
      inside = true;
      VECTOR_PUSH(module->arena, &module->functions,
                  (FunctionSource){.form = FORM_RECORDING, .text = line});
    } else if (is_fence(line)) {
      inside = false;
    } else if (inside && line.length) {
      Text *text = &VECTOR_LAST(&module->functions).text;
      *text = text_between(text->start, text_end(line));
    }
  }
  for (uint32_t i = 0; i < module->functions.count; i++) {
    FunctionSource *source = &module->functions.items[i];
    Text name = text_after(text_after(source->text, "\"function\""), ":");
    source->name = name.start ? yaml_string(module->arena, name) : text_of("");
  }
  return module->functions.count;
}
