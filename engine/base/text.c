#include "base/text.h"

int text_compare(Text a, Text b) {
  size_t shared = a.length < b.length ? a.length : b.length;
  int order = shared ? memcmp(a.start, b.start, shared) : 0;
  return order ? order : (a.length > b.length) - (a.length < b.length);
}

const char *text_find(Text text, const char *needle) {
  size_t length = strlen(needle);
  if (!length) return text.start;
  while (text.length >= length) {
    const char *first = memchr(text.start, needle[0], text.length - length + 1);
    if (!first || !memcmp(first, needle, length)) return first;
    text = text_between(first + 1, text_end(text));
  }
  return NULL;
}

bool text_has_word(Text text, const char *word) {
  while (text.length)
    if (text_is(text_take(&text, ' '), word)) return true;
  return false;
}

static unsigned digit_value(char c) {
  if (is_digit(c)) return (unsigned)(c - '0');
  return is_letter(c) ? (unsigned)((c | 0x20) - 'a' + 10) : UINT32_MAX;
}

bool text_to_unsigned(Text text, uint64_t *value) {
  unsigned base = text_skip(&text, "0x") ? 16 : 10;
  uint64_t sum = 0;
  for (size_t i = 0; i < text.length; i++) {
    unsigned digit = digit_value(text.start[i]);
    if (digit >= base) return false;
    bool may_overflow = sum >> 59;
    if (may_overflow && sum > (UINT64_MAX - digit) / base) return false;
    sum = sum * base + digit;
  }
  *value = sum;
  return text.length > 0;
}

bool text_to_signed(Text text, int64_t *value) {
  bool negative = text_skip(&text, "-");
  uint64_t magnitude;
  if (!text_to_unsigned(text, &magnitude)) return false;
  *value = (int64_t)(negative ? 0 - magnitude : magnitude);
  return true;
}
