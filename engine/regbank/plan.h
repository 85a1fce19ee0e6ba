// Optimal mode: a mapping for every instruction, chosen for the whole function before any is
// applied. docs/regbank.md gives the cost model.
#pragma once

#include "base/min_cut.h"
#include "regbank/selector.h"

// As a frequency: there is nowhere to put the code.
#define NOWHERE UINT64_MAX

// In the cut, the bits below a cost count the departures from Fast mode, which breaks ties.
enum { TIE_BITS = 21 };
// The cost of what cannot be done.
#define PLAN_FORBIDDEN (CUT_FORBIDDEN >> TIE_BITS)

// An instruction's mappings. The first is Fast mode's, and wins ties.
typedef struct {
  Mapping *options;
  Wide *costs; // of each, apart from bringing its inputs to their banks
  uint32_t count, chosen;
  Assumption assumption;
} Choice;

// A use of a register, and how often a repair for it would run.
typedef struct Demand {
  const Operand *operand;
  uint64_t frequency, breakdown_frequency;
  struct Demand *next;
} Demand;

typedef struct {
  const Register *reg;
  const Operand *definition; // whose mapping decides the bank; NULL if the bank is `fixed`
  const Bank *fixed;
  Demand *demands;
  uint64_t frequency; // of a copy just after the definition, or NOWHERE
  uint32_t visit;     // the last of the plan's that counted it
  uint8_t shared;     // a bit for each bank that gets such a copy
  Register **copies;  // by bank, once they are made
} Value;

typedef struct Plan {
  const Target *target;
  Arena *arena;
  Choice *choices; // by instruction id
  Value *values;   // by register id
  uint32_t choice_count, value_count, visit;
  IndexVector open; // the instructions with more than one mapping
  Wide cost;
  bool proven;
} Plan;

// Sets the selector's plan.
void plan_make(Selector *selector);
// Fills in the candidates of the instruction's step.
void plan_decide(Selector *selector, Decision *decision);

const Bank *plan_bank(const Plan *plan, const Register *reg);

static inline bool plan_shares(const Plan *plan, const Register *reg, const Bank *bank) {
  return reg->id < plan->value_count && plan->values[reg->id].shared >> bank->index & 1;
}
Register **plan_shared_copy(Plan *plan, const Register *reg, const Bank *bank);

// The model, as the solver sees it.
const Bank *plan_home(const Plan *plan, const Value *value, uint32_t option);
ValueMapping plan_wanted(const Plan *plan, const Operand *use, uint32_t option);
Wide plan_price(uint32_t cost, uint64_t frequency);
Wide plan_total(Plan *plan);

// Sets each choice, the cost, and whether that is proven to be the lowest.
void plan_solve(Plan *plan, const Function *function);
