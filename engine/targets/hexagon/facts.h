// What LLVM reads outside a function's instructions: how its arguments are extended, and how its
// stack slots are aligned. Options set what an input lacks.
#pragma once

#include "base/json_read.h"
#include "mir/function.h"

typedef struct {
  uint8_t width; // 0 if the argument is not extended
  bool is_signed;
  bool unknown; // it may be an argument, in a dump without IR
} Extension;

typedef struct {
  Extension *extensions; // by register id
  Map alignments;        // from "%stack.0" to a uint32_t
} HexagonFacts;

// Reads the options "argument" and "alignment".
HexagonFacts hexagon_facts(Function *function, JsonValue options);

// 0 if the input does not say.
uint32_t hexagon_slot_alignment(const HexagonFacts *facts, const Operand *slot);
