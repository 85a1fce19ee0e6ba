#include "mir/words.h"

Text take_digits(Text *text) {
  Text digits = {text->start, 0};
  while (digits.length < text->length && is_digit(digits.start[digits.length])) digits.length++;
  if (digits.length) *text = text_between(text_end(digits), text_end(*text));
  return digits;
}

Text text_after(Text text, const char *mark) {
  const char *found = text_find(text, mark);
  return found ? text_between(found + strlen(mark), text_end(text)) : NO_TEXT;
}

Text text_before(Text text, const char *mark) {
  const char *found = text_find(text, mark);
  return found ? text_between(text.start, found) : text;
}

bool starts_with_any(Text text, const char *marks) {
  for (Text rest = text_of(marks); rest.length;) {
    Text mark = text_take(&rest, '|');
    if (text.length >= mark.length && text_equal((Text){text.start, mark.length}, mark))
      return true;
  }
  return false;
}

const char *find_any(Text text, const char *marks) {
  const char *earliest = NULL;
  for (Text rest = text_of(marks); rest.length;) {
    Text mark = text_take(&rest, '|');
    char needle[64] = {0};
    memcpy(needle, mark.start, mark.length < sizeof needle ? mark.length : sizeof needle - 1);
    const char *found = text_find(text, needle);
    if (found && (!earliest || found < earliest)) earliest = found;
  }
  return earliest;
}

Text take_outside_brackets(Text *text, const char *stops) {
  Text taken = {text->start, 0};
  bool quoted = false;
  for (size_t depth = 0; taken.length < text->length; taken.length++) {
    char c = taken.start[taken.length];
    if (c == '"') quoted = !quoted;
    if (quoted) continue;
    if (!depth && strchr(stops, c)) break;
    if (c == '(' || c == '[' || c == '<' || c == '{') depth++;
    if (depth && (c == ')' || c == ']' || c == '>' || c == '}')) depth--;
  }
  if (text->length)
    *text = text_between(text_end(taken) + (taken.length < text->length), text_end(*text));
  return taken;
}

Text without_comment(Text line) {
  bool quoted = false;
  for (size_t i = 0; i < line.length; i++) {
    if (line.start[i] == '"') quoted = !quoted;
    if (line.start[i] == ';' && !quoted) line.length = i;
  }
  return text_trim(line);
}
