// Runs a function on seeded numbers, with no use of the cells, several runs side by side.
//
// A run takes one way without back edges to each block. What the formulas do not compute (an
// argument, a load, a call) is a seeded number that depends only on the register and the run, so
// the code before and after the pass sees the same inputs.
#pragma once

#include "insert/state.h"

enum { RUN_COUNT = 8 };

typedef struct {
  uint64_t runs[RUN_COUNT];
  uint8_t defined; // a bit a run; clear where an undefined value went into it
  bool finished;
} Values;

typedef struct {
  const Insert *insert;
  bool after;        // whether it runs the code as the pass left it
  Values **values;   // by register id, once asked for
  IndexVector order; // register ids, as they were finished
  IndexVector stack;
} Machine;

Machine machine_new(const Insert *insert, bool after);

// Runs as much as the register needs.
const Values *machine_run(Machine *machine, const Register *reg);

// What an operand held, for an instruction that has run.
uint64_t machine_operand(const Machine *machine, const Operand *operand, uint32_t run);
