#include "api/survey.h"

#include "api/passes.h"

typedef struct {
  const Survey *survey;
  Run run;
  Json answer, entry;
  uint32_t index;
  Place place;
} Progress;

Survey survey_asked(const Subject *subject, JsonValue question) {
  JsonValue options = json_member(question, "options"), name = json_member(options, "pass");
  const char *pass =
      json_present(name) ? json_string(name) : intake_likeliest(subject->module)->pass;
  if (!intake_named(pass) || !pass_named(pass))
    json_reject(name, "is `%s`, which is no pass", pass);
  return (Survey){.pass = pass_named(pass),
                  .tables = subject->tables,
                  .module = subject->module,
                  .options = options,
                  .first = json_index_or(json_member(question, "first"), 0),
                  .count = json_index_or(json_member(question, "count"), UINT32_MAX)};
}

void survey_add_failure(const Module *module, Place *place, Json parent, const char *key) {
  Context *context = module->arena->context;
  pl_error error = context->error;
  if (error.status == PL_NEEDS_TABLE || error.status == PL_OUT_OF_MEMORY) fail_again(context);
  if (module_move_place(module, context->error_at, place))
    error.line = place->line, error.column = place->column;
  Json failure = json_add_object(parent, key);
  json_add_text(failure, "message", text_of(error.message));
  json_add_text(failure, "command", text_of(error.command));
  json_add_integer(failure, "line", error.line);
  json_add_integer(failure, "column", error.column);
}

static void survey_function(void *argument) {
  Progress *progress = argument;
  run_begin_function(&progress->run, progress->index);
  while (run_step_function(&progress->run)) continue;
  progress->survey->describe(&progress->run, progress->survey->user, progress->entry);
}

static void survey_functions(void *argument) {
  Progress *progress = argument;
  const Survey *survey = progress->survey;
  Run *run = &progress->run;
  run_configure(run, survey->pass, survey->tables, survey->options);
  run->job.recording = survey->recording;
  json_add_integer(progress->answer, "total", run->sources.count);
  Json functions = json_add_array(progress->answer, "functions");
  for (uint32_t i = survey->first; i < run->sources.count && i - survey->first < survey->count;
       i++) {
    progress->index = i;
    progress->entry = json_add_object(functions, NULL);
    json_add_integer(progress->entry, "index", i);
    json_add_text(progress->entry, "name", run->sources.items[i]->input->name);
    if (context_try(run->arena.context, survey_function, progress) == PL_OK)
      json_add_null(progress->entry, "error");
    else
      survey_add_failure(survey->module, &progress->place, progress->entry, "error");
  }
}

void survey_run(const Survey *survey, Json answer) {
  Progress progress = {.survey = survey, .answer = answer};
  Context *context = survey->module->arena->context;
  run_init(&progress.run, survey->module, NULL, NULL);
  pl_status status = context_try(context, survey_functions, &progress);
  run_release(&progress.run);
  if (status != PL_OK) fail_again(context);
}
