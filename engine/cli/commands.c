#include "cli/files.h"
#include "cli/program.h"

#include <stdio.h>

static const char *string_at(JsonValue object, const char *key) {
  return json_string(json_member(object, key));
}

static const cJSON *option_named(const Program *program, const char *name) {
  return cJSON_GetObjectItemCaseSensitive(program->arguments.options.node, name);
}

static void write_out(void *user, const char *bytes, size_t length) {
  fwrite(bytes, 1, length, user);
}

void command_run_pass(Program *program) {
  Buffer options = buffer_new(&program->arena);
  json_print(program->arguments.options, &options);
  program->run = pl_start(program->input, buffer_text(&options).start, write_out, stdout);
  program_require(program, program->run);
  pl_status status;
  do status = pl_advance(program->run, UINT32_MAX);
  while (status == PL_OK);
  program_require(program, status == PL_DONE);
  FOR_EACH_ELEMENT (warning,
                    json_member(program_ask(program, program_question(program, "run")), "warnings"))
    program_relay(program, "warning: ", warning);
  if (!option_named(program, "timing") && !option_named(program, "timing-detail")) return;
  FOR_EACH_ELEMENT (time,
                    json_member(program_ask(program, program_question(program, "timing")), "times"))
    fprintf(stderr, "%12s ms  %s\n", string_at(time, "milliseconds"), string_at(time, "name"));
}

static Json survey_question(Program *program, const char *name) {
  Json question = program_question(program, name);
  json_add_object(question, "options").node->child = program->arguments.options.node->child;
  return question;
}

// Relays the error of a function that could not be run.
static bool failed(Program *program, JsonValue function) {
  JsonValue error = json_member(function, "error");
  if (!json_present(error)) return false;
  program_relay(program, "", error);
  program->exit_status = EXIT_BAD_INPUT;
  return true;
}

typedef struct {
  uint64_t score;
  uint32_t index;
  const char *name, *headline;
} Ranked;

static int compare_ranks(const void *a, const void *b) {
  const Ranked *first = a, *second = b;
  return first->score != second->score ? COMPARE(second->score, first->score)
                                       : COMPARE(first->index, second->index);
}

static void report(Program *program) {
  enum { WIDEST_ALIGNED = 40 };
  VECTOR(Ranked) ranking = {0};
  size_t width = 0;
  FOR_EACH_ELEMENT (
      each, json_member(program_ask(program, survey_question(program, "report")), "functions")) {
    if (failed(program, each)) continue;
    Ranked function = {json_unsigned(json_member(each, "score")), ranking.count,
                       string_at(each, "name"), string_at(each, "headline")};
    if (strlen(function.name) <= WIDEST_ALIGNED) width = MAX(width, strlen(function.name));
    VECTOR_PUSH(&program->arena, &ranking, function);
  }
  VECTOR_SORT(&ranking, compare_ranks);
  for (uint32_t i = 0; i < ranking.count; i++)
    printf("%-*s  %s\n", (int)width, ranking.items[i].name, ranking.items[i].headline);
}

static void compare(Program *program) {
  Json question = survey_question(program, "comparisons");
  const char *path = program->arguments.result_path;
  if (path) json_add_string(question, "text", file_read(&program->arena, path).start);
  FOR_EACH_ELEMENT (each, json_member(program_ask(program, question), "functions")) {
    if (failed(program, each)) continue;
    printf("%s: %s", string_at(each, "name"), string_at(each, "sentence"));
    JsonValue difference = json_member(each, "difference");
    if (json_present(difference)) {
      uint32_t step = json_index_or(json_member(difference, "step"), 0);
      if (step) printf(" See step %u.", step);
      if (!program->exit_status) program->exit_status = EXIT_DIFFERENT;
    }
    putchar('\n');
  }
}

static void extract(Program *program) {
  const cJSON *name = option_named(program, "function");
  if (!name) fail(program->arena.context, PL_BAD_USAGE, NULL, "extract needs --function NAME");
  Json question = program_question(program, "extract");
  json_add_string(question, "pass", cJSON_GetStringValue(option_named(program, "pass")));
  json_add_string(question, "function", name->valuestring);
  fputs(string_at(program_ask(program, question), "text"), stdout);
}

void command_run_tool(Program *program) {
  static void (*const TOOLS[])(Program *) = {
      [TOOL_REPORT] = report, [TOOL_COMPARE] = compare, [TOOL_EXTRACT] = extract};
  TOOLS[program->arguments.tool](program);
}
