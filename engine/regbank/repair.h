// Bringing operands to the banks that a mapping wants: where the code goes, and adding it.
#pragma once

#include "regbank/selector.h"

// Models getRepairCost. NO_COPY if it takes a copy that the target lacks.
uint32_t repair_cost(const Target *target, const Bank *current, ValueMapping value, bool defines);

// The bank of a result with none yet, once its parts are merged.
const Bank *repair_merged_bank(const Target *target, ValueMapping value, const Register *reg);

// Chooses the points for a repair that needs code, or finds that it is impossible or needless.
// Models RepairingPlacement's constructor and tryAvoidingSplit.
void repair_place(Selector *selector, Repair *repair);

// Gives the candidate a repair for each operand that its mapping covers.
void repairs_find(Selector *selector, Instruction *instruction, Candidate *candidate);

// Why the candidate cannot be applied, or NULL.
const char *candidate_fault(Arena *arena, const Candidate *candidate);

// Models applyMapping.
void repairs_apply(Selector *selector, Instruction *instruction, Candidate *candidate);

// Journals the bank, and notes the step that chose it.
void selector_assign(Selector *selector, Register *reg, const Bank *bank, const Instruction *by);

uint64_t point_frequency(Selector *selector, const Point *point);

static inline const Bank *repair_from(const Repair *repair) {
  return operand_defines(repair->operand) ? repair->value.bank : repair->current;
}
static inline const Bank *repair_to(const Repair *repair) {
  if (!operand_defines(repair->operand)) return repair->value.bank;
  return repair->current ? repair->current : repair->merged;
}
