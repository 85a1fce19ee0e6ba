#include "step/run.h"

#include "base/limits.h"
#include "mir/print.h"
#include "mir/read.h"
#include "mir/stage.h"
#include "step/words.h"

const Option COMMON_OPTIONS[] = {
    {"function", OPTION_STRING, "NAME", "take only this function"},
    {"explain", OPTION_FLAG, NULL, "print the steps as text, in place of the result"},
    {"trace", OPTION_FLAG, NULL, "print the steps as JSON lines, in place of the result"},
    {0}};

static bool has_option(const Option *options, const char *name) {
  while (options->name && strcmp(options->name, name) != 0) options++;
  return options->name;
}

static void read_common_options(Run *run, JsonValue options) {
  FOR_EACH_MEMBER (each, options)
    if (!text_has_word(text_of("pass record"), each.key) && !has_option(COMMON_OPTIONS, each.key) &&
        !has_option(run->pass->options, each.key))
      json_reject(each, "is not an option of %s", run->pass->name);
  JsonValue trace = json_member(options, "trace");
  bool explain = json_bool_or(json_member(options, "explain"), false);
  if (explain && json_bool_or(trace, false)) json_reject(trace, "cannot go with explain");
  run->output = explain                      ? OUTPUT_EXPLAIN
                : json_bool_or(trace, false) ? OUTPUT_TRACE
                                             : OUTPUT_RESULT;
  run->job.recording =
      run->output != OUTPUT_RESULT || json_bool_or(json_member(options, "record"), false);
}

// As llc does, a pass goes over all of a MIR file if any function in it is at the right stage.
static void choose_sources(Run *run, JsonValue options) {
  Module *module = run->module;
  const char *name = json_string_or(json_member(options, "function"), NULL);
  const Intake *intake = intake_named(run->pass->name);
  const Selection *selection = intake_select(intake ? intake : intake_likeliest(module), module);
  if (module->foreign) intake_require(selection->intake, module, NULL);
  // A target from a file may have any opcodes and registers.
  run->intake = json_present(json_member(options, "target")) ? NULL : intake;
  bool taken = !run->intake;
  for (uint32_t i = 0; i < selection->functions.count; i++) {
    const Selected *each = &selection->functions.items[i];
    taken = taken || intake_takes(intake, module, each->input);
    if (!name || text_is(each->input->name, name)) VECTOR_PUSH(&run->arena, &run->sources, each);
  }
  if (!run->sources.count)
    fail(run->arena.context, PL_BAD_USAGE, NULL, "the input has no function named `%s`", name);
  if (!taken) intake_require(intake, module, run->sources.items[0]->input);
}

static void emit(const Run *run, Text text) {
  if (run->writer && text.length) run->writer(run->writer_user, text.start, text.length);
}

void run_begin_function(Run *run, uint32_t index) {
  run->sources_begun = index + 1;
  Arena *arena = &run->function_arena;
  arena_reset(arena);
  FunctionSource *source = arena_copy(arena, run->sources.items[index]->input, sizeof *source);
  source->must_be_ssa = run->intake && run->intake->stages == STAGE_SELECTED;
  run->journal = (Journal){.arena = arena};
  run->job = (Job){.arena = arena,
                   .journal = &run->journal,
                   .recording = run->job.recording,
                   .warnings = &run->warnings};
  run->job.function = function_new(&run->journal, &run->vocabulary, run->module, source);
  memset(&run->steps, 0, sizeof run->steps);
  run->step_count = run->position = 0;
  run->finished = false;
  if (run->intake && source->form != FORM_YAML && !source->cut_off)
    intake_require(run->intake, run->module, source);
  run->state = run->pass->begin(&run->job, run->settings);
  if (run->intake && run->sources.items[index]->stops_short)
    job_warn(&run->job, source->text.start,
             "this dump is labelled `%.*s`; %s may be given other code than this",
             TEXT_ARGS(source->banner), run->intake->llvm_name);
  run->journal.recording = run->job.recording;
  if (run->job.recording) VECTOR_PUSH(arena, &run->steps, (MadeStep){0});
}

void run_init(Run *run, Module *module, pl_writer writer, void *user) {
  run->module = module;
  run->writer = writer;
  run->writer_user = user;
  run->arena = run->function_arena = run->scratch = arena_new(module->arena->context);
}

void run_configure(Run *run, const Pass *pass, const TableSet *tables, JsonValue options) {
  run->pass = pass;
  run->vocabulary =
      (Vocabulary){.arena = &run->arena,
                   .tables = tables,
                   .target = run->module->target ? run->module->target : pass->default_target};
  read_common_options(run, options);
  run->settings = pass->configure(options, &run->vocabulary);
  choose_sources(run, options);
}

Text run_preamble(const Run *run, Arena *arena) {
  if (run->sources.items[0]->input->form != FORM_LISTING) return run->module->preamble;
  const FunctionSource **sources = NEW_ARRAY(arena, const FunctionSource *, run->sources.count);
  for (uint32_t i = 0; i < run->sources.count; i++) sources[i] = run->sources.items[i]->input;
  Buffer ir = buffer_new(arena);
  print_stand_in_ir(sources, run->sources.count, &ir);
  return buffer_text(&ir);
}

void run_start(Run *run, const Pass *pass, const TableSet *tables, JsonValue options) {
  run_configure(run, pass, tables, options);
  run_begin_function(run, 0);
  if (run->writer && pass->prints_mir && run->output == OUTPUT_RESULT)
    emit(run, run_preamble(run, &run->scratch));
}

void run_release(Run *run) {
  arena_release(&run->scratch);
  arena_release(&run->function_arena);
  arena_release(&run->arena);
}

void run_seek(Run *run, uint32_t step) {
  if (!run->job.recording)
    fail(run->arena.context, PL_BAD_USAGE, NULL, "this takes a run started with \"record\": true");
  if (step > run->step_count)
    fail(run->arena.context, PL_BAD_USAGE, NULL, "step %u has not been made; %u have", step,
         run->step_count);
  journal_seek(&run->journal, run->steps.items[step].journal_length);
  run->position = step;
}

const char *run_sentence(Run *run, Arena *arena) {
  Buffer sentence = buffer_new(arena);
  run->pass->write_sentence(run->state, &run->steps.items[run->position].step, &sentence);
  return buffer_text(&sentence).start;
}

void run_describe(Run *run, bool with_details, Json json) {
  const Step *step = &run->steps.items[run->position].step;
  const Block *block = step->instruction ? step->instruction->block : step->block;
  json_add_integer(json, "step", run->position);
  json_add_string(json, "kind", step->kind->name);
  json_add_string(json, "llvm_function", step->kind->llvm_function);
  json_add_bool(json, "notable", step->notable);
  json_add_bool(json, "assumed", step->assumed);
  if (block) json_add_integer(json, "block", block->number);
  if (step->instruction) json_add_integer(json, "instruction", step->instruction->id);
  if (step->reg) json_add_string(json, "register", words_register(json.arena, step->reg));
  json_add_string(json, "sentence", run_sentence(run, json.arena));
  if (with_details) run->pass->add_details(run->state, step, json_add_object(json, "details"));
}

static void write_step(Run *run) {
  arena_reset(&run->scratch);
  Buffer line = buffer_new(&run->scratch);
  Text name = run->job.function->source->name;
  if (run->output == OUTPUT_TRACE) {
    Json step = json_new_object(&run->scratch);
    json_add_text(step, "function", name);
    run_describe(run, true, step);
    json_print(step, &line);
  } else {
    if (run->position == 1)
      buffer_format(&line, "%.*s (%s):\n", TEXT_ARGS(name),
                    run->job.departs ? "Passlens's own decisions" : "LLVM 22's decisions");
    buffer_format(&line, "%6u %c %s", run->position,
                  VECTOR_LAST(&run->steps).step.notable ? '*' : ' ',
                  run_sentence(run, &run->scratch));
  }
  buffer_add_char(&line, '\n');
  emit(run, buffer_text(&line));
}

static void record_step(Run *run, const Step *step) {
  if (run->step_count > LIMIT_RECORDED_STEPS)
    fail(run->arena.context, PL_LIMIT, run->job.function->source->text.start,
         "this function takes more than the limit of %d recorded steps", LIMIT_RECORDED_STEPS);
  VECTOR_PUSH(&run->function_arena, &run->steps, (MadeStep){*step, run->journal.length});
  if (run->writer && run->output != OUTPUT_RESULT) write_step(run);
}

static void finish_function(Run *run) {
  run->finished = true;
  if (run->job.recording) VECTOR_LAST(&run->steps).journal_length = run->journal.length;
  if (!run->writer || run->output != OUTPUT_RESULT) return;
  arena_reset(&run->scratch);
  Buffer result = buffer_new(&run->scratch);
  run->pass->write_result(run->state, &result);
  emit(run, buffer_text(&result));
}

bool run_step_function(Run *run) {
  if (run->position != run->step_count) run_seek(run, run->step_count);
  Step step = {0};
  if (!run->finished && run->pass->step(run->state, &step)) {
    run->position = ++run->step_count;
    if (run->job.recording) record_step(run, &step);
    return true;
  }
  if (!run->finished) finish_function(run);
  return false;
}

bool run_step(Run *run) {
  while (!run_step_function(run)) {
    if (run->sources_begun == run->sources.count) return false;
    run_begin_function(run, run->sources_begun);
  }
  return true;
}
