// The what-ifs: another branch probability, other interference, another constraint.
//
//   interference = block [":" ("entry" | "exit" | number)] "=" ("busy" | "free")
//   constraint   = block ":" ("entry" | "exit") "=" name
#include "analysis/frequency.h"
#include "spill/problem.h"
#include "step/what_if.h"

typedef struct {
  const Block *block;
  BlockEdits *edits;
  Text place, value;
} Setting;

static Setting read_setting(Arena *arena, Scene *scene, JsonValue option) {
  Setting setting = {.value = text_of(json_string(option))};
  setting.place = text_take(&setting.value, '=');
  Text name = text_take(&setting.place, ':');
  setting.block = function_find_block(scene->function, name);
  if (!setting.block)
    fail(arena->context, PL_BAD_USAGE, NULL, "%.*s has no block `%.*s`",
         TEXT_ARGS(scene->function->source->name), TEXT_ARGS(name));
  if (!scene->edits) scene->edits = NEW_ARRAY(arena, BlockEdits, scene->function->blocks.count);
  setting.edits = &scene->edits[setting.block->id];
  scene->edited = true;
  return setting;
}

static void edit_interference(Arena *arena, Scene *scene, JsonValue option) {
  Setting setting = read_setting(arena, scene, option);
  if (!scene->has_code)
    fail(arena->context, PL_BAD_USAGE, NULL,
         "this recording has no MIR or interference to change; set a constraint instead");
  uint32_t count = cell_count(setting.block);
  uint64_t cell = text_is(setting.place, "exit") ? count - 1 : 0;
  bool whole = !setting.place.length, busy = text_is(setting.value, "busy");
  bool placed = whole || cell || text_is(setting.place, "entry") ||
                (text_to_unsigned(setting.place, &cell) && cell && cell < count - 1);
  if (!placed || (!busy && !text_is(setting.value, "free")))
    fail(arena->context, PL_BAD_USAGE, NULL,
         "the interference `%s` must look like bb.2=busy, bb.2:exit=busy or bb.2:3=free, "
         "where 3 counts the block's %u instructions from 1",
         json_string(option), count - 2);
  if (!setting.edits->cells) setting.edits->cells = NEW_ARRAY(arena, int8_t, count);
  memset(setting.edits->cells + cell, busy ? 1 : -1, whole ? count : 1);
}

static void edit_constraint(Arena *arena, Scene *scene, JsonValue option) {
  Setting setting = read_setting(arena, scene, option);
  Term term = {
      .block = setting.block->id, .border = text_is(setting.place, "exit"), .edited = true};
  Text names = text_of(CONSTRAINT_NAMES);
  while (term.constraint <= MUST_SPILL && !text_equal(text_take(&names, '|'), setting.value))
    term.constraint++;
  if (term.constraint > MUST_SPILL || (!term.border && !text_is(setting.place, "entry")))
    fail(arena->context, PL_BAD_USAGE, NULL,
         "the constraint `%s` must look like bb.2:entry=PrefReg, with entry or exit and one of %s",
         json_string(option), CONSTRAINT_NAMES);
  if (!setting.edits->overridden[term.border]) VECTOR_PUSH(arena, &scene->constraints, term);
  setting.edits->overridden[term.border] = true;
  for (Term *each = scene->constraints.items; each <= &VECTOR_LAST(&scene->constraints); each++)
    if (each->block == term.block && each->border == term.border) *each = term;
}

void edits_apply(Job *job, Scene *scene, JsonValue options) {
  if (json_count(json_member(options, "probability"))) {
    what_if_probabilities(job, options);
    scene->frequencies = frequencies_compute(job->arena, scene->function);
    scene->entry_frequency = scene->frequencies[0];
    scene->edited = true;
    if (scene->inferred_probabilities)
      job_warn(job, NULL,
               "the recording has no branch probabilities, so the others were inferred from its "
               "frequencies");
  }
  FOR_EACH_ELEMENT (each, json_member(options, "interference"))
    edit_interference(job->arena, scene, each);
  FOR_EACH_ELEMENT (each, json_member(options, "constraint"))
    edit_constraint(job->arena, scene, each);
}
