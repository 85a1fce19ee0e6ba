// Holds a run's result against LLVM's own, from a second text or from the input's log.
#include "mir/compare.h"

#include "api/survey.h"
#include "mir/print.h"
#include "mir/read.h"

#include <stdio.h>

// Where LLVM's results are.
typedef struct {
  Module *module; // NULL for the input itself
  Text text;
  Map by_name;                // of FunctionSource
  const FunctionSource *only; // if the text has one function, and that has no name of its own
  Function *function;         // the one being read
  Place place;
} Results;

// A failure in a second text has its position in that text.
static void attempt(Results *results, Context *context, void (*body)(void *)) {
  if (context_try(context, body, results) == PL_OK) return;
  if (results->module && context->error.status != PL_NEEDS_TABLE &&
      context->error.status != PL_OUT_OF_MEMORY) {
    pl_error error = context->error;
    module_locate(results->module, context->error_at, &error);
    snprintf(context->error.message, sizeof error.message, "in LLVM's result: %.480s",
             error.message);
    context->error.line = error.line, context->error.column = error.column;
    context->error_at = NULL;
  }
  fail_again(context);
}

static void open_text(void *argument) {
  const Results *results = argument;
  Module *module = results->module;
  module_open(module, module->arena, results->text);
  if (module->foreign) fail(module->arena->context, PL_UNSUPPORTED, NULL, "this is not MIR");
}

static Results results_asked(Arena *arena, JsonValue question, const Pass *pass) {
  if (!pass->prints_mir)
    fail(arena->context, PL_BAD_USAGE, NULL, "%s prints no MIR to compare", pass->name);
  JsonValue text = json_member(question, "text");
  if (!json_present(text)) return (Results){0};
  Results results = {.module = NEW(arena, Module), .text = text_of(json_string(text))};
  results.module->arena = arena;
  attempt(&results, arena->context, open_text);
  const Selection *selection = intake_select(intake_named(pass->name), results.module);
  for (uint32_t i = 0; i < selection->functions.count; i++) {
    const Selected *each = &selection->functions.items[i];
    results.only = each->result ? each->result : each->input;
    *map_slot(arena, &results.by_name, each->input->name) = (void *)results.only;
  }
  if (selection->functions.count > 1) results.only = NULL;
  return results;
}

static bool is_bare(const FunctionSource *source) {
  return source->form == FORM_LISTING && !source->is_dump;
}

static void read_function(void *argument) { function_read(((Results *)argument)->function); }

static const Function *read_result(Run *run, Results *results) {
  Context *context = run->arena.context;
  const Selected *ours = run->sources.items[run->sources_begun - 1];
  const FunctionSource *source =
      results->module ? map_get(&results->by_name, ours->input->name) : ours->result;
  if (!source && results->only && (is_bare(results->only) || is_bare(ours->input)))
    source = results->only;
  if (!source)
    fail(context, PL_BAD_INPUT, NULL, "the %s holds no result of LLVM's for `%.*s`",
         results->module ? "second text" : "input", TEXT_ARGS(ours->input->name));
  arena_reset(&run->scratch);
  Journal *journal = NEW(&run->scratch, Journal);
  journal->arena = &run->scratch;
  results->function = function_new(journal, &run->vocabulary,
                                   results->module ? results->module : run->module, source);
  attempt(results, context, read_function);
  return results->function;
}

// The first step after which the instruction's presence is as it is at the end.
static uint32_t step_that_changed(Run *run, const Instruction *instruction) {
  uint8_t final = instruction->presence;
  uint32_t low = 0, high = run->step_count;
  while (low < high) {
    run_seek(run, low + (high - low) / 2);
    if (instruction->presence == final)
      high = run->position;
    else
      low = run->position + 1;
  }
  run_seek(run, run->step_count);
  return low;
}

// The step that made or removed what differs, or else the last one about it.
static uint32_t step_behind(Run *run, const Difference *difference) {
  const Instruction *ours = difference->ours;
  if (ours && ours->added) return step_that_changed(run, ours);
  const Instruction *before = ours                ? ours->previous
                              : difference->block ? difference->block->last
                                                  : NULL;
  if (difference->kind == OTHER_INSTRUCTION && before && before->presence == ERASED)
    return step_that_changed(run, before);
  const Register *result = ours && ours->result_count && ours->operands->kind == OPERAND_VIRTUAL
                               ? ours->operands->reg
                               : NULL;
  for (uint32_t i = run->step_count; ours && i; i--) {
    const Step *step = &run->steps.items[i].step;
    if (step->instruction == ours || (!step->instruction && result && step->reg == result))
      return i;
  }
  return 0;
}

static const char *spelled(Arena *arena, const Instruction *instruction) {
  if (!instruction) return NULL;
  Buffer text = buffer_new(arena);
  print_instruction(instruction, &text);
  return buffer_text(&text).start;
}

static void add_sentence(const Difference *at, const char *ours, const char *theirs, Json answer) {
  if (at->kind == SAME)
    json_add_string(answer, "sentence", "Passlens and LLVM agree on every instruction.");
  else if (at->kind == OTHER_BLOCKS)
    json_add_format(answer, "sentence", "LLVM's result has %s blocks than Passlens's.",
                    at->block ? "fewer" : "more");
  else if (at->kind == OTHER_CLASS)
    json_add_format(answer, "sentence",
                    "In bb.%u, Passlens has %%%.*s on %s, where LLVM has it on %s.",
                    at->block->number, TEXT_ARGS(at->reg->name),
                    at->reg->class ? at->reg->class->name.start : "no bank",
                    at->their_class ? at->their_class->name.start : "no bank");
  else
    json_add_format(answer, "sentence", "In bb.%u, Passlens has %s, where LLVM has %s.",
                    at->block->number,
                    ours ? string_format(answer.arena, "`%s`", ours) : "nothing more",
                    theirs ? string_format(answer.arena, "`%s`", theirs) : "nothing more");
}

static void add_optional(Json parent, const char *key, const uint32_t *value) {
  if (value)
    json_add_integer(parent, key, *value);
  else
    json_add_null(parent, key);
}

static void add_comparison(Run *run, void *user, Json answer) {
  Results *results = user;
  const Function *result = read_result(run, results);
  run_seek(run, run->step_count);
  Difference at = functions_compare(&run->scratch, run->job.function, result);
  const char *ours = spelled(answer.arena, at.ours), *theirs = spelled(answer.arena, at.theirs);
  json_add_bool(answer, "agrees", at.kind == SAME);
  add_sentence(&at, ours, theirs, answer);
  if (at.kind == SAME) {
    json_add_null(answer, "difference");
    return;
  }
  Json difference = json_add_object(answer, "difference");
  add_optional(difference, "block", at.block ? &at.block->number : NULL);
  add_optional(difference, "instruction", at.ours ? &at.ours->id : NULL);
  json_add_string(difference, "ours", ours);
  json_add_string(difference, "theirs", theirs);
  bool found = module_move_place(result->module, at.their_position, &results->place);
  json_add_integer(difference, "line", found ? results->place.line : 0);
  json_add_integer(difference, "step", step_behind(run, &at));
}

static void answer_compare(const Subject *subject, JsonValue question, Json answer) {
  if (!subject->run->finished) json_reject(question, "is asked before the last step");
  Results results = results_asked(answer.arena, question, subject->run->pass);
  add_comparison(subject->run, &results, answer);
}

static void answer_comparisons(const Subject *subject, JsonValue question, Json answer) {
  Survey survey = survey_asked(subject, question);
  Results results = results_asked(answer.arena, question, survey.pass);
  survey.recording = true;
  survey.describe = add_comparison;
  survey.user = &results;
  survey_run(&survey, answer);
}

const ApiQuestion COMPARE_QUESTIONS[] = {{"compare", NEEDS_RECORDING, answer_compare},
                                         {"comparisons", NEEDS_INPUT, answer_comparisons},
                                         {0}};
