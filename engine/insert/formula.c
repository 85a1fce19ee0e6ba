// Turns a formula's text into postfix terms.
#include "insert/formula.h"

#include "base/text.h"

#include <assert.h>

// In TermKind's order, from TERM_OWN.
static const char NAMES[] = "own fact not fold all bytes clz ctz and or xor add sub mul mulu cat "
                            "shl lsr asr sxt zxt low slot mux put";

static Term named_term(Text word) {
  Term term = {.kind = TERM_OWN};
  for (Text names = text_of(NAMES); !text_equal(text_take(&names, ' '), word); term.kind++)
    assert(names.length);
  return term;
}

static const char *parse(Formula *formula, const char *at) {
  Text word = {at, strcspn(at, "(,)")};
  at += word.length;
  word = text_trim(word);
  Term term = {.kind = text_skip(&word, "$") ? TERM_OPERAND : TERM_NUMBER};
  if (!text_to_signed(word, &term.value)) term = named_term(word);
  if (term.kind == TERM_OPERAND)
    formula->operands_needed = MAX(formula->operands_needed, (uint32_t)term.value + 1);
  if (*at == '(') {
    for (; *at != ')'; term.arity++) at = parse(formula, at + 1);
    at++;
  }
  assert(formula->count < MOST_TERMS);
  formula->terms[formula->count++] = term;
  return at;
}

const Formula *formula_parse(Arena *arena, const char *text) {
  Formula *formula = NEW(arena, Formula);
  formula->text = text;
  parse(formula, text);
  return formula;
}
