// One plain sentence for each step, and a function's headline.
#include "insert/runs.h"
#include "insert/words.h"

static void write_track(const Insert *insert, const Step *step, const char *name, Buffer *out) {
  static const char *const ASSUMED[] = {
      [MISSING_OPCODE] = "since its opcode is unknown",
      [MISSING_ARGUMENT] =
          "assuming that the argument is not extended, which only the IR would say",
      [MISSING_ALIGNMENT] =
          "assuming that the slot has no alignment, which the input does not give",
  };
  const Facts *facts = facts_of(insert, step->reg);
  BitRuns runs = runs_of(insert, out->arena, step->reg, facts->cell, 0, facts->width);
  if (runs.count == 1 && runs.items->kind == RUN_OWN) {
    buffer_format(out, "Nothing is known of %s%s, so its %u bits are its own", name,
                  step->record ? " any more" : "", facts->width);
  } else {
    buffer_format(out, "The cell of %s %s `", name, step->record ? "becomes" : "is");
    write_cell(insert, step->reg, facts->cell, facts->width, out);
    buffer_add_char(out, '`');
  }
  if (step->assumed)
    buffer_format(out, ", %s",
                  ASSUMED[insert->target->meaning(insert->target, step->instruction).missing]);
}

static void write_sets(const Insert *insert, const Goal *goal, const char *name, Buffer *out) {
  const Candidate *most = goal->candidates;
  for (uint32_t i = 1; i < goal->count; i++)
    if (goal->candidates[i].removable->size > most->removable->size) most = &goal->candidates[i];
  if (goal->count == 1)
    buffer_format(out, "The candidate for %s could free ", name);
  else
    buffer_format(out,
                  "Each of the %u candidates for %s gets its removable set; the best could free ",
                  goal->count, name);
  write_removable(insert, goal, most, out);
}

static void write_accept(const Insert *insert, const Goal *goal, Buffer *out) {
  const Instruction *definition = facts_of(insert, goal->reg)->definition;
  if (goal->kept)
    buffer_format(out,
                  "it frees no register, but the %.*s needs a constant extender and an insert "
                  "does not",
                  TEXT_ARGS(definition->name));
  else
    buffer_format(out, "%s that the %.*s reads counts as unused afterwards, as %s asks",
                  insert->settings->has0 ? "some register" : "every register",
                  TEXT_ARGS(definition->name), insert->settings->has0 ? "has0" : "all0");
}

static void write_about_candidate(const Insert *insert, const Step *step, const char *name,
                                  Buffer *out) {
  const Goal *goal = facts_of(insert, step->reg)->goal;
  const Candidate *candidate = step->record;
  const char *form = form_of(insert, out->arena, candidate);
  switch (step_name(step)) {
  case STEP_FIND:
    buffer_format(out, "A candidate for %s is %s: %s, with the low %u bit%s of %s put at bit %u",
                  name, form, name_of(insert, out->arena, candidate->source), candidate->width,
                  plural(candidate->width), name_of(insert, out->arena, candidate->field),
                  candidate->offset);
    break;
  case STEP_ACCEPT:
    buffer_format(out, "For %s, %s is accepted: ", name, form);
    write_accept(insert, goal, out);
    break;
  case STEP_GENERATE:
    buffer_format(out, "%s = %.*s takes the place of %s = %.*s",
                  name_of(insert, out->arena, goal->replacement->id),
                  TEXT_ARGS(goal->instruction->name), name,
                  TEXT_ARGS(facts_of(insert, goal->reg)->definition->name));
    break;
  case STEP_CHECK:
    if (goal->fault)
      buffer_add(out, goal->fault);
    else if (!goal->runs_compared)
      buffer_format(out, "The checker cannot judge %s, which depends on an undefined value", name);
    else
      buffer_format(out, "The checker finds no difference between %s and %s in %u seeded run%s",
                    name, name_of(insert, out->arena, goal->replacement->id), goal->runs_compared,
                    plural(goal->runs_compared));
    break;
  default:
    buffer_format(out, "For %s, %s is pruned: ", name, form);
    write_cause(insert, goal, candidate, out);
  }
}

static void write_about_register(const Insert *insert, const Step *step, const char *name,
                                 Buffer *out) {
  switch (step_name(step)) {
  case STEP_TRACK: write_track(insert, step, name, out); break;
  case STEP_PASS_OVER:
    buffer_format(out, "%s has no candidate: ", name);
    write_verdict(insert, step->reg, out);
    break;
  case STEP_DROP:
    buffer_format(out,
                  "The list of available registers is at its cap of %u, so LLVM silently "
                  "drops %s, the last in the order of cells",
                  insert->settings->most_available, name);
    break;
  case STEP_REMOVABLE: write_sets(insert, facts_of(insert, step->reg)->goal, name, out); break;
  default: write_about_candidate(insert, step, name, out);
  }
}

void insert_write_sentence(void *state, const Step *step, Buffer *out) {
  const Insert *insert = state;
  const char *name = step->reg ? name_of(insert, out->arena, step->reg->id) : "its result";
  switch (step_name(step)) {
  case STEP_SKIP: buffer_add(out, "The function is optnone, so the pass leaves it alone"); break;
  case STEP_REMOVE:
    buffer_format(out, "Nothing uses %s, so the %.*s is removed as dead code", name,
                  TEXT_ARGS(step->instruction->name));
    break;
  case STEP_KEEP:
    buffer_format(out,
                  "Nothing uses %s, but the unknown %.*s is assumed to have effects, and stays",
                  name, TEXT_ARGS(step->instruction->name));
    break;
  case STEP_REACH:
    buffer_format(out, "The bit tracker %s bb.%u", step->record ? "reaches" : "starts in",
                  step->block->number);
    if (step->record) buffer_format(out, " from bb.%u", ((const Block *)step->record)->number);
    break;
  case STEP_UNREACHED:
    buffer_format(out,
                  "No edge that the bit tracker took leads to bb.%u, so its registers have no "
                  "cells and are left out",
                  step->block->number);
    break;
  case STEP_ORDER_DEFINITIONS:
    buffer_add(out, "Registers are ordered by where they are defined, which will break every tie");
    break;
  case STEP_ORDER_CELLS:
    buffer_format(out,
                  "The %u register%s sorted by cell from bit 0 up, so that those that could "
                  "supply the same field are neighbours",
                  insert->ordered_count, insert->ordered_count == 1 ? " is" : "s are");
    break;
  case STEP_FULL:
    buffer_format(out,
                  "The cap of %u register%s with candidates is reached, so LLVM silently stops "
                  "collecting",
                  insert->settings->most_goals, plural(insert->settings->most_goals));
    break;
  default: write_about_register(insert, step, name, out);
  }
  buffer_add_char(out, '.');
}

uint64_t insert_summarize(void *state, Buffer *headline) {
  const Insert *insert = state;
  uint32_t inserts = insert->generated.count, found = insert->candidate_count;
  uint32_t promising = found - insert->killed[PHASE_EMPTY];
  if (found)
    buffer_format(headline, "%u insert%s from %u candidate%s", inserts, plural(inserts), found,
                  plural(found));
  else
    buffer_add(headline, insert->skipped ? "skipped: optnone" : "no candidates");
  if (insert->fault_count) buffer_add(headline, "; LLVM changes the result");
  if (insert->full_at) buffer_add(headline, "; collection stopped at its cap");
  return (uint64_t)(insert->fault_count > 0) << 40 | (uint64_t)inserts << 16 |
         MIN(promising, 0xffff);
}
