// Finds the ways to write one register as an insert of available ones.
#pragma once

#include "insert/state.h"

// An available register, and the bits of the goal that concern it: where a source differs, or
// what a field supplies.
typedef struct {
  uint32_t id;
  uint8_t low, high;
} Span;

typedef VECTOR(Span) Spans;

// The end bits of a cell, which turn most away without reading it.
typedef struct {
  Bit lowest, highest;
  uint32_t first_equal; // the lowest rank that has the same cell
} Outline;

typedef struct {
  Insert *insert;
  // By rank in the order of cells.
  BitSet available;
  Outline *outlines;
  // Room that each search reuses.
  Spans sources, fields, sorted_fields;
  IndexVector groups; // where each run of sorted fields with one span starts, and the last ends
} Search;

Search search_new(Insert *insert);

// Gives the goal its candidates, in LLVM's order, or says what was missing.
Verdict search_candidates(Search *search, Goal *goal, NearMiss *miss);
