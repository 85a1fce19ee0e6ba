// Reads the command line into a run's options.
#pragma once

#include "step/pass.h"

typedef struct {
  const Pass *pass;    // NULL if no command was given
  const char *path;    // the input, or "-"
  const char *options; // as JSON
  bool help, version;
} Arguments;

// Fails with PL_BAD_USAGE.
Arguments arguments_read(Arena *arena, int count, char **words);

// For one command, or with NULL for the whole program.
void arguments_print_help(const Pass *pass);
