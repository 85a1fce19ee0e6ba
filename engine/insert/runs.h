// Cells as people read them: runs of bits that belong together, such as %4[7:0].
#pragma once

#include "insert/state.h"

typedef enum { RUN_CONSTANT, RUN_TOP, RUN_OWN, RUN_REFERENCE } RunKind;

typedef struct {
  RunKind kind;
  uint32_t low, high;     // in the cell
  const Register *origin; // of a reference or of own bits
  uint32_t from;          // the origin's bit at `low`
  bool repeated;          // that one bit throughout, as in a sign extension
} BitRun;

typedef VECTOR(BitRun) BitRuns;

// The bits from `start` up to `end`, lowest first. `bits` is `reg`'s cell, or NULL if that is not
// set.
BitRuns runs_of(const Insert *insert, Arena *arena, const Register *reg, const Bit *bits,
                uint32_t start, uint32_t end);

void write_run(BitRun run, const Bit *bits, Buffer *out);

// Highest first, as in "%0[31:14] %1[5:0] 0×8". A long one is cut.
void write_cell(const Insert *insert, const Register *reg, const Bit *bits, uint32_t width,
                Buffer *out);
