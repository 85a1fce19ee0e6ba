// What a pass is to the run that steps it: a resumable state machine that makes one decision per
// call, and can say afterwards what each one was.
//
// Whenever a pass is asked about a step, the journal has been put just after that step.
#pragma once

#include "base/json.h"
#include "base/json_read.h"
#include "mir/function.h"

typedef struct {
  const char *name;          // as in JSON: "map"
  const char *llvm_function; // what it corresponds to; NULL if the step is Passlens's own
} StepKind;

typedef struct {
  const StepKind *kind;
  // What it concerns above all; any may be NULL. The picture follows the instruction or the block.
  const Block *block;
  const Instruction *instruction;
  const Register *reg;
  const void *record; // the pass's own account of it; needed only while recording
  bool notable;       // rather than routine
  bool assumed;       // the input lacks a fact that LLVM would read here
} Step;

typedef struct {
  const char *at; // in the input, or NULL
  const char *message;
} Warning;

typedef VECTOR(Warning) Warnings;

// One function's turn. All in `arena` goes when the run moves to the next.
typedef struct {
  Arena *arena;
  Journal *journal;
  Function *function;          // new and empty, for `begin` to fill
  bool recording;              // whether steps may be asked about; if not, a pass keeps no records
  bool departs;                // set by the pass if its result is Passlens's own rather than LLVM's
  const uint64_t *frequencies; // by block id, if the pass has them; else a picture works them out
  Warnings *warnings;
} Job;

// Tells the user something beside the result: on standard error, or in the page.
void job_warn(Job *job, const char *at, const char *format, ...) PRINTF_LIKE(3);

typedef enum {
  OPTION_FLAG,
  OPTION_NUMBER,
  OPTION_STRING,
  OPTION_LIST, // may be repeated; an array of strings in JSON
  OPTION_FILE, // names a file; its contents in JSON
} OptionKind;

// --name on the command line, and "name" in a run's options.
typedef struct {
  const char *name;
  OptionKind kind;
  const char *placeholder; // for --help: "N", "fast|greedy"
  const char *help;
} Option;

// `answer` is an empty object, whose arena lasts until the next question.
typedef struct {
  const char *name;
  void (*answer)(void *state, JsonValue question, Json answer);
} Question;

typedef struct {
  const char *name; // the command
  const char *help;
  const char *default_target;           // where the input does not say
  bool prints_mir;                      // so its result starts with the input's IR
  const Option *options;                // ends with a NULL name
  const Question *questions;            // likewise; may be NULL. They take a recorded run
  const Question *unrecorded_questions; // those that any run can answer

  // Reads the options, once per run, into settings that live in the vocabulary's arena.
  const void *(*configure)(JsonValue options, Vocabulary *vocabulary);
  // Reads the job's function, and returns the state that the calls below are given.
  void *(*begin)(Job *job, const void *settings);
  // Makes one decision and fills the zeroed `step`, or returns false when none is left.
  bool (*step)(void *state, Step *step);
  void (*write_result)(void *state, Buffer *out);

  // One plain sentence.
  void (*write_sentence)(void *state, const Step *step, Buffer *out);
  // Adds to the step's JSON the alternatives, the arithmetic and what changed.
  void (*add_details)(void *state, const Step *step, Json details);
  // After the last step: words what there is to see, and returns a score to rank functions by.
  uint64_t (*summarize)(void *state, Buffer *headline);
} Pass;
