#include "mir/yaml.h"

static bool is_key_character(char c) { return is_letter(c) || is_digit(c) || c == '_' || c == '-'; }

static size_t indentation_of(Text line) { return (size_t)(text_trim(line).start - line.start); }

YamlFields yaml_read_fields(Arena *arena, Text document) {
  YamlFields fields = {0};
  VECTOR_RESERVE(arena, &fields, 40U);
  size_t margin = SIZE_MAX; // a whole document may be indented
  while (document.length) {
    Text line = text_take(&document, '\n');
    bool nested = line.length > margin && is_blank(line.start[margin]);
    if (!nested) {
      Text content = text_trim(line);
      if (!content.length || content.start[0] == '#' || text_starts_with(line, "---")) continue;
      if (text_starts_with(line, "...")) break;
      if (!fields.count) margin = indentation_of(line);
      if (!fields.count || content.start[0] != '-') {
        Text key = {content.start, 0};
        while (key.length < content.length && is_key_character(key.start[key.length])) key.length++;
        Text rest = text_trim(text_between(text_end(key), text_end(line)));
        if (!key.length || !text_skip(&rest, ":"))
          fail(arena->context, PL_BAD_INPUT, content.start,
               "expected a key such as `name:` or `body:`, or a line indented under one");
        if (text_is(key, "body") && yaml_field(&fields, "body").start)
          fail(arena->context, PL_BAD_INPUT, key.start,
               "this is a second `body:`; put a line of `---` between functions");
        VECTOR_PUSH(arena, &fields, (YamlField){key, {rest.start, 0}});
      }
    }
    Text *value = &VECTOR_LAST(&fields).value;
    *value = text_between(value->start, text_end(line));
  }
  return fields;
}

Text yaml_field(const YamlFields *fields, const char *key) {
  for (uint32_t i = 0; i < fields->count; i++)
    if (text_is(fields->items[i].key, key)) return fields->items[i].value;
  return NO_TEXT;
}

static bool is_quote(char c) { return c == '\'' || c == '"'; }

// From an opening quote to its closing one, or to `end`.
static const char *closing_quote(const char *at, const char *end) {
  char quote = *at++;
  for (; at < end; at++) {
    bool escape = quote == '"' ? *at == '\\' : *at == quote && at + 1 < end && at[1] == quote;
    if (!escape && *at == quote) break;
    if (escape && at + 1 < end) at++;
  }
  return at;
}

static Text scalar_until(Text value, bool in_flow) {
  const char *at = value.start, *end = text_end(value);
  while (at < end && (is_blank(*at) || *at == '\n')) at++;
  if (at < end && is_quote(*at)) return text_between(at + 1, closing_quote(at, end));
  const char *start = at;
  for (; at < end && *at != '\n'; at++)
    if ((*at == '#' && (at == start || is_blank(at[-1]))) ||
        (in_flow && (*at == ',' || *at == '}')))
      break;
  return text_trim(text_between(start, at));
}

Text yaml_scalar(Text value) { return value.start ? scalar_until(value, false) : NO_TEXT; }

static void add_code_point(Buffer *out, uint32_t point) {
  unsigned more = point < 0x80 ? 0 : point < 0x800 ? 1 : 2;
  buffer_add_char(out, (char)((more ? 0xFF80U >> more : 0) | point >> 6 * more));
  while (more--) buffer_add_char(out, (char)(0x80 | (point >> 6 * more & 0x3F)));
}

// Resolves the escape that follows a backslash at the start of `rest`.
static void take_escape(Text *rest, Buffer *out) {
  size_t digits = text_starts_with(*rest, "x") ? 2 : text_starts_with(*rest, "u") ? 4 : 0;
  char number[6] = "0x";
  uint64_t point;
  if (digits >= rest->length) digits = 0;
  memcpy(number + 2, rest->start + 1, digits);
  if (text_to_unsigned((Text){number, 2 + digits}, &point)) {
    add_code_point(out, (uint32_t)point);
  } else {
    buffer_add_char(out, *rest->start);
    digits = 0;
  }
  *rest = (Text){rest->start + 1 + digits, rest->length - 1 - digits};
}

Text yaml_string(Arena *arena, Text value) {
  Text scalar = yaml_scalar(value);
  if (scalar.start == value.start || !is_quote(scalar.start[-1])) return scalar;
  char escape = scalar.start[-1] == '"' ? '\\' : '\'';
  Buffer plain = buffer_new(arena);
  while (scalar.length) {
    buffer_add_text(&plain, text_take(&scalar, escape));
    if (scalar.length) take_escape(&scalar, &plain);
  }
  return buffer_text(&plain);
}

void yaml_add_string(Buffer *out, Text string) {
  bool plain = string.length && (is_letter(*string.start) || *string.start == '_');
  for (size_t i = 0; i < string.length; i++) plain &= is_key_character(string.start[i]);
  if (!plain) buffer_add_char(out, '"');
  for (size_t i = 0; i < string.length; i++) {
    char c = string.start[i];
    if (c == '"' || c == '\\' || (unsigned char)c < ' ')
      buffer_format(out, "\\x%02X", c);
    else
      buffer_add_char(out, c);
  }
  if (!plain) buffer_add_char(out, '"');
}

static Text take_flow_entry(Text *sequence) {
  text_take(sequence, '{');
  return sequence->length ? text_take(sequence, '}') : NO_TEXT;
}

Text yaml_take_entry(Text *sequence) {
  const char *at = sequence->start, *end = text_end(*sequence);
  while (at < end && (is_blank(*at) || *at == '\n' || *at == '#')) {
    const char *line_end = *at == '#' ? memchr(at, '\n', (size_t)(end - at)) : at + 1;
    at = line_end ? line_end : end;
  }
  if (at == end) return NO_TEXT;
  if (*at != '-') return take_flow_entry(sequence);
  // The entry goes on until a line starts with the next dash.
  Text rest = text_between(at + 1, end);
  const char *entry_end = text_end(text_take(&rest, '\n'));
  while (rest.length) {
    const char *first = rest.start;
    while (first < end && is_blank(*first)) first++;
    if (first < end && *first == '-') break;
    entry_end = text_end(text_take(&rest, '\n'));
  }
  *sequence = rest;
  return text_between(at + 1, entry_end);
}

Text yaml_entry_value(Text entry, const char *key) {
  const char *at = entry.start, *end = text_end(entry);
  while (at < end) {
    if (is_quote(*at)) at = closing_quote(at, end);
    const char *word = at;
    while (at < end && is_key_character(*at)) at++;
    if (at == end) break;
    if (*at == ':' && text_is(text_between(word, at), key))
      return scalar_until(text_between(at + 1, end), true);
    at++;
  }
  return NO_TEXT;
}
