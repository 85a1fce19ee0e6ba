// Finds what each operand of a mapping needs, and where the code for it would go.
#include "regbank/plan.h"
#include "regbank/repair.h"
#include "step/words.h"

uint32_t repair_cost(const Target *target, const Bank *current, ValueMapping value, bool defines) {
  uint32_t total = value.breakdown ? target->breakdown_cost : 0;
  for (uint32_t i = 0; current && i < value_part_count(value); i++) {
    const Bank *part = value_part_bank(value, i);
    uint32_t cost = defines ? copy_cost(target, part, current) : copy_cost(target, current, part);
    if (cost == NO_COPY) return NO_COPY;
    total += cost;
  }
  return total;
}

const Bank *repair_merged_bank(const Target *target, ValueMapping value, const Register *reg) {
  uint32_t bits = type_bits(reg->type);
  for (uint32_t i = 0; value.bank->size < bits && i < target->bank_count; i++)
    if (target->banks[i].size >= bits) return &target->banks[i];
  return value.bank;
}

uint64_t point_frequency(Selector *selector, const Point *point) {
  return point->kind == POINT_EDGE ? selector_edge_frequency(selector, point->edge)
                                   : selector_frequency(selector, point->block);
}

// Models canSplitCriticalEdge, and says why not.
static const char *split_obstacle(const Edge *edge) {
  if (text_find(edge->to->attributes, "landing-pad") ||
      text_find(edge->to->attributes, "ehfunclet-entry"))
    return "the edge leads to a landing pad, so it cannot be split";
  if (text_find(edge->to->attributes, "inlineasm-br-indirect-target"))
    return "the edge comes from inline assembly, so it cannot be split";
  unsigned ways = 0;
  bool falls_through = true;
  for (const Instruction *each = block_first_terminator(edge->from); each;
       each = instruction_next(each)) {
    if (instruction_is(each, TRAIT_INDIRECT))
      return "the edge comes from an indirect branch, so it cannot be split";
    falls_through &= !instruction_is(each, TRAIT_BARRIER);
    FOR_EACH_OPERAND (operand, each)
      ways += operand->kind == OPERAND_BLOCK && operand->block == edge->to;
  }
  ways += falls_through && present_block(edge->from->next) == edge->to;
  return ways == 1 ? NULL : "no single branch takes the edge, so it cannot be split";
}

static void give_up(Repair *repair, const char *why) {
  repair->kind = REPAIR_IMPOSSIBLE;
  repair->note = why;
}

static void add_point(Repair *repair, Point point) {
  const char *obstacle = point.kind == POINT_EDGE ? split_obstacle(point.edge) : NULL;
  if (obstacle) give_up(repair, obstacle);
  repair->points[repair->point_count++] = point;
}

static Point on_edge(Edge *edge) {
  return (Point){.kind = POINT_EDGE, .block = edge->from, .to = edge->to, .edge = edge};
}

static bool defined_by_terminator(const Register *reg, const Block *block) {
  const Instruction *definition = reg ? register_definition(reg) : NULL;
  return definition && definition->block == block && instruction_is(definition, TRAIT_TERMINATOR);
}

// The end of the block that a phi's input comes from, or the edge if the value is not there yet.
static Point before_phi(const Operand *input) {
  Block *from = input[1].block;
  Edge *edge = block_edge_to(from, input->instruction->block);
  return edge && defined_by_terminator(input->reg, from)
             ? on_edge(edge)
             : (Point){.kind = POINT_END, .block = from, .edge = edge};
}

static void leave_to_phi(Repair *repair, const char *why) {
  repair->kind = REPAIR_NONE;
  repair->note = why;
}

static void place_phi_input(Selector *selector, Repair *repair) {
  Point point = before_phi(repair->operand);
  bool whole = !repair->value.breakdown;
  if (selector->mode != MODE_OPTIMAL) {
    // LLVM turns this into a reassignment, which would undo the terminator's own mapping.
    if (point.kind == POINT_EDGE && whole) {
      leave_to_phi(repair, "a phi is a copy on its edge already, so the edge need not be split");
      return;
    }
  } else if (point.edge && (point.kind == POINT_EDGE || point.block->successors.count > 1)) {
    const char *obstacle = split_obstacle(point.edge);
    if (!obstacle && point.edge->probability < PROBABILITY_ONE) point = on_edge(point.edge);
    if (obstacle && whole && (point.kind == POINT_EDGE || !selector->target->repairs_phi_inputs)) {
      leave_to_phi(repair, obstacle);
      return;
    }
  }
  add_point(repair, point);
}

static bool mentions(const Instruction *instruction, const Operand *like, bool defines) {
  FOR_EACH_OPERAND (operand, instruction)
    if (operand->kind == like->kind && operand_defines(operand) == defines &&
        (like->kind == OPERAND_VIRTUAL ? operand->reg == like->reg
                                       : operand->physical == like->physical))
      return true;
  return false;
}

static void place_terminator_use(Repair *repair) {
  const Instruction *user = repair->operand->instruction;
  add_point(repair, (Point){.kind = POINT_END, .block = user->block});
  for (const Instruction *each = instruction_previous(user);
       each && instruction_is(each, TRAIT_TERMINATOR); each = instruction_previous(each))
    if (mentions(each, repair->operand, true))
      give_up(repair, "an earlier terminator defines it, and no code can go between terminators");
}

static void place_on_every_edge(Selector *selector, Repair *repair) {
  const Instruction *terminator = repair->operand->instruction;
  const EdgeVector *edges = &terminator->block->successors;
  repair->points = NEW_ARRAY(selector->mapper.arena, Point, edges->count + 1);
  for (uint32_t i = 0; i < edges->count; i++) {
    Block *to = edges->items[i]->to;
    bool alone = to->predecessors.count == 1 && to != selector->function->entry &&
                 block_first(to) == block_first_non_phi(to);
    add_point(repair, alone ? (Point){.kind = POINT_START, .block = to} : on_edge(edges->items[i]));
  }
  if (!edges->count) give_up(repair, "its terminator leads nowhere, so no code can follow it");
  for (const Instruction *each = instruction_next(terminator); each; each = instruction_next(each))
    if (mentions(each, repair->operand, false))
      give_up(repair, "a later terminator reads it, and no code can go between terminators");
}

// The register moves to the terminator's bank, and its uses repair themselves as they come. Only
// the phis that are mapped already need a copy now.
static void place_for_mapped_phis(Selector *selector, Repair *repair) {
  VECTOR(Operand *) inputs = {0};
  FOR_EACH_USE (use, repair->reg) {
    const Instruction *user = use->instruction;
    if (selector->target->repairs_phi_inputs && instruction_is(user, TRAIT_PHI) && !user->added &&
        selector->mapped[user->id].step)
      VECTOR_PUSH(selector->mapper.arena, &inputs, use);
  }
  repair->points = NEW_ARRAY(selector->mapper.arena, Point, inputs.count + 1);
  for (uint32_t i = 0; i < inputs.count; i++) {
    Point point = before_phi(inputs.items[i]);
    point.input = inputs.items[i];
    add_point(repair, point);
  }
  if (inputs.count) return;
  repair->kind = REPAIR_REASSIGN;
  repair->note = "its uses can repair it where they are, so no edge need be split";
}

static void place_terminator_result(Selector *selector, Repair *repair) {
  bool one_way = repair->operand->instruction->block->successors.count == 1;
  if (repair->reg && !repair->value.breakdown &&
      !selector->assignments.items[repair->reg->id].given)
    place_for_mapped_phis(selector, repair);
  else if (!repair->reg || one_way)
    place_on_every_edge(selector, repair);
  else
    give_up(repair, "a repair on each edge out of its terminator would define it more than once");
}

void repair_place(Selector *selector, Repair *repair) {
  Instruction *instruction = repair->operand->instruction;
  bool defines = operand_defines(repair->operand);
  repair->kind = REPAIR_INSERT;
  repair->points = NEW(selector->mapper.arena, Point);
  if (instruction_is(instruction, TRAIT_PHI)) {
    if (defines)
      add_point(repair, (Point){.kind = POINT_START, .block = instruction->block});
    else
      place_phi_input(selector, repair);
  } else if (!instruction_is(instruction, TRAIT_TERMINATOR)) {
    add_point(repair, (Point){.kind = defines ? POINT_AFTER : POINT_BEFORE,
                              .block = instruction->block,
                              .instruction = instruction});
  } else if (defines) {
    place_terminator_result(selector, repair);
  } else {
    place_terminator_use(repair);
  }
}

static void share_copy(Selector *selector, Repair *repair) {
  Instruction *definition = register_definition(repair->reg);
  repair->kind = REPAIR_INSERT;
  repair->shared = true;
  repair->points = NEW(selector->mapper.arena, Point);
  add_point(repair,
            (Point){.kind = instruction_is(definition, TRAIT_PHI) ? POINT_START : POINT_AFTER,
                    .block = definition->block,
                    .instruction = definition});
}

static const char *no_copy(Selector *selector, const Bank *from, const Bank *to) {
  return string_format(selector->mapper.arena, "the target cannot copy from %s to %s", from->label,
                       to->label);
}

static void find_code(Selector *selector, Repair *repair) {
  bool defines = operand_defines(repair->operand), whole = !repair->value.breakdown;
  if (defines && !repair->current)
    repair->merged = repair_merged_bank(selector->target, repair->value, repair->reg);
  repair->cost = repair_cost(selector->target, defines ? repair_to(repair) : repair->current,
                             repair->value, defines);
  if (selector->plan && repair->reg && whole && !defines &&
      plan_shares(selector->plan, repair->reg, repair->value.bank))
    share_copy(selector, repair);
  else
    repair_place(selector, repair);
  if (repair->cost == NO_COPY && repair->kind != REPAIR_REASSIGN)
    give_up(repair, no_copy(selector, repair_from(repair), repair_to(repair)));
}

// Models assignmentMatch.
static void find_repair(Selector *selector, const Mapping *mapping, Repair *repair) {
  const Register *reg = repair->reg;
  bool defines = operand_defines(repair->operand), whole = !repair->value.breakdown;
  if (reg && !repair->current && !defines && selector->plan)
    repair->current = plan_bank(selector->plan, reg);
  bool overwritten = mapping->overwrites && defines && reg &&
                     reg->class != repair->value.bank->symbol &&
                     !selector->assignments.items[reg->id].pinned;
  if (!repair->current && (!reg || reg->class))
    give_up(repair, "no bank of the target covers it");
  else if (whole && (!repair->current || overwritten))
    repair->kind = REPAIR_REASSIGN;
  else if ((!whole || repair->current != repair->value.bank) &&
           !instruction_is(repair->operand->instruction, TRAIT_DEBUG))
    find_code(selector, repair);
}

// Models cannotCopy, for the moves that an instruction makes itself.
static void verify_moves(Selector *selector, const Instruction *instruction, Mapping *mapping) {
  const Bank *to = mapping->operands[0].bank;
  if (!to || !(mapping->moves || instruction_is(instruction, TRAIT_PHI) || is_bitcast(instruction)))
    return;
  FOR_EACH_OPERAND (operand, instruction) {
    const Bank *from = mapping->operands[operand_index(operand)].bank;
    if (!from) from = operand_bank(selector->target, operand);
    if (from && !(operand->flags & OPERAND_IMPLICIT) &&
        copy_cost(selector->target, from, to) == NO_COPY)
      mapping->fault = no_copy(selector, from, to);
  }
}

void repairs_find(Selector *selector, Instruction *instruction, Candidate *candidate) {
  const Target *target = selector->target;
  mapping_verify(&selector->mapper, instruction, &candidate->mapping);
  if (!candidate->mapping.fault) verify_moves(selector, instruction, &candidate->mapping);
  if (candidate->mapping.fault) return;
  candidate->repairs = arena_uninitialized(
      selector->mapper.arena, (uint64_t)instruction->operand_count * sizeof *candidate->repairs);
  FOR_EACH_OPERAND (operand, instruction) {
    ValueMapping value = candidate->mapping.operands[operand_index(operand)];
    bool physical = operand->kind == OPERAND_PHYSICAL;
    if (!value.bank || !(physical ? target->described : operand_is_typed(operand))) continue;
    Repair *repair = &candidate->repairs[candidate->repair_count++];
    *repair = (Repair){.operand = operand,
                       .reg = physical ? NULL : operand->reg,
                       .current = operand_bank(target, operand),
                       .value = value};
    find_repair(selector, &candidate->mapping, repair);
  }
}

const char *candidate_fault(Arena *arena, const Candidate *candidate) {
  for (uint32_t i = 0; i < candidate->repair_count; i++) {
    const Repair *repair = &candidate->repairs[i];
    if (repair->kind == REPAIR_IMPOSSIBLE)
      return string_format(arena, "%s cannot be repaired: %s",
                           repair->reg ? words_register(arena, repair->reg)
                                       : words_operand(arena, repair->operand),
                           repair->note);
  }
  return candidate->mapping.fault;
}
