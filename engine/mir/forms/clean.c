// What is removed: byte-order marks, zero-width spaces, carriage returns, a terminal's escapes and
// mail's quoting. Tabs and no-break spaces become spaces.
#include "mir/forms/forms.h"
#include "mir/forms/rewrite.h"
#include "mir/words.h"

// llc writes none of these, so its files are passed after a few quick searches.
static bool needs_cleaning(Text text) {
  static const char *const SIGNS[] = {"\r", "\t", "\033", "\xC2\xA0", "\xE2\x80", BYTE_ORDER_MARK};
  for (unsigned i = 0; i < COUNT_OF(SIGNS); i++)
    if (text_find(text, SIGNS[i])) return true;
  if (text_starts_with(text, "---") || text_starts_with(text, "{")) return false;
  while (text.length)
    if (text_starts_with(take_line(&text), ">")) return true;
  return false;
}

// An escape is ESC, `[` or `(`, parameters and a final letter.
static const char *end_of_escape(const char *at) {
  at++;
  if (*at != '[' && *at != '(') return at;
  for (at++; *at >= ' ' && *at < '@';) at++;
  return at + is_letter(*at);
}

// Removes from `rest` what it starts with, if that needs replacing, and returns the replacement.
static const char *take_noise(Text *rest, bool in_margin) {
  if (*rest->start == '\033') {
    *rest = text_between(end_of_escape(rest->start), text_end(*rest));
    return "";
  }
  if (text_skip(rest, "\r")) return *rest->start == '\n' ? "" : "\n";
  // However wide a tab was, it indented by more than the spaces beside it.
  if (text_skip(rest, "\t")) return in_margin ? "        " : " ";
  if (text_skip(rest, "\xC2\xA0") || text_skip(rest, "\xE2\x80\xAF")) return " ";
  if (text_skip(rest, BYTE_ORDER_MARK) || text_skip(rest, "\xE2\x80\x8B")) return "";
  if (!in_margin || !text_skip(rest, ">")) return NULL;
  if (!text_skip(rest, " ")) text_skip(rest, "\xC2\xA0");
  return "";
}

void forms_clean(Module *module) {
  if (!needs_cleaning(module->text)) return;
  Rewrite rewrite = rewrite_begin(module);
  bool in_margin = true;
  for (Text rest = module->text; rest.length;) {
    const char *at = rest.start;
    if (!in_margin) {
      while (*at >= ' ' && !(*at & 0x80)) at++;
      rest = text_between(at, text_end(rest));
      if (!rest.length) break;
    }
    const char *replacement = *at == '\n' || *at == ' ' ? NULL : take_noise(&rest, in_margin);
    if (replacement) {
      rewrite_replace(&rewrite, text_between(at, rest.start), replacement);
      in_margin |= *replacement == '\n';
    } else {
      in_margin = *at == '\n' || (in_margin && *at == ' ');
      rest.start++, rest.length--;
    }
  }
  rewrite_finish(&rewrite, module);
}
