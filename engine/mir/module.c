#include "mir/module.h"

#include "base/limits.h"
#include "mir/forms/forms.h"
#include "mir/forms/rewrite.h"

static void require_text(const Module *module) {
  Context *context = module->arena->context;
  Text text = module->text;
  const char *nul = memchr(text.start, 0, text.length);
  if (text_starts_with(text, "\xFF\xFE") || text_starts_with(text, "\xFE\xFF") ||
      (nul && nul < text.start + 2 && text.length > 3 && nul[1] && !nul[2]))
    fail(context, PL_BAD_INPUT, text.start,
         "this text is in UTF-16, as PowerShell's `>` writes it; save it as UTF-8");
  if (nul) fail(context, PL_BAD_INPUT, nul, "this is not text: it has a NUL byte here");
}

static void find_functions(Module *module) {
  forms_clean(module);
  Text whole = module->text;
  if (!forms_find_recordings(module) && !forms_find_documents(module) &&
      !forms_find_listings(module))
    forms_name_foreign(module);
  module->target = forms_find_target(module, whole);
}

void module_open(Module *module, Arena *arena, Text text) {
  if (text.length > (size_t)LIMIT_INPUT_MEGABYTES << 20)
    fail(arena->context, PL_LIMIT, NULL, "the input is over the limit of %d MB",
         LIMIT_INPUT_MEGABYTES);
  module->arena = arena;
  module->text = text;
  if (text_starts_with(text, "BC\xC0\xDE")) {
    module->foreign = FOREIGN_IR;
    return;
  }
  require_text(module);
  find_functions(module);
}

bool module_move_place(const Module *module, const char *at, Place *place) {
  Text text = module->text;
  if (!at || (uintptr_t)at - (uintptr_t)text.start > text.length) return false;
  for (const Rewrite *rewrite = module->rewrite; rewrite; rewrite = rewrite->earlier) {
    at = rewrite_origin(rewrite, (size_t)(at - text.start));
    text = rewrite->source;
  }
  text_skip(&text, BYTE_ORDER_MARK);
  if (!place->at || place->at > at) *place = (Place){text.start, 1, 1};
  for (; place->at < at; place->at++) {
    const char *c = place->at;
    bool ends_line = *c == '\n' || (*c == '\r' && c[1] != '\n');
    bool continues_character = (*c & 0xC0) == 0x80;
    place->line += ends_line;
    place->column = ends_line ? 1 : place->column + !continues_character;
  }
  return true;
}

void module_locate(const Module *module, const char *at, pl_error *error) {
  Place place = {0};
  if (!module_move_place(module, at, &place)) return;
  error->line = place.line;
  error->column = place.column;
}
