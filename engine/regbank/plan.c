// The cost model of optimal mode. A function costs what its chosen mappings do, plus the moves that
// bring each register to the banks that its uses want: either one at each such use, or one after
// the definition for all of them.
#include "regbank/plan.h"

#include "regbank/repair.h"

Wide plan_price(uint32_t cost, uint64_t frequency) {
  return cost == NO_COPY || frequency == NOWHERE ? PLAN_FORBIDDEN : (Wide)cost * frequency;
}

static Choice *choice_of(const Plan *plan, const Operand *operand) {
  return &plan->choices[operand->instruction->id];
}

const Bank *plan_home(const Plan *plan, const Value *value, uint32_t option) {
  if (!value->definition) return value->fixed;
  ValueMapping mapped = choice_of(plan, value->definition)
                            ->options[option]
                            .operands[operand_index(value->definition)];
  return mapped.breakdown ? repair_merged_bank(plan->target, mapped, value->reg) : mapped.bank;
}

static const Bank *chosen_home(const Plan *plan, const Value *value) {
  return plan_home(plan, value, value->definition ? choice_of(plan, value->definition)->chosen : 0);
}

const Bank *plan_bank(const Plan *plan, const Register *reg) {
  return reg->id < plan->value_count ? chosen_home(plan, &plan->values[reg->id]) : NULL;
}

ValueMapping plan_wanted(const Plan *plan, const Operand *use, uint32_t option) {
  const Mapping *mapping = &choice_of(plan, use)->options[option];
  uint32_t index = operand_index(use);
  bool follows_result =
      instruction_is(use->instruction, TRAIT_PHI) || (mapping->moves && index == 1);
  return mapping->operands[follows_result ? 0 : index];
}

// Also settles which copies are shared.
static Wide value_cost(const Plan *plan, Value *value) {
  const Bank *home = value->demands ? chosen_home(plan, value) : NULL;
  if (!home) return 0;
  Wide total = 0, separately[MOST_BANKS];
  unsigned needed = 0;
  for (const Demand *demand = value->demands; demand; demand = demand->next) {
    ValueMapping wanted =
        plan_wanted(plan, demand->operand, choice_of(plan, demand->operand)->chosen);
    if (wanted.breakdown) {
      total +=
          plan_price(repair_cost(plan->target, home, wanted, false), demand->breakdown_frequency);
    } else if (wanted.bank && wanted.bank != home) {
      uint32_t bank = wanted.bank->index;
      separately[bank] = (needed >> bank & 1 ? separately[bank] : 0) +
                         plan_price(copy_cost(plan->target, home, wanted.bank), demand->frequency);
      needed |= 1U << bank;
    }
  }
  value->shared = 0;
  for (uint32_t bank = 0; needed >> bank; bank++) {
    if (!(needed >> bank & 1)) continue;
    Wide once = plan_price(plan->target->copy_costs[home->index][bank], value->frequency);
    bool shared = value->frequency != NOWHERE && once < separately[bank];
    value->shared |= shared << bank;
    total += shared ? once : separately[bank];
  }
  return total;
}

Wide plan_total(Plan *plan) {
  Wide total = 0;
  for (const Choice *choice = plan->choices; choice < plan->choices + plan->choice_count; choice++)
    if (choice->count) total += choice->costs[choice->chosen];
  for (uint32_t i = 0; i < plan->value_count; i++) total += value_cost(plan, &plan->values[i]);
  return total;
}

Register **plan_shared_copy(Plan *plan, const Register *reg, const Bank *bank) {
  Value *value = &plan->values[reg->id];
  if (!value->copies) value->copies = NEW_ARRAY(plan->arena, Register *, MOST_BANKS);
  return &value->copies[bank->index];
}

// Phis are repaired on their edges, and a copy reads a shared one if there is one.
static void cover_inputs(Selector *selector, const Instruction *instruction, Mapping *mapping) {
  if (!mapping->moves && !instruction_is(instruction, TRAIT_PHI)) return;
  mapping->operands = arena_copy(selector->mapper.arena, mapping->operands,
                                 (instruction->operand_count + 1) * sizeof *mapping->operands);
  ValueMapping result = mapping->operands[0];
  FOR_EACH_OPERAND (input, instruction) {
    if (!result.bank || !operand_is_typed(input) || operand_defines(input)) continue;
    if (!mapping->moves || plan_shares(selector->plan, input->reg, result.bank))
      mapping->operands[operand_index(input)] = result;
  }
}

static bool varies(const Plan *plan, const Operand *operand) {
  ValueMapping first = plan_wanted(plan, operand, 0);
  for (uint32_t i = 1; i < choice_of(plan, operand)->count; i++) {
    ValueMapping other = plan_wanted(plan, operand, i);
    if (other.bank != first.bank || other.breakdown != first.breakdown) return true;
  }
  return false;
}

// What depends on the instruction's choice.
static Wide cost_around(Plan *plan, const Instruction *instruction) {
  const Choice *choice = &plan->choices[instruction->id];
  Wide total = choice->costs[choice->chosen];
  plan->visit++;
  FOR_EACH_OPERAND (operand, instruction) {
    Value *value = operand->kind == OPERAND_VIRTUAL ? &plan->values[operand->reg->id] : NULL;
    if (!value || value->visit == plan->visit || !varies(plan, operand)) continue;
    value->visit = plan->visit;
    total += value_cost(plan, value);
  }
  return total;
}

static void prepare(Selector *selector, Decision *decision, uint32_t option) {
  Plan *plan = selector->plan;
  Choice *choice = &plan->choices[decision->instruction->id];
  Candidate *candidate = &decision->candidates[option];
  choice->chosen = option;
  candidate->mapping = choice->options[option];
  if (selector->job->recording && choice->count > 1)
    candidate->around = cost_around(plan, decision->instruction);
  cover_inputs(selector, decision->instruction, &candidate->mapping);
  repairs_find(selector, decision->instruction, candidate);
}

void plan_decide(Selector *selector, Decision *decision) {
  const Choice *choice = &selector->plan->choices[decision->instruction->id];
  uint32_t chosen = choice->chosen;
  decision->count = choice->count;
  decision->candidates = NEW_ARRAY(selector->mapper.arena, Candidate, choice->count);
  decision->chosen = &decision->candidates[chosen];
  if (choice->count == 1) decision->assumption = choice->assumption;
  for (uint32_t i = 0; selector->job->recording && i < choice->count; i++)
    if (i != chosen) prepare(selector, decision, i);
  prepare(selector, decision, chosen); // last, which puts the plan back as it was
}
