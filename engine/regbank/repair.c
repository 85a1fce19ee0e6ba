// Applies a mapping: adds its repairs, splits edges, and rewrites the instruction. A repair's
// `made` registers stand for LLVM's OperandsMapper.
#include "regbank/repair.h"

#include "mir/edit.h"
#include "mir/print.h"
#include "regbank/plan.h"
#include "step/words.h"

static void note_assignment(Selector *selector, const Register *reg, const Instruction *by) {
  VECTOR_RESERVE(selector->job->arena, &selector->assignments, (uint64_t)reg->id + 1);
  selector->assignments.items[reg->id].step = selector->step_count;
  selector->assignments.items[reg->id].instruction = by;
}

void selector_assign(Selector *selector, Register *reg, const Bank *bank, const Instruction *by) {
  edit_set_class(selector->function, reg, bank->symbol);
  note_assignment(selector, reg, by);
}

// Notes the origin of each instruction that has been added since the last call.
static void note_origin(Selector *selector, Origin origin) {
  origin.step = selector->step_count;
  while (selector->read_count + selector->origins.count < selector->function->instructions.count)
    VECTOR_PUSH(selector->job->arena, &selector->origins, origin);
}

static Block *split(Selector *selector, const Point *point) {
  if (point->edge->to != point->to) return point->edge->to; // by another repair of this step
  Function *function = selector->function;
  selector_frequency(selector, point->block); // they are those of the CFG as it came
  Block *from = point->block, *following = present_block(from->next);
  const Instruction *last = block_last(from);
  bool falls_through =
      following && block_edge_to(from, following) && !(last && instruction_is(last, TRAIT_BARRIER));
  Block *middle = edit_split_edge(function, point->edge);
  if (falls_through && following != point->to)
    edit_insert(function, from, NULL, "G_BR %%bb.%u", following->number);
  edit_insert(function, middle, NULL, "G_BR %%bb.%u", point->to->number);
  note_origin(selector, (Origin){0});
  selector->split_count++;
  return middle;
}

static Instruction *after_phis(const Block *block) {
  Instruction *first = block_first_non_phi(block);
  return first && text_is(first->opcode->name, "EH_LABEL") &&
                 text_find(block->attributes, "landing-pad")
             ? first->next
             : first;
}

static void insert_at(Selector *selector, const Repair *repair, const Point *point,
                      const char *code) {
  Block *block = point->kind == POINT_EDGE ? split(selector, point) : point->block;
  Instruction *before = point->instruction;
  if (point->kind == POINT_AFTER)
    before = before->next;
  else if (point->kind == POINT_START)
    before = repair->shared ? after_phis(block) : block_first_non_phi(block);
  else if (point->kind != POINT_BEFORE)
    before = block_first_terminator(block);
  edit_insert(selector->function, block, before, "%s", code);
  const Bank *whole = operand_defines(repair->operand) ? repair_to(repair) : repair->current;
  bool crosses = false;
  for (uint32_t i = 0; whole && i < value_part_count(repair->value); i++)
    crosses |= value_part_bank(repair->value, i) != whole;
  note_origin(selector, (Origin){.served = point->input ? point->input : repair->operand,
                                 .reg = repair->reg,
                                 .from = repair_from(repair),
                                 .to = repair_to(repair),
                                 .point = *point,
                                 .cost = repair->cost,
                                 .is_repair = true,
                                 .breaks_down = repair->value.breakdown,
                                 .crosses = crosses});
}

static Type part_type(const Repair *repair) {
  if (!repair->reg)
    return (Type){.element = ELEMENT_SCALAR,
                  .element_bits = MIN(repair->current->size, repair->value.bank->size)};
  Type type = repair->reg->type;
  uint32_t parts = value_part_count(repair->value);
  if (parts == 1) return type;
  if (!type.lanes)
    return (Type){.element = ELEMENT_SCALAR, .element_bits = type.element_bits / parts};
  type.lanes = type.lanes == parts ? 0 : type.lanes / parts;
  return type;
}

static Register *new_register(Selector *selector, const Repair *repair, const Bank *bank) {
  Register *reg = edit_new_register(selector->function, part_type(repair), bank->symbol);
  if (repair->reg && !repair->value.breakdown) reg->type_text = repair->reg->type_text;
  note_assignment(selector, reg, repair->operand->instruction);
  return reg;
}

static const char *spelled(Arena *arena, const Register *reg, bool as_use) {
  return as_use
             ? string_format(arena, "%%%.*s(%.*s)", TEXT_ARGS(reg->name), TEXT_ARGS(reg->type_text))
             : words_register(arena, reg);
}

static const char *spelled_parts(Arena *arena, const Repair *repair, bool as_uses) {
  Buffer list = buffer_new(arena);
  for (uint32_t i = 0; i < value_part_count(repair->value); i++)
    buffer_format(&list, "%s%s", i ? ", " : "", spelled(arena, repair->made[i], as_uses));
  return buffer_text(&list).start;
}

static const char *repair_opcode(const Repair *repair) {
  if (!repair->value.breakdown) return "COPY";
  if (!operand_defines(repair->operand)) return "G_UNMERGE_VALUES";
  uint32_t lanes = repair->reg->type.lanes;
  return !lanes                                    ? "G_MERGE_VALUES"
         : lanes == repair->value.breakdown->count ? "G_BUILD_VECTOR"
                                                   : "G_CONCAT_VECTORS";
}

static void keep_phi_inputs(Selector *selector, Repair *repair) {
  Arena *arena = selector->mapper.arena;
  selector_assign(selector, repair->reg, repair->value.bank, repair->operand->instruction);
  for (const Point *point = repair->points; point < repair->points + repair->point_count; point++) {
    Register *copy = new_register(selector, repair, repair->current);
    insert_at(selector, repair, point,
              string_format(arena, "%s = COPY %s", spelled(arena, copy, false),
                            spelled(arena, repair->reg, true)));
    edit_set_register(selector->function, point->input, copy);
  }
}

// Models repairReg.
static void insert_repair(Selector *selector, Repair *repair) {
  Arena *arena = selector->mapper.arena;
  uint32_t parts = value_part_count(repair->value);
  Register **shared =
      repair->shared ? plan_shared_copy(selector->plan, repair->reg, repair->value.bank) : NULL;
  repair->made = NEW_ARRAY(arena, Register *, parts);
  if (shared && *shared) {
    repair->made[0] = *shared;
    repair->point_count = 0;
    return;
  }
  for (uint32_t i = 0; i < parts; i++)
    repair->made[i] = new_register(selector, repair, value_part_bank(repair->value, i));
  if (shared) *shared = repair->made[0];
  if (repair->merged)
    selector_assign(selector, repair->reg, repair->merged, repair->operand->instruction);
  bool defines = operand_defines(repair->operand);
  const char *whole =
      repair->reg ? spelled(arena, repair->reg, !defines) : words_operand(arena, repair->operand);
  const char *pieces = spelled_parts(arena, repair, defines);
  const char *code = string_format(arena, "%s = %s %s", defines ? whole : pieces,
                                   repair_opcode(repair), defines ? pieces : whole);
  for (uint32_t i = 0; i < repair->point_count; i++)
    insert_at(selector, repair, &repair->points[i], code);
}

// Copies the instruction's own text, with the mapping's replacement for its opcode.
static void add_between(Buffer *out, const Instruction *instruction, const Mapping *mapping,
                        const char *start, const char *end) {
  if (mapping->replacement && start <= instruction->name.start && instruction->name.start < end) {
    buffer_add_text(out, text_between(start, instruction->name.start));
    buffer_add_text(out, mapping->replacement->name);
    start = text_end(instruction->name);
  }
  buffer_add_text(out, text_between(start, end));
}

// Writes the instruction anew: for one part of each value, or with a replacement for all of them.
static void reissue(Selector *selector, Instruction *instruction, const Candidate *candidate,
                    uint32_t part) {
  Arena *arena = selector->mapper.arena;
  Buffer text = buffer_new(arena);
  const char *done = instruction->text.start;
  const Repair *repair = candidate->repairs, *end = repair + candidate->repair_count;
  FOR_EACH_OPERAND (operand, instruction) {
    add_between(&text, instruction, &candidate->mapping, done, operand->text.start);
    done = text_end(operand->text);
    while (repair < end && repair->operand < operand) repair++;
    bool as_use = !operand_defines(operand);
    if (repair == end || repair->operand != operand || !repair->made)
      print_operand(operand, &text);
    else if (candidate->mapping.replacement)
      buffer_add(&text, spelled_parts(arena, repair, as_use));
    else
      buffer_add(&text, spelled(arena, repair->made[repair->value.breakdown ? part : 0], as_use));
  }
  add_between(&text, instruction, &candidate->mapping, done, text_end(instruction->text));
  edit_insert(selector->function, instruction->block, instruction, "%s", buffer_text(&text).start);
  note_origin(selector, (Origin){.served = instruction->operands});
}

// Models applyDefaultMapping, and what a target's applyMappingImpl does for a breakdown.
static void rewrite(Selector *selector, Instruction *instruction, const Candidate *candidate) {
  uint32_t issues = candidate->mapping.replacement ? 1 : 0;
  for (uint32_t i = 0; i < candidate->repair_count; i++) {
    const Repair *repair = &candidate->repairs[i];
    if (!repair->made) continue;
    if (repair->reg && !repair->value.breakdown)
      edit_set_register(selector->function, repair->operand, repair->made[0]);
    else if (!candidate->mapping.replacement)
      issues = MAX(issues, value_part_count(repair->value));
  }
  for (uint32_t part = 0; part < issues; part++) reissue(selector, instruction, candidate, part);
  if (issues) edit_erase(selector->function, instruction);
}

void repairs_apply(Selector *selector, Instruction *instruction, Candidate *candidate) {
  bool inserted = false;
  for (uint32_t i = 0; i < candidate->repair_count; i++) {
    Repair *repair = &candidate->repairs[i];
    if (repair->kind == REPAIR_REASSIGN)
      selector_assign(selector, repair->reg, repair->value.bank, instruction);
    if (repair->kind != REPAIR_INSERT) continue;
    inserted = true;
    if (repair->points->input)
      keep_phi_inputs(selector, repair);
    else
      insert_repair(selector, repair);
  }
  if (inserted || candidate->mapping.replacement) rewrite(selector, instruction, candidate);
  if (!candidate->mapping.widens) return;
  Operand *narrow = &instruction->operands[candidate->mapping.widens];
  note_assignment(selector, selector->target->widen(&selector->mapper, narrow), instruction);
  note_origin(selector, (Origin){.served = narrow});
}
