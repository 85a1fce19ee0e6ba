// Running a pass over a module's functions one by one, so that a bad one spoils no other.
#pragma once

#include "api/questions.h"

typedef struct {
  const Pass *pass;
  const TableSet *tables;
  Module *module;
  JsonValue options;
  bool recording;
  uint32_t first, count;
  // Adds to a function's entry, with the run just after its last step.
  void (*describe)(Run *run, void *user, Json entry);
  void *user;
} Survey;

// From a question's "options", "first" and "count".
Survey survey_asked(const Subject *subject, JsonValue question);

// Adds "total", and "functions": each with its "index", "name", "error" and what `describe` adds.
void survey_run(const Survey *survey, Json answer);

// As {message, command, line, column}. It takes the failure that context_try has just caught,
// and moves `place` there.
void survey_add_failure(const Module *module, Place *place, Json parent, const char *key);
