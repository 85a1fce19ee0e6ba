// What the commands share. They reach the engine through the same public functions as the page.
#pragma once

#include "cli/arguments.h"

enum { EXIT_BAD_INPUT = 1, EXIT_BAD_USAGE = 2, EXIT_DIFFERENT = 3 };

typedef struct {
  Arena arena;
  int word_count;
  char **words;
  Arguments arguments;
  const char *blamed_path; // the file that an error's position is in
  int exit_status;         // unless it fails
  pl_engine *engine;
  pl_input *input;
  pl_run *run;
} Program;

// Reads and opens the input.
void program_open(Program *program);

// Unless a call on the engine succeeded, makes its failure the program's.
void program_require(Program *program, bool succeeded);

// A new question, to which members may be added.
Json program_question(Program *program, const char *name);
JsonValue program_ask(Program *program, Json question);

// Writes `file:line:column: message` to standard error, and below it any command.
void program_complain(Program *program, const char *kind, const pl_error *error);
// The same, from an answer's {message, line, column} and perhaps command.
void program_relay(Program *program, const char *kind, JsonValue complaint);

void command_run_pass(Program *program);
void command_run_tool(Program *program);
