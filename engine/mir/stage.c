#include "mir/stage.h"

#include "mir/forms/listing.h"
#include "mir/words.h"

enum { SSA, NO_PHIS, LEGALIZED, BANKED, SELECTED, FAILED, PROPERTY_COUNT };

const PropertyName PROPERTY_NAMES[] = {[SSA] = {"IsSSA", "isSSA"},
                                       [NO_PHIS] = {"NoPHIs", "noPhis"},
                                       [LEGALIZED] = {"Legalized", "legalized"},
                                       [BANKED] = {"RegBankSelected", "regBankSelected"},
                                       [SELECTED] = {"Selected", "selected"},
                                       [FAILED] = {"FailedISel", "failedISel"},
                                       {"TracksLiveness", "tracksRegLiveness"},
                                       {0}};

typedef enum { UNSTATED, DENIED, STATED } Claim;

typedef struct {
  Claim claims[PROPERTY_COUNT];
  // What the instructions define.
  bool unbanked, typed, physical, phi;
  uint32_t virtual_count;
} Signs;

bool dump_has_property(Text first_line, const char *name) {
  size_t start = first_line.length;
  while (start && first_line.start[start - 1] != ':') start--;
  for (Text rest = {first_line.start + start, first_line.length - start}; rest.length;)
    if (text_is(text_trim(text_take(&rest, ',')), name)) return true;
  return false;
}

static void note_claims(Signs *signs, Text line) {
  bool is_header = text_starts_with(line, DUMP_START);
  Text value = line, key = text_take(&value, ':');
  for (unsigned i = 0; i < PROPERTY_COUNT; i++)
    if (is_header)
      signs->claims[i] = dump_has_property(line, PROPERTY_NAMES[i].in_dump) ? STATED : DENIED;
    else if (text_is(key, PROPERTY_NAMES[i].key))
      signs->claims[i] = text_starts_with(text_trim(value), "true") ? STATED : DENIED;
}

static void note_definition(Signs *signs, Text line) {
  while (line.length && is_lowercase(*line.start)) text_take(&line, ' ');
  signs->physical |= text_starts_with(line, "$");
  if (!text_starts_with(line, "%") || text_starts_with(line, "%jump-table")) return;
  Text result = text_take(&line, '=');
  bool typed = text_find(result, "(");
  signs->virtual_count++;
  signs->typed |= typed;
  signs->unbanked |= typed && (text_find(result, ":_") || !text_find(result, ":"));
  signs->phi |= text_starts_with(text_trim(line), "PHI");
}

static Signs signs_of(const FunctionSource *source) {
  enum { ENOUGH_DEFINITIONS = 100 }; // to know generic code from selected code
  Signs signs = {0};
  for (Text rest = source->text; rest.length && !signs.unbanked;) {
    Text line = source_take_line(source, &rest);
    if (!line.length || *line.start == '-') continue;
    if (text_find(line, " = ") && *line.start != '#')
      note_definition(&signs, line);
    else if (!signs.virtual_count)
      note_claims(&signs, line);
    if (signs.virtual_count > ENOUGH_DEFINITIONS && signs.claims[NO_PHIS] && !signs.typed) break;
  }
  return signs;
}

// Tests preset banks and state properties loosely, and llc runs RegBankSelect on them all the same.
static unsigned generic_stages(const FunctionSource *source, const Signs *signs) {
  const Claim *claims = signs->claims;
  if (claims[FAILED] == STATED) return STAGE_LEGALIZED;
  if (claims[BANKED] == STATED && (source->is_dump || !signs->unbanked)) return STAGE_BANKED;
  if (claims[LEGALIZED] == DENIED) return STAGE_TRANSLATED;
  bool bare = source->form == FORM_LISTING && !source->is_dump;
  return bare && !signs->unbanked ? STAGE_BANKED : STAGE_LEGALIZED;
}

unsigned source_stages(const FunctionSource *source) {
  if (source->form == FORM_RECORDING) return STAGE_RECORDED;
  Signs signs = signs_of(source);
  const Claim *claims = signs.claims;
  bool in_global_isel = claims[LEGALIZED] == STATED && claims[SELECTED] != STATED;
  if (signs.typed && (claims[SELECTED] != STATED || signs.unbanked))
    return generic_stages(source, &signs);
  if (in_global_isel && claims[SSA] != DENIED) return generic_stages(source, &signs);
  unsigned stages = claims[SSA] == DENIED ? 0 : STAGE_SELECTED;
  if (!signs.phi && claims[NO_PHIS] != DENIED) stages |= STAGE_LOWERED;
  if (signs.virtual_count) return stages ? stages : STAGE_SELECTED;
  // With no virtual register, it is past allocation or does next to nothing.
  if (claims[SSA] == DENIED) return STAGE_ALLOCATED;
  bool is_test = source->form == FORM_YAML && claims[LEGALIZED] == UNSTATED;
  if (claims[SSA] == UNSTATED && signs.physical && !is_test) return STAGE_ALLOCATED;
  bool may_be_generic = claims[FAILED] == STATED || (!claims[SELECTED] && !claims[LEGALIZED]);
  return may_be_generic ? stages | STAGE_LEGALIZED : stages;
}
