// An input, split into functions. Opening one reads no body; mir/read.h does, one at a time.
#pragma once

#include "base/map.h"
#include "base/vector.h"

typedef enum {
  FORM_YAML,      // MIR documents, as llc writes and reads them
  FORM_LISTING,   // a body without YAML around it: a dump, or a bare one
  FORM_RECORDING, // a spill recording: a line of JSON per function
} Form;

typedef struct {
  Form form;
  Text name;
  Text text; // a document up to the next one's start, a body, or a line of JSON
} FunctionSource;

typedef struct {
  Arena *arena;
  Text text;          // functions and errors point into this
  Text preamble;      // all before the first MIR document
  Text ir;            // the embedded LLVM IR, or NO_TEXT
  const char *target; // "aarch64", "hexagon", "riscv", "x86" or another; NULL if nothing says
  VECTOR(FunctionSource) functions;
  struct IrIndex *ir_index; // built when first needed
} Module;

// Fills a zeroed module, which can locate the error if this fails. `text` is borrowed, and must be
// followed by a NUL.
void module_open(Module *module, Arena *arena, Text text);

// Gives the error the line and column of `at` in the user's text, if `at` points into the module.
void module_locate(const Module *module, const char *at, pl_error *error);
