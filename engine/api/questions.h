// Answering pl_ask. Each file in api/questions offers a list of questions; a pass adds its own.
#pragma once

#include "step/run.h"

// What a question is asked of. `module` and `run` are NULL if the caller gave none.
typedef struct {
  const TableSet *tables;
  Module *module;
  Run *run;
} Subject;

typedef enum { NEEDS_NOTHING, NEEDS_INPUT, NEEDS_RUN, NEEDS_RECORDING } Needs;

typedef struct {
  const char *name;
  Needs needs;
  void (*answer)(const Subject *subject, JsonValue question, Json answer);
} ApiQuestion;

// api/questions/NAME.c defines NAME_QUESTIONS[], which ends with a NULL name, and
// cmake/registry.cmake lists them here. Ends with NULL.
extern const ApiQuestion *const QUESTION_LISTS[];

// A question with "at": N is answered as of step N. Asking never moves the run.
void questions_answer(const Subject *subject, JsonValue question, Json answer);
