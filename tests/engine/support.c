#include "mir/print.h"
#include "mir/read.h"
#include "targets/tables.h"

#include "support.h"

#include <stdio.h>
#include <stdlib.h>

int fixture_set_up(void **state) {
  Fixture *fixture = *state = calloc(1, sizeof *fixture);
  if (!fixture) return -1;
  context_init(&fixture->context, NULL);
  fixture->arena = arena_new(&fixture->context);
  fixture->tables = (TableSet){&fixture->context, (Table *)BUILT_IN_TABLES, BUILT_IN_TABLE_COUNT};
  fixture->journal = (Journal){.arena = &fixture->arena, .recording = true};
  return 0;
}

int fixture_tear_down(void **state) {
  Fixture *fixture = *state;
  arena_release(&fixture->arena);
  free(fixture);
  return 0;
}

typedef struct {
  Fixture *fixture;
  const char *text;
  Function *function;
} Reading;

static void read_first(void *argument) {
  Reading *reading = argument;
  Fixture *fixture = reading->fixture;
  Module *module = NEW(&fixture->arena, Module);
  module_open(module, &fixture->arena, text_of(reading->text));
  Vocabulary *vocabulary = NEW(&fixture->arena, Vocabulary);
  vocabulary->arena = &fixture->arena;
  vocabulary->tables = &fixture->tables;
  vocabulary->target = module->target ? module->target : "aarch64";
  reading->function = function_new(&fixture->journal, vocabulary, module, module->functions.items);
  function_read(reading->function);
}

Function *fixture_read(Fixture *fixture, const char *text) {
  Reading reading = {fixture, text, NULL};
  if (context_try(&fixture->context, read_first, &reading) != PL_OK)
    fail_msg("%s, in:\n%s", fixture->context.error.message, text);
  return reading.function;
}

const char *fixture_print(Fixture *fixture, const Function *function) {
  Buffer out = buffer_new(&fixture->arena);
  print_function(function, &out);
  return buffer_text(&out).start;
}

const char *fixture_file(Fixture *fixture, const char *path) {
  FILE *file = fopen(string_format(&fixture->arena, "%s/%s", PROJECT_FOLDER, path), "rb");
  assert_non_null(file);
  Buffer text = buffer_new(&fixture->arena);
  for (size_t read; file && (read = fread(buffer_reserve(&text, BUFSIZ), 1, BUFSIZ, file));)
    text.length += read;
  if (file) fclose(file);
  return buffer_text(&text).start;
}

uint32_t fixture_random(Fixture *fixture, uint32_t bound) {
  fixture->seed = fixture->seed * 6364136223846793005U + 1442695040888963407U;
  return (uint32_t)(fixture->seed >> 33) % bound;
}

static void collect(void *user, const char *bytes, size_t length) {
  buffer_add_text(user, (Text){bytes, length});
}

static Outcome run_with(Arena *arena, const pl_allocator *allocator, const char *text,
                        const char *options) {
  Buffer output = buffer_new(arena);
  pl_engine *engine = pl_engine_new(allocator);
  if (!engine) return (Outcome){"", {.status = PL_OUT_OF_MEMORY}};
  pl_input *input = pl_open(engine, text, strlen(text));
  pl_run *run = input ? pl_start(input, options, collect, &output) : NULL;
  bool done = run && pl_advance(run, UINT32_MAX) == PL_DONE;
  Outcome outcome = {buffer_text(&output).start, done ? (pl_error){0} : *pl_last_error(engine)};
  pl_stop(run);
  pl_close(input);
  pl_engine_free(engine);
  return outcome;
}

Outcome fixture_run(Fixture *fixture, const char *text, const char *options) {
  return run_with(&fixture->arena, NULL, text, options);
}

typedef struct {
  int64_t allowed, held;
} Ration;

static void *allocate_rationed(void *user, size_t size) {
  Ration *ration = user;
  if (!ration->allowed--) return NULL;
  ration->held++;
  return malloc(size);
}

static void release_rationed(void *user, void *memory) {
  ((Ration *)user)->held--;
  free(memory);
}

void fixture_fail_each_allocation(Fixture *fixture, const char *text, const char *options) {
  for (int64_t allowed = 0;; allowed++) {
    Ration ration = {allowed, 0};
    Arena output = arena_new(&fixture->context);
    pl_status status =
        run_with(&output, &(pl_allocator){allocate_rationed, release_rationed, &ration}, text,
                 options)
            .error.status;
    arena_release(&output);
    assert_int_equal(ration.held, 0);
    assert_int_equal(status, ration.allowed < 0 ? PL_OUT_OF_MEMORY : PL_OK);
    if (ration.allowed >= 0) return;
  }
}
