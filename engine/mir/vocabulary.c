#include "mir/vocabulary.h"

#include "base/buffer.h"

// In the order of Trait's bits.
static const char *const TRAIT_WORDS[] = {
    "generic", "phi",  "copy",   "debug", "meta",  "terminator", "branch",      "indirect",
    "barrier", "call", "return", "load",  "store", "effects",    "fp-exception"};

uint32_t traits_from_words(Text words) {
  uint32_t traits = 0;
  while (words.length) {
    Text word = text_take(&words, ' ');
    for (unsigned i = 0; i < COUNT_OF(TRAIT_WORDS); i++)
      traits |= (uint32_t)text_is(word, TRAIT_WORDS[i]) << i;
  }
  return traits;
}

// The large table comes last, so that the page fetches it only if it must.
static Text find_opcode(const Vocabulary *vocabulary, Text name) {
  Text row = tables_find(vocabulary->tables, "generic", "opcode", name);
  if (!row.start) row = tables_find(vocabulary->tables, vocabulary->target, "opcode", name);
  if (row.start) return row;
  const char *selected = string_format(vocabulary->arena, "%s-selected", vocabulary->target);
  return tables_find(vocabulary->tables, selected, "opcode", name);
}

Symbol *vocabulary_intern(Vocabulary *vocabulary, SymbolKind kind, Text name) {
  Symbol *symbol = map_get(&vocabulary->symbols[kind], name);
  if (symbol) return symbol;
  symbol = NEW(vocabulary->arena, Symbol);
  symbol->name = (Text){string_from_text(vocabulary->arena, name), name.length};
  if (kind == SYMBOL_OPCODE) {
    symbol->row = find_opcode(vocabulary, name);
    symbol->traits = traits_from_words(table_field(symbol->row, 0));
  } else if (kind != SYMBOL_SUBREGISTER) {
    symbol->row = tables_find(vocabulary->tables, vocabulary->target,
                              kind == SYMBOL_CLASS ? "class" : "register", name);
  }
  *map_slot(vocabulary->arena, &vocabulary->symbols[kind], symbol->name) = symbol;
  return symbol;
}
