// What an instruction computes, as an expression over a few bit operations.
//
//   formula = number | "$" operand | "own" | "fact" | operation "(" formula {"," formula} ")"
//
// A value has a width: a register's own, and the result's for anything else. An operation works at
// the width of its first argument, and the formula's value is cut or zero-extended to the result's.
// The tracker reads a formula over bits (evaluate.c), and the checker over numbers (concrete.c).
#pragma once

#include "base/arena.h"

typedef enum {
  TERM_NUMBER,
  TERM_OPERAND,
  TERM_OWN,  // the result's own bits: a value of which nothing is known
  TERM_FACT, // a number that the instruction's text lacks, such as a slot's alignment
  // (x)
  TERM_NOT,
  TERM_FOLD,  // x, but the tracker keeps only its constant bits
  TERM_ALL,   // all ones if x is, else zero
  TERM_BYTES, // each of the low 8 bits repeated through a byte
  TERM_CLZ,
  TERM_CTZ,
  // (x, y)
  TERM_AND,
  TERM_OR,
  TERM_XOR,
  TERM_ADD,
  TERM_SUB,
  TERM_MUL, // signed, at twice the width
  TERM_MULU,
  TERM_CAT, // y above x
  // (x, count)
  TERM_SHL,
  TERM_LSR,
  TERM_ASR,
  TERM_SXT, // extends the low bits
  TERM_ZXT,
  TERM_LOW,  // the low bits, as a narrower value
  TERM_SLOT, // (alignment, offset): an address in a stack slot
  TERM_MUX,  // (test, x, y): x if bit 0 of the test is set
  TERM_PUT,  // (x, y, width, offset): x with a field from y
} TermKind;

typedef struct {
  uint8_t kind, arity;
  int64_t value; // of a number; an operand's index
} Term;

enum { MOST_TERMS = 20 };

typedef struct {
  const char *text;
  uint32_t count, operands_needed;
  Term terms[MOST_TERMS]; // in postfix order
} Formula;

// The text is the target's own, so it is trusted.
const Formula *formula_parse(Arena *arena, const char *text);
