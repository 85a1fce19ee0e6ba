// A borrowed slice of characters, and ways to take one apart.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
  const char *start; // NULL for a text that is absent rather than empty
  size_t length;
} Text;

#define NO_TEXT ((Text){NULL, 0})
// The two arguments of printf's "%.*s".
#define TEXT_ARGS(text) (int)(text).length, (text).start ? (text).start : ""

static inline Text text_of(const char *string) { return (Text){string, strlen(string)}; }
static inline Text text_between(const char *start, const char *end) {
  return (Text){start, (size_t)(end - start)};
}
static inline const char *text_end(Text text) {
  return text.start ? text.start + text.length : NULL;
}

static inline bool text_equal(Text a, Text b) {
  return a.length == b.length && (!a.length || !memcmp(a.start, b.start, a.length));
}
static inline bool text_is(Text text, const char *string) {
  return text_equal(text, text_of(string));
}
static inline bool text_starts_with(Text text, const char *prefix) {
  size_t length = strlen(prefix);
  return text.length >= length && !memcmp(text.start, prefix, length);
}

// Removes `prefix` if the text starts with it.
static inline bool text_skip(Text *text, const char *prefix) {
  if (!text_starts_with(*text, prefix)) return false;
  *text = text_between(text->start + strlen(prefix), text_end(*text));
  return true;
}

// Removes and returns all before the first `separator`, which goes too; or else the whole text.
static inline Text text_take(Text *text, char separator) {
  if (!text->length) return *text;
  const char *end = text_end(*text), *found = memchr(text->start, separator, text->length);
  Text taken = text_between(text->start, found ? found : end);
  *text = text_between(found ? found + 1 : end, end);
  return taken;
}

static inline bool is_blank(char c) { return c == ' ' || c == '\t'; }
static inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
static inline bool is_lowercase(char c) { return c >= 'a' && c <= 'z'; }
static inline bool is_letter(char c) { return is_lowercase((char)(c | 0x20)); }

static inline Text text_trim(Text text) {
  while (text.length && is_blank(text.start[0])) text.start++, text.length--;
  while (text.length && is_blank(text.start[text.length - 1])) text.length--;
  return text;
}

// Orders as memcmp does, with a prefix first.
int text_compare(Text a, Text b);

// Where `needle` first occurs, or NULL.
const char *text_find(Text text, const char *needle);

// Whether `word` is one of the text's space-separated words.
bool text_has_word(Text text, const char *word);

// Reads all of the text as a decimal or 0x number. False if it is none, or needs over 64 bits.
bool text_to_unsigned(Text text, uint64_t *value);

// Like text_to_unsigned, with an optional minus sign. The value wraps to 64 bits.
bool text_to_signed(Text text, int64_t *value);
