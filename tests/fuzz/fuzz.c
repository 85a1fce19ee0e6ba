// libFuzzer's entry. An input is a line of run options, a line of questions between tabs, and the
// text to open; scripts/fuzz.js makes the seeds. Any answer or clean failure will do.
#include "passlens.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_STEPS = 20000 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Ends the string at its first `separator`, and returns what follows.
static char *split(char *string, char separator) {
  char *found = strchr(string, separator);
  if (!found) return string + strlen(string);
  *found = '\0';
  return found + 1;
}

// Reads every byte, for the sanitizers to check.
static void consume(void *user, const char *bytes, size_t length) {
  for (size_t i = 0; i < length; i++) *(volatile char *)user = bytes[i];
}

static void exercise(pl_engine *engine, pl_input *input, const char *options, char *questions,
                     size_t size) {
  char last;
  pl_run *run = pl_start(input, options, consume, &last);
  if (run) pl_advance(run, MOST_STEPS);
  if (run && size % 2) pl_seek(run, size / 2 % 32);
  while (*questions) {
    const char *question = questions;
    questions = split(questions, '\t');
    pl_ask(engine, input, run, question);
  }
  pl_stop(run);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  char *options = calloc(size + 1, 1);
  if (!options) return 0;
  memcpy(options, data, size);
  char *questions = split(options, '\n'), *text = split(questions, '\n');
  pl_engine *engine = pl_engine_new(NULL);
  pl_input *input = engine ? pl_open(engine, text, size - (size_t)(text - options)) : NULL;
  if (input) exercise(engine, input, options, questions, size);
  pl_close(input);
  pl_engine_free(engine);
  free(options);
  return 0;
}
