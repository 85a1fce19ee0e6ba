// The public functions. Each packs its arguments into a Call and runs its body under context_try,
// so no failure unwinds past this file.
#include "api/passes.h"
#include "api/questions.h"
#include "targets/tables.h"

struct pl_engine {
  Context context;
  Arena arena, answer_arena;
  TableSet tables;
};

struct pl_input {
  pl_engine *engine;
  Arena arena;
  Module *module;
};

struct pl_run {
  pl_input *input;
  Run run;
  pl_error failure; // what stopped it
};

typedef struct {
  pl_engine *engine;
  pl_input *input;
  pl_run *run;
  const char *name;
  Text text;
  uint32_t number;
  bool done;
} Call;

static pl_status attempt(void (*body)(void *), Call *call) {
  Context *context = &call->engine->context;
  pl_status status = context_try(context, body, call);
  if (status != PL_OK && call->input && call->input->module)
    module_locate(call->input->module, context->error_at, &context->error);
  return status;
}

static void *new_handle(pl_engine *engine, size_t size) {
  Context *context = &engine->context;
  void *handle = context->allocator.allocate(context->allocator.user, size);
  if (handle) return memset(handle, 0, size);
  context->error = (pl_error){.status = PL_OUT_OF_MEMORY, .message = "out of memory"};
  return NULL;
}

static void free_handle(const pl_engine *engine, void *handle) {
  engine->context.allocator.release(engine->context.allocator.user, handle);
}

const char *pl_version(void) { return PASSLENS_VERSION; }

static void copy_tables(void *argument) {
  pl_engine *engine = ((Call *)argument)->engine;
  Table *tables =
      arena_copy(&engine->arena, BUILT_IN_TABLES, BUILT_IN_TABLE_COUNT * sizeof *tables);
  engine->tables = (TableSet){&engine->context, tables, BUILT_IN_TABLE_COUNT};
}

pl_engine *pl_engine_new(const pl_allocator *allocator) {
  pl_engine first = {0};
  context_init(&first.context, allocator);
  pl_engine *engine = new_handle(&first, sizeof *engine);
  if (!engine) return NULL;
  engine->context = first.context;
  engine->arena = engine->answer_arena = arena_new(&engine->context);
  if (attempt(copy_tables, &(Call){.engine = engine}) == PL_OK) return engine;
  pl_engine_free(engine);
  return NULL;
}

void pl_engine_free(pl_engine *engine) {
  if (!engine) return;
  arena_release(&engine->answer_arena);
  arena_release(&engine->arena);
  free_handle(engine, engine);
}

const pl_error *pl_last_error(const pl_engine *engine) { return &engine->context.error; }

static void provide_table(void *argument) {
  const Call *call = argument;
  pl_engine *engine = call->engine;
  Table *table = tables_named(&engine->tables, call->name);
  if (!table) fail(&engine->context, PL_BAD_USAGE, NULL, "there is no table `%s`", call->name);
  table->rows = (Text){string_from_text(&engine->arena, call->text), call->text.length};
}

pl_status pl_provide_table(pl_engine *engine, const char *name, const char *text, size_t length) {
  return attempt(provide_table, &(Call){.engine = engine, .name = name, .text = {text, length}});
}

static void open_input(void *argument) {
  const Call *call = argument;
  call->input->module = NEW(&call->input->arena, Module);
  module_open(call->input->module, &call->input->arena, call->text);
}

pl_input *pl_open(pl_engine *engine, const char *text, size_t length) {
  pl_input *input = new_handle(engine, sizeof *input);
  if (!input) return NULL;
  input->engine = engine;
  input->arena = arena_new(&engine->context);
  if (attempt(open_input, &(Call){.engine = engine, .input = input, .text = {text, length}}) ==
      PL_OK)
    return input;
  pl_close(input);
  return NULL;
}

void pl_close(pl_input *input) {
  if (!input) return;
  arena_release(&input->arena);
  free_handle(input->engine, input);
}

static Call call_on(pl_run *run) {
  return (Call){.engine = run->input->engine, .input = run->input, .run = run};
}

static void start_run(void *argument) {
  const Call *call = argument;
  Run *run = &call->run->run;
  JsonValue options = json_parse(&run->arena, call->text, "", PL_BAD_USAGE);
  JsonValue name = json_member(options, "pass");
  const Pass *pass = pass_named(json_string(name));
  if (!pass) json_reject(name, "is `%s`, which is no pass", json_string(name));
  run_start(run, pass, &call->engine->tables, options);
}

pl_run *pl_start(pl_input *input, const char *options, pl_writer writer, void *user) {
  pl_run *run = new_handle(input->engine, sizeof *run);
  if (!run) return NULL;
  run->input = input;
  run_init(&run->run, input->module, writer, user);
  Call call = call_on(run);
  call.text = text_of(options);
  if (attempt(start_run, &call) == PL_OK) return run;
  pl_stop(run);
  return NULL;
}

void pl_stop(pl_run *run) {
  if (!run) return;
  run_release(&run->run);
  free_handle(run->input->engine, run);
}

// A run that failed midway is in no state to go on, so it repeats its failure.
static void require_sound(const Call *call) {
  if (!call->run || call->run->failure.status == PL_OK) return;
  call->engine->context.error = call->run->failure;
  call->engine->context.error_at = NULL;
  fail_again(&call->engine->context);
}

static void advance(void *argument) {
  Call *call = argument;
  require_sound(call);
  for (uint32_t i = 0; i < call->number && !call->done; i++)
    call->done = !run_step(&call->run->run);
}

pl_status pl_advance(pl_run *run, uint32_t count) {
  Call call = call_on(run);
  call.number = count;
  if (attempt(advance, &call) == PL_OK) return call.done ? PL_DONE : PL_OK;
  run->failure = call.engine->context.error;
  return run->failure.status;
}

pl_status pl_step(pl_run *run) { return pl_advance(run, 1); }

static void seek(void *argument) {
  const Call *call = argument;
  require_sound(call);
  run_seek(&call->run->run, call->number);
}

pl_status pl_seek(pl_run *run, uint32_t step) {
  Call call = call_on(run);
  call.number = step;
  return attempt(seek, &call);
}

// Takes the question in the call's text, and leaves the answer there.
static void ask(void *argument) {
  Call *call = argument;
  require_sound(call);
  Arena *arena = &call->engine->answer_arena;
  arena_reset(arena);
  Subject subject = {&call->engine->tables, call->input ? call->input->module : NULL,
                     call->run ? &call->run->run : NULL};
  Json answer = json_new_object(arena);
  questions_answer(&subject, json_parse(arena, call->text, "", PL_BAD_USAGE), answer);
  Buffer out = buffer_new(arena);
  json_print(answer, &out);
  call->text = buffer_text(&out);
}

const char *pl_ask(pl_engine *engine, pl_input *input, pl_run *run, const char *question) {
  Call call = {
      .engine = engine, .input = run ? run->input : input, .run = run, .text = text_of(question)};
  uint32_t position = run ? run->run.position : 0;
  pl_status status = attempt(ask, &call);
  if (run && run->run.position != position) run_seek(&run->run, position);
  return status == PL_OK ? call.text.start : NULL;
}
