// Seeded targets and functions for RegBankSelect, and a checker that shares no code with the pass.
#pragma once

#include "support.h"

enum { OPERATIONS = 4, OPERANDS = 3, MOST_LISTED = 3, MOST_BANKS_MADE = 3 };

typedef struct {
  unsigned cost;
  unsigned banks[OPERANDS];
  bool halved; // every operand is broken into two s32
} Listed;

// Banks are a, b and c. OP0 to OP3 take two s64, and LOOP is a branch that gives one from one.
typedef struct {
  unsigned bank_count, loop_bank;
  unsigned copy_costs[MOST_BANKS_MADE][MOST_BANKS_MADE];
  bool repairs_phi_inputs;
  unsigned listed_count[OPERATIONS];
  Listed listed[OPERATIONS][MOST_LISTED];
  const char *json;
} MadeTarget;

// If it is `plain`, the best mappings are a minimum cut.
MadeTarget make_target(Fixture *fixture, bool plain);
const char *make_function(Fixture *fixture, unsigned most_blocks);

Function *read_for_target(Fixture *fixture, const MadeTarget *target, const char *text);

static inline unsigned made_bank(const Operand *operand) {
  const Symbol *name = operand->kind == OPERAND_VIRTUAL ? operand->reg->class : operand->physical;
  return (unsigned)(name->name.start[0] - 'a');
}

// The listed mapping that the banks of an OP fit; the cheapest, if several do. The test fails if
// none does.
const Listed *fitting_mapping(const MadeTarget *target, const Instruction *instruction);

// Fails the test unless `after` is in SSA form, fits the target, and computes what `before` does.
void check_banks(Fixture *fixture, const MadeTarget *target, const Function *before,
                 const Function *after);
