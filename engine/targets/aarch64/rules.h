// What the files of AArch64's rules share. Models LLVM 22's AArch64RegisterBankInfo.
#pragma once

#include "regbank/target.h"

enum { GPR, FPR, CC };

// Opcodes that one rule maps.
typedef enum {
  FAMILY_BY_TYPE,
  FAMILY_ARITHMETIC,
  FAMILY_OR,
  FAMILY_SHIFT,
  FAMILY_COPY,
  FAMILY_BITCAST,
  FAMILY_PHI,
  FAMILY_HINT,
  FAMILY_ANY_BANK,
  FAMILY_LOAD,
  FAMILY_INDEXED_LOAD,
  FAMILY_EXTENDING_LOAD,
  FAMILY_STORE,
  FAMILY_SELECT,
  FAMILY_TO_FLOAT,
  FAMILY_TO_INTEGER,
  FAMILY_COMPARE,
  FAMILY_NARROWING,
  FAMILY_UNMERGE,
  FAMILY_DUP,
  FAMILY_READ_LANE,
  FAMILY_INSERT_LANE,
  FAMILY_BUILD_VECTOR,
  FAMILY_REDUCTION,
  FAMILY_INTRINSIC,
  FAMILY_COUNT
} Family;

typedef enum {
  READS_FLOAT = 1 << 0,  // it takes its inputs on FPR
  WRITES_FLOAT = 1 << 1, // it gives its results there
  FLOATING = READS_FLOAT | WRITES_FLOAT | 1 << 2,
  UNKNOWN_OPCODE = 1 << 3, // to LLVM 22's tables
  UNMAPPED = 1 << 4,       // RegBankSelect passes over it
  ROUNDS = 1 << 5,         // an intrinsic that converts a float to an integer
  FIXED_POINT = 1 << 6,    // an intrinsic that converts to or from fixed point
} OpcodeFlag;

typedef struct {
  uint8_t family;
  uint8_t typed; // a bit for each operand that its rule takes to be a generic register
  uint8_t flags;
} OpcodeFacts;

const OpcodeFacts *aarch64_learn_opcode(Mapper *mapper, Symbol *opcode);

static inline const OpcodeFacts *aarch64_opcode(Mapper *mapper, const Instruction *instruction) {
  const OpcodeFacts *facts = instruction->opcode->meaning;
  return facts ? facts : aarch64_learn_opcode(mapper, instruction->opcode);
}

// The opcode's flags, or the intrinsic's.
unsigned aarch64_flags(Mapper *mapper, const Instruction *instruction);
// Whether it has the operands that its rule reads.
bool aarch64_well_formed(Mapper *mapper, const Instruction *instruction);

// A copy or a phi that a search looked at, and the bank that it had then.
typedef struct {
  const Instruction *instruction;
  const Bank *bank;
} Witness;

// A search that found nothing. That holds until a witness changes banks or a repair is added.
typedef struct {
  VECTOR(Witness) witnesses;
  uint32_t instruction_count; // 0 if it found something
} VainSearch;

// What is worked out once for a function.
typedef struct {
  Map accesses;                     // from an IR pointer to what its first user says of it
  bool scanned, reordered;          // the latter if one of them has a uselistorder directive
  uint32_t search;                  // counts the searches through phis
  IndexVector visits[2];            // by instruction id, through inputs and through uses
  VECTOR(VainSearch) vain_searches; // by the id of a wide phi
  VainSearch *watched;              // the one under way, if any
} Notes;

static inline Notes *aarch64_notes(Mapper *mapper) {
  if (!mapper->notes) mapper->notes = NEW(mapper->function->arena, Notes);
  return mapper->notes;
}

// Each returns the instruction that shows it, or NULL. In order, they model onlyUsesFP,
// onlyDefinesFP, onlyUsesFP or prefersFPUse, and isPHIWithFPConstraints before either of those two.
const Instruction *evidence_reads_float(Mapper *mapper, const Instruction *instruction);
const Instruction *evidence_writes_float(Mapper *mapper, const Instruction *instruction);
const Instruction *evidence_prefers_float(Mapper *mapper, const Instruction *instruction);
const Instruction *evidence_wants_float(Mapper *mapper, const Instruction *instruction);

// "the G_FADD in bb.2", and how the evidence was reached from it if that is not plain.
const char *evidence_words(Mapper *mapper, const Instruction *near, const Instruction *evidence);

typedef struct {
  bool atomic;
  uint32_t bits; // 0 if unknown
  Text pointer;  // "%ir.p" or "@g"; NO_TEXT for any other
} MemoryAccess;

MemoryAccess memory_access(const Instruction *instruction);

// Models isLoadFromFPType. The module must have IR.
bool ir_points_to_float(Mapper *mapper, Text pointer);
// Whether the pointer has uselistorder directives that could not be applied; it is then no float.
bool ir_use_order_is_unknown(Mapper *mapper, Text pointer);

// 1 or 0 if the function's attributes turn the feature on or off, else -1.
int ir_feature(Mapper *mapper, const char *feature, const char *implied_by);

void aarch64_map(Mapper *mapper, const Instruction *instruction, Mapping *mapping);
