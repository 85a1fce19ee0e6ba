// Questions about an input, whatever pass it is for.
#include "api/survey.h"
#include "mir/extract.h"
#include "step/words.h"

static const Intake *intake_asked(Module *module, JsonValue question) {
  JsonValue name = json_member(question, "pass");
  if (!json_present(name)) return intake_likeliest(module);
  const Intake *intake = intake_named(json_string(name));
  if (!intake) json_reject(name, "is `%s`, which is no pass", json_string(name));
  return intake;
}

static void add_form(const Module *module, const Selection *selection, bool suits, Json answer) {
  static const char *const FORMS[][2] = {{"other", "No MIR"},          {"mir", "MIR"},
                                         {"recording", "A recording"}, {"bare", "A bare listing"},
                                         {"dump", "A dump"},           {"log", "A log"}};
  const FunctionSource *first = module->functions.items;
  uint32_t count = selection->functions.count;
  unsigned form = !first                          ? 0
                  : first->form == FORM_YAML      ? 1
                  : first->form == FORM_RECORDING ? 2
                  : !first->is_dump               ? 3
                                                  : 4 + (module->functions.count > count);
  json_add_string(answer, "form", FORMS[form][0]);
  Buffer words = buffer_new(answer.arena);
  buffer_add(&words, FORMS[form][1]);
  if (first) buffer_format(&words, " of %u function%s", count, plural(count));
  if (first && module->target) buffer_format(&words, " for %s", target_title(module->target));
  if (suits && form != 2) buffer_format(&words, ", before %s", selection->intake->llvm_name);
  json_add_string(answer, "description", buffer_text(&words).start);
}

static void add_functions(const Module *module, const Selection *selection, Json answer) {
  Json functions = json_add_array(answer, "functions");
  bool has_result = false;
  Place place = {0};
  for (uint32_t i = 0; i < selection->functions.count; i++) {
    const FunctionSource *source = selection->functions.items[i].input;
    has_result |= selection->functions.items[i].result != NULL;
    module_move_place(module, source->text.start, &place);
    Json function = json_add_object(functions, NULL);
    json_add_text(function, "name", source->name);
    json_add_integer(function, "bytes", (int64_t)source->text.length);
    json_add_integer(function, "line", place.line);
  }
  json_add_bool(answer, "has_result", has_result && selection->intake->rewrites);
}

static void refuse(void *argument) {
  Module *module = argument;
  const Intake *intake = intake_likeliest(module);
  const Selection *selection = intake_select(intake, module);
  intake_require(intake, module, module->foreign ? NULL : selection->functions.items->input);
}

static void answer_describe(const Subject *subject, JsonValue question, Json answer) {
  Module *module = subject->module;
  const Intake *intake = intake_asked(module, question);
  const Selection *selection = intake_select(intake, module);
  add_form(module, selection, intake_suits(intake, module), answer);
  json_add_string(answer, "target", module->target);
  json_add_bool(answer, "has_ir", module->ir.start);
  Json passes = json_add_array(answer, "passes");
  for (const Intake *each = INTAKES; each->pass; each++)
    if (intake_suits(each, module)) json_add_string(passes, NULL, each->pass);
  bool any = passes.node->child;
  json_add_string(answer, "pass",
                  any || json_present(json_member(question, "pass")) ? intake->pass : NULL);
  if (!any && context_try(module->arena->context, refuse, module) != PL_OK)
    survey_add_failure(module, &(Place){0}, answer, "refusal");
  else
    json_add_null(answer, "refusal");
  json_add_bool(answer, "wants_target",
                !any && !module->foreign && intake_wants_target(intake, module));
  add_functions(module, selection, answer);
}

static void add_summary(Run *run, void *user, Json entry) {
  (void)user;
  Buffer headline = buffer_new(entry.arena);
  uint64_t score = run->pass->summarize(run->state, &headline);
  json_add_integer(entry, "score", (int64_t)MIN(score, (1ULL << 53) - 1));
  json_add_string(entry, "headline", buffer_text(&headline).start);
  json_add_integer(entry, "instructions", run->job.function->instructions.count);
}

static void answer_report(const Subject *subject, JsonValue question, Json answer) {
  Survey survey = survey_asked(subject, question);
  survey.describe = add_summary;
  survey_run(&survey, answer);
  cJSON *entry;
  cJSON_ArrayForEach (entry, cJSON_GetObjectItemCaseSensitive(answer.node, "functions")) {
    const cJSON *error = cJSON_GetObjectItemCaseSensitive(entry, "error");
    if (!error->child) continue;
    Json failed = {answer.arena, entry};
    json_add_integer(failed, "score", 0);
    json_add_string(failed, "headline", error->child->valuestring);
    json_add_integer(failed, "instructions", 0);
  }
}

static void answer_extract(const Subject *subject, JsonValue question, Json answer) {
  Module *module = subject->module;
  const Selection *selection = intake_select(intake_asked(module, question), module);
  JsonValue name = json_member(question, "function");
  for (uint32_t i = 0; i < selection->functions.count; i++) {
    const FunctionSource *source = selection->functions.items[i].input;
    if (!text_is(source->name, json_string(name))) continue;
    Buffer text = buffer_new(answer.arena);
    extract_function(module, source, &text);
    json_add_string(answer, "text", buffer_text(&text).start);
    return;
  }
  fail(module->arena->context, PL_BAD_USAGE, NULL, "the input has no function named `%s`",
       json_string(name));
}

const ApiQuestion INPUT_QUESTIONS[] = {{"describe", NEEDS_INPUT, answer_describe},
                                       {"report", NEEDS_INPUT, answer_report},
                                       {"extract", NEEDS_INPUT, answer_extract},
                                       {0}};
