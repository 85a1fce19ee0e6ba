// Questions about a run and its steps, whatever the pass.
#include "api/questions.h"

enum { MOST_STEPS_LISTED = 10000 };

static void answer_run(const Subject *subject, JsonValue question, Json answer) {
  (void)question;
  const Run *run = subject->run;
  json_add_string(answer, "pass", run->pass->name);
  json_add_text(answer, "function", run->job.function->source->name);
  json_add_string(answer, "origin", run->job.departs ? "passlens" : "llvm");
  json_add_integer(answer, "steps", run->step_count);
  json_add_integer(answer, "position", run->position);
  json_add_bool(answer, "finished", run->finished);
  Json warnings = json_add_array(answer, "warnings");
  Place place = {0};
  for (uint32_t i = 0; i < run->warnings.count; i++) {
    bool placed = module_move_place(run->module, run->warnings.items[i].at, &place);
    Json warning = json_add_object(warnings, NULL);
    json_add_integer(warning, "line", placed ? place.line : 0);
    json_add_integer(warning, "column", placed ? place.column : 0);
    json_add_string(warning, "message", run->warnings.items[i].message);
  }
}

static void answer_step(const Subject *subject, JsonValue question, Json answer) {
  if (!subject->run->position) json_reject(question, "is asked before the first step");
  run_describe(subject->run, true, answer);
}

// The steps with the numbers given, without their details.
static void answer_steps(const Subject *subject, JsonValue question, Json answer) {
  Run *run = subject->run;
  JsonValue numbers = json_member(question, "numbers");
  if (json_count(numbers) > MOST_STEPS_LISTED)
    json_reject(numbers, "may hold %d at most", MOST_STEPS_LISTED);
  Json steps = json_add_array(answer, "steps");
  FOR_EACH_ELEMENT (each, numbers) {
    run_seek(run, (uint32_t)json_integer(each, 1, run->step_count));
    run_describe(run, false, json_add_object(steps, NULL));
  }
}

static void answer_notable(const Subject *subject, JsonValue question, Json answer) {
  (void)question;
  const Run *run = subject->run;
  Json notable = json_add_array(answer, "notable"), assumed = json_add_array(answer, "assumed");
  for (uint32_t i = 1; i <= run->step_count; i++) {
    if (run->steps.items[i].step.notable) json_add_integer(notable, NULL, i);
    if (run->steps.items[i].step.assumed) json_add_integer(assumed, NULL, i);
  }
}

static void answer_result(const Subject *subject, JsonValue question, Json answer) {
  Run *run = subject->run;
  if (!run->finished && !run->pass->prints_mir)
    json_reject(question, "is asked before the last step");
  Buffer text = buffer_new(answer.arena);
  if (run->pass->prints_mir) buffer_add_text(&text, run_preamble(run, answer.arena));
  run->pass->write_result(run->state, &text);
  json_add_string(answer, "text", buffer_text(&text).start);
}

const ApiQuestion RUN_QUESTIONS[] = {
    {"run", NEEDS_RUN, answer_run},           {"step", NEEDS_RECORDING, answer_step},
    {"steps", NEEDS_RECORDING, answer_steps}, {"notable", NEEDS_RECORDING, answer_notable},
    {"result", NEEDS_RUN, answer_result},     {0}};
