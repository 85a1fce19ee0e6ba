// The steps of opening a module, in the order in which they are tried. Each forms_find_* adds the
// functions that it finds to the module, and returns whether there were any.
#pragma once

#include "mir/module.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

// Undoes what editors, terminals and mail do to text.
void forms_clean(Module *module);

bool forms_find_recordings(Module *module);
bool forms_find_documents(Module *module);
bool forms_find_listings(Module *module);

// Sets the module's `foreign`, or fails if the text is nothing known.
void forms_name_foreign(Module *module);

// `whole` is the cleaned text, with any prose and command line still in it.
const char *forms_find_target(const Module *module, Text whole);

// Whether a trimmed line opens or closes a Markdown code block.
static inline bool is_fence(Text line) {
  return text_starts_with(line, "```") || text_starts_with(line, "~~~");
}
