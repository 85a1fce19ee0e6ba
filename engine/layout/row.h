// An instruction as a row of the picture: shorter than its MIR, and cut into tokens.
//
// A row leaves out flags, debug locations, the types and classes of uses, register masks and
// implicit physical registers. What a memory operand names is added only where it fits.
#pragma once

#include "mir/function.h"

enum { MOST_COLUMNS = 64 }; // that a row is given room for

typedef enum {
  TOKEN_PLAIN,
  TOKEN_DIM,
  TOKEN_OPCODE,
  TOKEN_VIRTUAL, // starts with a blank, over which its bank's shape is drawn
  TOKEN_PHYSICAL,
  TOKEN_BLOCK,
} RowTokenKind;

typedef struct {
  RowTokenKind kind;
  const Operand *operand; // NULL between operands
  uint32_t start, end;    // in the row's text
} RowToken;

// Made from its text's arena, and used again for each instruction.
typedef struct {
  Buffer text;
  VECTOR(RowToken) tokens;
  uint32_t columns, most_columns; // in characters
  bool cut;
  bool measuring; // only `columns` is kept, and it counts bytes
} Row;

static inline bool has_row(const Instruction *instruction) {
  return !instruction_is(instruction, TRAIT_DEBUG);
}

// Empties the row, which will end with … rather than grow wider than `most_columns`.
void row_start(Row *row, uint32_t most_columns);
void row_add_text(Row *row, RowTokenKind kind, const Operand *operand, Text text);
void row_add_instruction(Row *row, const Instruction *instruction);
void row_add_memory(Row *row, const Instruction *instruction);

// At least the columns that the instruction takes, without the cost of writing it.
uint32_t row_measure(const Instruction *instruction);
