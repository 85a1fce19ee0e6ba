// Finds dumps, with the banners that logs put above them, or else bare bodies.
#include "mir/forms/forms.h"
#include "mir/forms/listing.h"
#include "mir/stage.h"
#include "mir/words.h"

static Text without_slot(Text line) {
  Text rest = line;
  if (!take_digits(&rest).length || !text_skip(&rest, "B")) return line;
  return !rest.length || is_blank(*rest.start) ? text_trim(rest) : line;
}

static char take_diff_mark(Text *line) {
  if (!line->length || (*line->start != '+' && *line->start != '-')) return 0;
  char mark = *line->start;
  *line = text_trim((Text){line->start + 1, line->length - 1});
  return mark;
}

Text source_take_line(const FunctionSource *source, Text *rest) {
  Text line = take_line(rest);
  if (source->form == FORM_YAML) return line;
  if (source->is_diff && take_diff_mark(&line) == (source->before ? '+' : '-')) line.length = 0;
  line = without_slot(line);
  text_skip(&line, "* "); // how older releases mark a bundle's members
  return line;
}

static Text banner_of(Text line) {
  if (!text_skip(&line, "# ")) text_skip(&line, "; ");
  return text_skip(&line, "*** IR Dump ") ? line : NO_TEXT;
}

// A name may hold colons, once Compiler Explorer has demangled it.
static Text name_in_header(Text line) {
  text_skip(&line, DUMP_START);
  for (size_t length = line.length; length--;)
    if (line.start[length] == ':') return (Text){line.start, length};
  return line;
}

// Takes the rest of the dump whose first line is `first`. A diff gives one source for each side.
static void take_dump(Module *module, FunctionSource dump, Text first, Text *rest) {
  dump.text = first;
  char first_mark = take_diff_mark(&first);
  dump.name = name_in_header(first);
  dump.is_diff = first_mark;
  dump.cut_off = true;
  while (rest->length && dump.cut_off) {
    Text ahead = *rest, line = take_line(&ahead);
    const char *end = text_end(line);
    char mark = take_diff_mark(&line);
    if (line.length && strchr("#*;`~", *line.start)) {
      bool restarts = text_starts_with(line, DUMP_START) && (first_mark != '-' || mark != '+');
      if (restarts || banner_of(line).start || is_fence(line)) break;
      dump.cut_off = !text_starts_with(line, DUMP_END);
    }
    dump.is_diff |= mark != 0;
    if (line.length) dump.text = text_between(dump.text.start, end);
    *rest = ahead;
  }
  if (dump.is_diff) {
    dump.before = true;
    VECTOR_PUSH(module->arena, &module->functions, dump);
    dump.before = false;
  }
  VECTOR_PUSH(module->arena, &module->functions, dump);
}

// -print-changed says that a pass left the function alone, so the dump before stands for its
// result.
static void repeat_dump(Module *module, Text banner, Text name) {
  if (!module->functions.count) return;
  FunctionSource again = VECTOR_LAST(&module->functions);
  if (!text_equal(again.name, name) || again.before) return;
  again.banner = banner;
  VECTOR_PUSH(module->arena, &module->functions, again);
}

static void find_dumps(Module *module) {
  const FunctionSource plain = {.form = FORM_LISTING, .is_dump = true};
  FunctionSource next = plain;
  for (Text rest = module->text; rest.length;) {
    Text line = take_line(&rest), content = line, banner = banner_of(line);
    take_diff_mark(&content);
    if (banner.start) {
      next.before = text_starts_with(banner, "Before");
      next.banner = text_before(banner, " on ");
      Text subject = text_after(banner, " on "), name = text_before(subject, " omitted because");
      if (name.length < subject.length) repeat_dump(module, next.banner, name);
    } else if (text_starts_with(content, DUMP_START)) {
      take_dump(module, next, line, &rest);
      next = plain;
    }
  }
}

static bool is_label(Text line) {
  return text_skip(&line, "bb.") && take_digits(&line).length &&
         ends_with(without_comment(line), ':');
}

// Passes over flags such as nsw and returns what follows the opcode, or NO_TEXT if there is none.
static Text after_opcode(Text line) {
  while (line.length && is_lowercase(*line.start)) text_take(&line, ' ');
  if (!line.length || !is_uppercase(*line.start)) return NO_TEXT;
  Text opcode = text_take(&line, ' ');
  bool is_word = opcode.length > 1; // such as "Thanks"
  for (size_t i = 1; i < opcode.length; i++) {
    char c = opcode.start[i];
    if (!is_letter(c) && !is_digit(c) && c != '_' && c != ';') return NO_TEXT;
    is_word &= is_lowercase(c);
  }
  return is_word ? NO_TEXT : line;
}

// IR assigns to %names too, but its opcodes are in lower case.
static bool is_assignment(Text line) {
  return starts_with_any(line, "%|$|dead |undef |renamable |early-clobber ") &&
         !text_starts_with(line, "$ ") && after_opcode(text_after(line, " = ")).start;
}

// Generous, since a mistyped last line must get an error rather than pass for prose.
static bool continues_body(Text line, bool adjacent) {
  if (is_assignment(line) || starts_with_any(line, "%|bb.|successors:|liveins:|}") ||
      (text_starts_with(line, "$") && is_letter(line.start[1])))
    return true;
  Text operands = after_opcode(line);
  if (!operands.start) return false;
  if (!operands.length) return adjacent || text_find(line, "_");
  return strchr("%$@&<;", *operands.start) || (adjacent && is_digit(*operands.start)) ||
         starts_with_any(operands, "implicit|killed|renamable|target-|intr");
}

// Removes and returns the body that `rest` starts with. It ends at its last line of MIR, so that
// prose may follow, while anything amiss inside it is left for the reader to report.
static Text take_body(Text *rest) {
  Text body = without_slot(take_line(rest)), first_label = is_label(body) ? body : NO_TEXT;
  bool after_prose = false, adjacent = true;
  for (Text ahead = *rest; ahead.length;) {
    bool indented = is_blank(*ahead.start);
    Text line = without_slot(take_line(&ahead));
    if (is_fence(line) || text_starts_with(line, DUMP_END)) break;
    if (after_prose && line.length && text_equal(line, first_label)) break;
    if (!line.length || strchr(";#", *line.start) || starts_with_any(line, "...|---")) {
      adjacent = false;
    } else if (continues_body(line, adjacent) || (adjacent && indented)) {
      body = text_between(body.start, text_end(line));
      *rest = ahead;
      adjacent = true;
    } else {
      after_prose = true, adjacent = false;
    }
  }
  return body;
}

// Bodies at different stages are taken for one function, before and after a pass.
static void add_body(Module *module, Text text) {
  FunctionSource body = {.form = FORM_LISTING, .name = text_of("body"), .text = text};
  if (module->functions.count) {
    const FunctionSource *last = &VECTOR_LAST(&module->functions);
    body.name = source_stages(last) != source_stages(&body)
                    ? last->name
                    : text_of(string_format(module->arena, "body%u", module->functions.count + 1));
  }
  VECTOR_PUSH(module->arena, &module->functions, body);
}

// Beside a body with labels, one without is only an excerpt.
static void find_bodies(Module *module, bool labelled) {
  for (Text rest = module->text; rest.length;) {
    Text ahead = rest, line = without_slot(take_line(&ahead));
    if (!is_label(line) && !is_assignment(line) && !text_starts_with(line, "liveins: $")) {
      rest = ahead;
      continue;
    }
    Text body = take_body(&rest);
    if (!labelled || is_label(line) || text_find(body, " bb.") || text_find(body, "\nbb."))
      add_body(module, body);
  }
}

bool forms_find_listings(Module *module) {
  find_dumps(module);
  if (!module->functions.count) find_bodies(module, true);
  if (!module->functions.count) find_bodies(module, false);
  return module->functions.count;
}
