// Small ways of taking apart the lines of MIR, IR and logs.
#pragma once

#include "base/text.h"

// Removes the first line, and returns it trimmed.
static inline Text take_line(Text *text) { return text_trim(text_take(text, '\n')); }

static inline bool ends_with(Text text, char last) {
  return text.length && text.start[text.length - 1] == last;
}

static inline bool is_uppercase(char c) { return c >= 'A' && c <= 'Z'; }

Text take_digits(Text *text);

// What follows the first `mark`, or NO_TEXT.
Text text_after(Text text, const char *mark);

// What precedes the first `mark`, or all of the text.
Text text_before(Text text, const char *mark);

// In these, `marks` is a list such as "define |declare ".
bool starts_with_any(Text text, const char *marks);
// The earliest place where one occurs, or NULL.
const char *find_any(Text text, const char *marks);

// Removes and returns all before the first of `stops` that is outside quotes and brackets. The
// stop goes too.
Text take_outside_brackets(Text *text, const char *stops);

// The line up to a `;` outside quotes, trimmed.
Text without_comment(Text line);
