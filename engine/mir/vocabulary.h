// The names that MIR uses, each held once, with what LLVM's tables say about it.
#pragma once

#include "base/map.h"
#include "base/table.h"

typedef enum {
  SYMBOL_OPCODE,
  SYMBOL_CLASS, // a register class or a bank: MIR spells them alike
  SYMBOL_PHYSICAL,
  SYMBOL_SUBREGISTER,
  SYMBOL_KIND_COUNT
} SymbolKind;

typedef enum {
  TRAIT_GENERIC = 1 << 0,
  TRAIT_PHI = 1 << 1,
  TRAIT_COPY = 1 << 2,
  TRAIT_DEBUG = 1 << 3,
  TRAIT_META = 1 << 4,
  TRAIT_TERMINATOR = 1 << 5,
  TRAIT_BRANCH = 1 << 6,
  TRAIT_INDIRECT = 1 << 7,
  TRAIT_BARRIER = 1 << 8,
  TRAIT_CALL = 1 << 9,
  TRAIT_RETURN = 1 << 10,
  TRAIT_LOAD = 1 << 11,
  TRAIT_STORE = 1 << 12,
  TRAIT_EFFECTS = 1 << 13,
  TRAIT_FP_EXCEPTION = 1 << 14,
} Trait;

typedef struct {
  Text name;       // followed by a NUL
  Text row;        // its fields in the tables (tools/tables/generate.cpp), or NO_TEXT if unknown
  uint32_t traits; // of an opcode
  const void *meaning; // for the run's target rules to keep what they worked out from the name
} Symbol;

// It lasts for a run, across functions.
typedef struct {
  Arena *arena;
  const TableSet *tables;
  const char *target; // which tables to look in: "aarch64", "hexagon", "riscv", "x86", or another
  Map symbols[SYMBOL_KIND_COUNT];
} Vocabulary;

Symbol *vocabulary_intern(Vocabulary *vocabulary, SymbolKind kind, Text name);

// Reads space-separated words such as "terminator branch".
uint32_t traits_from_words(Text words);
