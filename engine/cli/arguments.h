// Reads the command line.
#pragma once

#include "step/pass.h"

// A command that is not a pass, but is about one.
typedef enum { TOOL_NONE, TOOL_REPORT, TOOL_COMPARE, TOOL_EXTRACT, TOOL_COUNT } Tool;

typedef struct {
  const char *command; // NULL if none was given
  const Pass *pass;    // if the command is one
  Tool tool;
  const char *path, *result_path; // the input, or "-"; for `compare`, LLVM's result or NULL
  Json options;                   // of a run
  bool help, version;
} Arguments;

// Fails with PL_BAD_USAGE.
Arguments arguments_read(Arena *arena, int count, char **words);

// For the command, or without one for the whole program.
void arguments_print_help(const Arguments *arguments);
