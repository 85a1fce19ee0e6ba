#include "mir/extract.h"

#include "mir/forms/listing.h"
#include "mir/words.h"

static bool is_default(Text key, Text value) {
  // Where these are left out, they are worked out from the body.
  if (starts_with_any(key, "name|isSSA|noPhis|legalized")) return false;
  return text_is(value, "false") || text_is(value, "[]") || text_is(value, "{}") ||
         text_is(value, "''") || text_is(value, "0");
}

// An entry such as `- { id: 0, class: _, preferred-register: '', flags: [  ] }`.
static void add_entry(Text line, Buffer *out) {
  for (const char *found; (found = find_any(line, ", preferred-register: ''|, flags: [  ]"));) {
    buffer_add_text(out, text_between(line.start, found));
    line = text_after(text_between(found, text_end(line)), found[2] == 'p' ? "''" : "]");
  }
  buffer_add_text(out, line);
}

// Comments go, and keys that only restate their defaults.
static void extract_document(Text document, Buffer *out) {
  buffer_add(out, "---\n");
  bool in_frame_info = false;
  while (document.length && !text_starts_with(document, "...")) {
    Text line = text_take(&document, '\n'), content = text_trim(line);
    if (!content.length || strchr("#;", *content.start) || text_starts_with(line, "---")) continue;
    Text value = line, key = text_take(&value, ':');
    if (is_lowercase(*line.start)) in_frame_info = text_is(key, "frameInfo");
    if ((is_lowercase(*line.start) || in_frame_info) && is_default(key, text_trim(value))) continue;
    if (*content.start == '-')
      add_entry(line, out);
    else
      buffer_add_text(out, line);
    buffer_add_char(out, '\n');
  }
}

static void extract_listing(const FunctionSource *source, Buffer *out) {
  bool in_heading = source->is_dump;
  for (Text rest = source->text; rest.length;) {
    Text line = source_take_line(source, &rest);
    in_heading &= !text_starts_with(line, "bb.");
    // Without a heading, the comments on predecessors are what shows that this was a dump.
    if (source->is_dump && !in_heading && !ends_with(line, '{') && !text_starts_with(line, "#"))
      line = without_comment(line);
    if (!line.length) continue;
    bool indented = !in_heading && !starts_with_any(line, "bb.|#");
    buffer_format(out, "%s%.*s\n", indented ? "  " : "", TEXT_ARGS(line));
  }
}

void extract_function(Module *module, const FunctionSource *source, Buffer *out) {
  if (module->target) buffer_format(out, "# -mtriple=%s\n", module->target);
  if (source->form == FORM_RECORDING) {
    buffer_format(out, "%.*s\n", TEXT_ARGS(source->text));
  } else if (source->form == FORM_LISTING) {
    extract_listing(source, out);
  } else {
    Buffer document = buffer_new(out->arena);
    extract_document(source->text, &document);
    if (module->ir.start) extract_ir(module, source->name, buffer_text(&document), out);
    buffer_add_text(out, buffer_text(&document));
  }
}
