// One pass going over a module's functions: stepping, seeking, and describing steps.
#pragma once

#include "step/intake.h"
#include "step/pass.h"

typedef enum { OUTPUT_RESULT, OUTPUT_EXPLAIN, OUTPUT_TRACE } Output;

typedef struct {
  Step step;
  uint32_t journal_length; // once it was made
} MadeStep;

typedef struct {
  const Pass *pass;
  Module *module;
  Vocabulary vocabulary;
  const void *settings;
  Output output;
  pl_writer writer;
  void *writer_user;
  const Intake *intake;             // what its functions must be; NULL for anything
  VECTOR(const Selected *) sources; // the functions to go over
  uint32_t sources_begun;
  Warnings warnings;
  Arena arena, function_arena, scratch;
  // The current function.
  Job job;
  Journal journal;
  void *state;
  VECTOR(MadeStep) steps; // while recording; steps count from 1, and item 0 stands for the input
  uint32_t step_count, position;
  bool finished;
} Run;

// The options that every pass takes.
extern const Option COMMON_OPTIONS[];

// Sets up a zeroed run. Whether or not run_start then fails, run_release must follow.
void run_init(Run *run, Module *module, pl_writer writer, void *user);
// Checks the options, which must last as long as the run, and begins the first function.
void run_start(Run *run, const Pass *pass, const TableSet *tables, JsonValue options);
void run_release(Run *run);

// False when no decision is left in any function.
bool run_step(Run *run);

// For going over functions one by one: run_start without the first function, beginning the source
// at `index`, and run_step within one function. A failure in one function leaves the others sound.
void run_configure(Run *run, const Pass *pass, const TableSet *tables, JsonValue options);
void run_begin_function(Run *run, uint32_t index);
bool run_step_function(Run *run);

// What llc needs before the run's functions in order to read them.
Text run_preamble(const Run *run, Arena *arena);

// Fails unless the run is recording and has made that step.
void run_seek(Run *run, uint32_t step);

// Both are about the step at the run's position, which is not 0.
const char *run_sentence(Run *run, Arena *arena);
void run_describe(Run *run, bool with_details, Json json);
