// An input, split into functions. Opening one reads no body; mir/read.h does, one at a time.
#pragma once

#include "base/map.h"
#include "base/vector.h"

typedef enum {
  FORM_YAML,      // MIR documents, as llc writes and reads them
  FORM_LISTING,   // a body without YAML around it: a dump, or a bare one
  FORM_RECORDING, // a spill recording: a line of JSON per function
} Form;

// What people paste in place of MIR.
typedef enum { FOREIGN_NONE, FOREIGN_C, FOREIGN_IR, FOREIGN_ASSEMBLY } Foreign;

typedef struct {
  Form form;
  Text name;
  Text text;   // a document up to the next one's start, a body, or a line of JSON
  Text banner; // the pass that a log names above a dump, or NO_TEXT
  bool before; // that pass, rather than after it. Of a diff, this is the old side.
  bool is_dump, is_diff;
  bool cut_off;     // a dump without its last line
  bool must_be_ssa; // whatever its properties say
} FunctionSource;

typedef struct {
  Arena *arena;
  Text text;          // functions and errors point into this: the user's text, or a tidied copy
  Text preamble;      // all before the first MIR document
  Text ir;            // the embedded LLVM IR, or NO_TEXT
  const char *target; // "aarch64", "hexagon", "riscv", "x86" or another; NULL if nothing says
  VECTOR(FunctionSource) functions; // a log gives one for every dump; see step/intake.h
  Foreign foreign;                  // if it is set, there are no functions
  struct Rewrite *rewrite;          // how `text` was made from the user's; NULL if it is theirs
  struct IrIndex *ir_index;         // built when first needed
  struct Selection *selections;     // likewise
} Module;

// Fills a zeroed module, which can locate the error if this fails. `text` is borrowed, and must be
// followed by a NUL.
void module_open(Module *module, Arena *arena, Text text);

// Gives the error the line and column of `at` in the user's text, if `at` points into the module.
void module_locate(const Module *module, const char *at, pl_error *error);

// Where the last search ended. With one, locating places in ascending order takes linear time.
typedef struct {
  const char *at;
  uint32_t line, column;
} Place;

// Moves a place, zeroed at first, to `at`. False if that is not in the module.
bool module_move_place(const Module *module, const char *at, Place *place);
