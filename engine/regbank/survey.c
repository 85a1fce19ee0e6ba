// Builds optimal mode's plan: each instruction's mappings, and each register's uses.
//
// A target's default mapping depends on the banks chosen before it, so the survey runs Fast mode
// without its repairs and then takes the banks away again. Fast's answer is thus among the choices.
#include "regbank/plan.h"

#include "regbank/repair.h"

static void drop_faulty(Mapper *mapper, const Instruction *instruction, Mappings *mappings) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < mappings->count; i++) {
    mapping_verify(mapper, instruction, &mappings->items[i]);
    if (!mappings->items[i].fault) mappings->items[kept++] = mappings->items[i];
  }
  mappings->count = MAX(kept, 1U);
}

static void assign_as_fast(Selector *selector, const Instruction *instruction,
                           const Mapping *mapping) {
  FOR_EACH_OPERAND (operand, instruction) {
    const Bank *bank = mapping->operands[operand_index(operand)].bank;
    if (!bank || !operand_is_typed(operand)) continue;
    Register *reg = operand->reg;
    Assignment assignment = selector->assignments.items[reg->id];
    bool decides = operand_defines(operand) && !mapping->fault &&
                   !instruction_is(instruction, TRAIT_DEBUG) &&
                   (!assignment.given || (mapping->overwrites && !assignment.pinned));
    if (decides) selector->plan->values[reg->id].definition = operand;
    if (!reg->class || (decides && mapping->overwrites)) reg->class = bank->symbol;
  }
}

static void list_choices(Selector *selector, const Instruction *instruction) {
  Mapper *mapper = &selector->mapper;
  Plan *plan = selector->plan;
  Mappings mappings = {NEW(plan->arena, Mapping), 1, 1};
  selector->target->map(mapper, instruction, mappings.items);
  bool debug = instruction_is(instruction, TRAIT_DEBUG);
  if (!debug) selector->target->add_choices(mapper, instruction, &mappings);
  drop_faulty(mapper, instruction, &mappings);
  assign_as_fast(selector, instruction, mappings.items);
  if (debug) return;
  plan->choices[instruction->id] = (Choice){.options = mappings.items,
                                            .costs = NEW_ARRAY(plan->arena, Wide, mappings.count),
                                            .count = mappings.count,
                                            .assumption = mapper->assumption};
  if (mappings.count > 1) VECTOR_PUSH(plan->arena, &plan->open, instruction->id);
}

static void rehearse(Selector *selector) {
  for (uint32_t i = 0; i < selector->order.count; i++)
    FOR_EACH_INSTRUCTION (instruction, selector->order.reverse_postorder[i]) {
      selector->mapper.assumption.text = NULL;
      if (selector->target->maps(&selector->mapper, instruction))
        list_choices(selector, instruction);
    }
}

// An instruction that the pass leaves alone may rely on the bank that Fast mode gives.
static bool has_unmapped_use(const Selector *selector, const Register *reg) {
  FOR_EACH_USE (use, reg)
    if (!selector->plan->choices[use->instruction->id].count &&
        !instruction_is(use->instruction, TRAIT_DEBUG) &&
        order_reaches(&selector->order, use->instruction->block))
      return true;
  return false;
}

// A register that no choice decides keeps its bank from the rehearsal.
static void settle(Selector *selector, Register *reg, Symbol *class_before) {
  Value *value = &selector->plan->values[reg->id];
  if (has_unmapped_use(selector, reg)) value->definition = NULL;
  value->reg = reg;
  value->fixed = register_bank(selector->target, reg);
  reg->class = class_before;
  if (!value->definition && value->fixed && !class_before) {
    selector_assign(selector, reg, value->fixed, NULL);
    selector->assignments.items[reg->id].given = true;
  }
  const Instruction *definition = register_definition(reg);
  bool can_follow = definition && selector->plan->choices[definition->id].count &&
                    !instruction_is(definition, TRAIT_TERMINATOR);
  value->frequency = can_follow ? selector_frequency(selector, definition->block) : NOWHERE;
}

static uint64_t repair_frequency(Selector *selector, Operand *operand, ValueMapping value) {
  const Instruction *instruction = operand->instruction;
  if (!instruction_is(instruction, TRAIT_PHI | TRAIT_TERMINATOR))
    return selector_frequency(selector, instruction->block);
  Repair repair = {.operand = operand, .value = value};
  if (operand->kind == OPERAND_VIRTUAL) repair.reg = operand->reg;
  repair_place(selector, &repair);
  if (repair.kind == REPAIR_IMPOSSIBLE) return NOWHERE;
  if (repair.kind == REPAIR_NONE)
    return selector_edge_frequency(selector, block_edge_to(operand[1].block, instruction->block));
  uint64_t total = 0;
  for (uint32_t i = 0; i < repair.point_count; i++)
    total += point_frequency(selector, &repair.points[i]);
  return total;
}

// The part of a mapping's cost that no other choice affects.
static Wide own_cost(Selector *selector, const Instruction *instruction, uint32_t option) {
  const Plan *plan = selector->plan;
  const Target *target = selector->target;
  const Mapping *mapping = &plan->choices[instruction->id].options[option];
  uint64_t frequency = selector_frequency(selector, instruction->block);
  Wide total = target->described ? plan_price(mapping->cost, frequency) : 0;
  const ValueMapping *values = mapping->operands;
  if (is_bitcast(instruction) && values[0].bank && values[1].bank && !values[0].breakdown)
    total += plan_price(copy_cost(target, values[1].bank, values[0].bank), frequency);
  FOR_EACH_OPERAND (operand, instruction) {
    bool defines = operand_defines(operand), typed = operand_is_typed(operand);
    if (typed && !defines) continue;
    ValueMapping value =
        defines ? values[operand_index(operand)] : plan_wanted(plan, operand, option);
    if (!value.bank || !(typed || target->described || mapping->moves)) continue;
    const Bank *home = typed ? plan_home(plan, &plan->values[operand->reg->id], option)
                             : operand_bank(target, operand);
    if (home && (home != value.bank || value.breakdown))
      total += plan_price(repair_cost(target, home, value, defines),
                          repair_frequency(selector, operand, value));
  }
  return total;
}

static void add_demand(Selector *selector, Operand *use) {
  Plan *plan = selector->plan;
  Value *value = &plan->values[use->reg->id];
  Demand *demand = NEW(plan->arena, Demand);
  *demand = (Demand){use, repair_frequency(selector, use, (ValueMapping){0}), 0, value->demands};
  if (selector->target->described)
    demand->breakdown_frequency =
        repair_frequency(selector, use, (ValueMapping){.breakdown = &(Breakdown){0}});
  value->demands = demand;
}

void plan_make(Selector *selector) {
  Arena *arena = selector->job->arena;
  const Function *function = selector->function;
  Plan *plan = selector->plan = NEW(arena, Plan);
  *plan = (Plan){.target = selector->target,
                 .arena = arena,
                 .choices = NEW_ARRAY(arena, Choice, selector->read_count),
                 .values = NEW_ARRAY(arena, Value, function->registers.count),
                 .choice_count = selector->read_count,
                 .value_count = function->registers.count};
  Symbol **classes = NEW_ARRAY(arena, Symbol *, plan->value_count);
  for (uint32_t i = 0; i < plan->value_count; i++) classes[i] = function->registers.items[i]->class;
  rehearse(selector);
  for (uint32_t i = 0; i < plan->value_count; i++)
    settle(selector, function->registers.items[i], classes[i]);
  for (uint32_t id = 0; id < plan->choice_count; id++) {
    const Instruction *instruction = function->instructions.items[id];
    Choice *choice = &plan->choices[id];
    if (!choice->count || choice->options->fault) continue;
    for (uint32_t i = 0; i < choice->count; i++)
      choice->costs[i] = own_cost(selector, instruction, i);
    FOR_EACH_OPERAND (operand, instruction)
      if (operand_is_typed(operand) && !operand_defines(operand)) add_demand(selector, operand);
  }
  plan_solve(plan, function);
  if (!plan->proven)
    job_warn(selector->job, function->source->text.start,
             "%.*s: this target's choices do not form a minimum cut, so the answer is not proven "
             "optimal",
             TEXT_ARGS(function->source->name));
}
