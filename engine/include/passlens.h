// Passlens: step through the decisions of LLVM 22's back end on real MIR.
//
// An engine opens inputs; a run takes one pass over an input's functions, one decision per step.
// Close runs before their input, and inputs before their engine. An engine and all that it opened
// belong to one thread at a time. Options, questions and answers are JSON (see docs/api.md).
#ifndef PASSLENS_H
#define PASSLENS_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

#define PL_API_VERSION 1

typedef struct pl_engine pl_engine;
typedef struct pl_input pl_input;
typedef struct pl_run pl_run;

typedef enum {
  PL_OK,
  PL_DONE,          // no decision is left
  PL_BAD_INPUT,     // the text is malformed
  PL_UNSUPPORTED,   // the text is sound, but is not what the pass takes
  PL_BAD_USAGE,     // an option or a question is wrong
  PL_LIMIT,         // a stated limit was reached
  PL_OUT_OF_MEMORY, // an allocation failed
  PL_NEEDS_TABLE,   // give the table named in `message` to pl_provide_table, then start anew
} pl_status;

typedef struct {
  pl_status status;
  uint32_t line, column; // from 1, in the text given to pl_open; 0 when there is no position
  char message[512];
  char command[512]; // a shell command that makes the right input, or empty
} pl_error;

// Stands in for malloc and free.
typedef struct {
  void *(*allocate)(void *user, size_t size);
  void (*release)(void *user, void *memory);
  void *user;
} pl_allocator;

// Receives a run's result, piece by piece. The bytes are the engine's and last only for the call.
typedef void (*pl_writer)(void *user, const char *bytes, size_t length);

const char *pl_version(void);

// `allocator` may be NULL. Returns NULL when memory is short.
pl_engine *pl_engine_new(const pl_allocator *allocator);
void pl_engine_free(pl_engine *engine);

// Why the engine's latest call failed. The engine owns it.
const pl_error *pl_last_error(const pl_engine *engine);

// Only the browser's build asks for tables; the others have them built in. The text is copied.
pl_status pl_provide_table(pl_engine *engine, const char *name, const char *text, size_t length);

// Finds the functions in `text`, or returns NULL. The text is borrowed until pl_close, and
// text[length] must be a NUL.
pl_input *pl_open(pl_engine *engine, const char *text, size_t length);
void pl_close(pl_input *input);

// Starts a run, or returns NULL. `options` names the pass, as in {"pass": "regbank"}. Unless
// `writer` is NULL, it gets each function's result once that function is finished.
pl_run *pl_start(pl_input *input, const char *options, pl_writer writer, void *user);
void pl_stop(pl_run *run);

// Makes exactly one decision and returns PL_OK, or finds none left and returns PL_DONE. After a
// failure the run can only be stopped.
pl_status pl_step(pl_run *run);

// Calls pl_step until it has made `count` decisions or returns something other than PL_OK.
pl_status pl_advance(pl_run *run, uint32_t count);

// Puts the current function in its state after `step` decisions; 0 is the input. It takes a run
// started with {"record": true}, and a step that has been made.
pl_status pl_seek(pl_run *run, uint32_t step);

// Answers a question such as {"ask": "step"}, or returns NULL. `input` and `run` may be NULL where
// the question is not about them. The engine owns the answer, which lasts until its next pl_ask.
const char *pl_ask(pl_engine *engine, pl_input *input, pl_run *run, const char *question);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
