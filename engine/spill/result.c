// The result: a line of JSON for each problem. docs/spill.md lists the keys.
#include "spill/words.h"

static void add_comparison(Json line, Spill *spill, const Problem *problem) {
  Comparison comparison = spill_compare(spill, line.arena, &spill->scene, problem, true);
  const Outcome *best = &comparison.optimum;
  Json optimum = json_add_object(line, "optimum");
  json_add_indices(optimum, "register_bundles", best->bundles.items, best->bundles.count);
  add_entries(optimum, "cost", &spill->scene, best->cost);
  json_add_bool(optimum, "whole_range", comparison.whole_range);
  add_spill_code(optimum, &spill->scene, best);
  if (outcome_is_answer(&comparison.llvm)) add_entries(line, "gap", &spill->scene, comparison.gap);
}

static void add_answer(Json line, Spill *spill, const Answer *answer) {
  const Scene *scene = &spill->scene;
  const Problem *problem = answer->problem;
  const Outcome *outcome = &answer->outcome;
  json_add_text(line, "function", scene->function->source->name);
  json_add_integer(line, "problem", problem->index);
  json_add_string(line, "register", problem->name);
  json_add_string(line, "candidate",
                  problem->physical  ? candidate_name(line.arena, problem)
                  : problem->compact ? "compact"
                                     : "call-clobbered");
  json_add_string(line, "source", scene->assumed ? "assumed" : "recorded");
  json_add_string(line, "origin", spill->job->departs ? "passlens" : "llvm");
  if (scene->knows_taken) json_add_bool(line, "taken", problem->taken);
  json_add_indices(line, "register_bundles", outcome->bundles.items, outcome->bundles.count);
  json_add_bool(line, "perfect", outcome->perfect);
  json_add_text(line, "ending",
                choice_name("finished|no-positive-bundle|outbid|over-budget|label|abandoned",
                            outcome->ending));
  if (outcome_is_answer(outcome)) add_entries(line, "cost", scene, outcome->cost);
  if (problem->range) json_add_wide(line, "static_cost", outcome->static_cost);
  if (problem->range && outcome_is_answer(outcome))
    json_add_wide(line, "global_cost", outcome->global_cost);
  if (answer->driven && !scene->assumed) json_add_bool(line, "same_calls", answer->same_calls);
  if (scene->assumed || spill->settings->compare) add_spill_code(line, scene, outcome);
  if (spill->settings->compare) add_comparison(line, spill, problem);
}

static void release_arena(void *arena) { arena_release(arena); }

void spill_write_result(void *state, Buffer *out) {
  Spill *spill = state;
  // A line's tree is many times its text, so each is freed before the next.
  Arena *lines = NEW(out->arena, Arena);
  *lines = arena_new(out->arena->context);
  *arena_own(out->arena, release_arena) = lines;
  for (uint32_t i = 0; i < spill->answers.count; i++) {
    arena_reset(lines);
    Json line = json_new_object(lines);
    add_answer(line, spill, &spill->answers.items[i]);
    json_print(line, out);
    buffer_add_char(out, '\n');
  }
}
