// The sentence of each step.
#include "regbank/explain.h"

#include "base/ratio.h"
#include "regbank/crossings.h"
#include "regbank/plan.h"
#include "regbank/regbank.h"
#include "regbank/repair.h"
#include "step/words.h"

const char *explain_repair_subject(Arena *arena, const Repair *repair) {
  return repair->reg ? words_register(arena, repair->reg) : words_operand(arena, repair->operand);
}

const char *explain_repair_code(bool breaks_down, const Operand *operand) {
  return !breaks_down ? "COPY" : operand_defines(operand) ? "merge" : "unmerge";
}

const char *explain_total(Selector *selector, const Decision *decision, const Candidate *candidate,
                          Arena *arena) {
  if (candidate->cost.range == COST_SATURATED) return "more than 64 bits hold";
  uint64_t frequency = MAX(selector_frequency(selector, decision->instruction->block), 1U);
  return string_from_ratio(arena, cost_scaled(candidate->cost, frequency), frequency);
}

static bool same_banks(const Decision *decision, const Candidate *a, const Candidate *b) {
  return !memcmp(a->mapping.operands, b->mapping.operands,
                 decision->instruction->operand_count * sizeof *a->mapping.operands);
}

static const char *greedy_reason(Selector *selector, const Decision *decision, Arena *arena) {
  const Candidate *chosen = decision->chosen, *first = decision->candidates;
  if (chosen == first && (decision->count == 1 || !selector->target->described))
    return chosen->mapping.because;
  if (chosen == first)
    return string_format(arena, "that costs %s, and no other mapping less",
                         explain_total(selector, decision, chosen, arena));
  if (first->cost.range == COST_IMPOSSIBLE)
    return string_format(arena, "in the default mapping %s", candidate_fault(arena, first));
  return string_format(
      arena, "%s costs %s, and the default %s%s",
      same_banks(decision, chosen, first) ? "the same banks as an alternative" : "that",
      explain_total(selector, decision, chosen, arena), first->cut_off ? "at least " : "",
      explain_total(selector, decision, first, arena));
}

static const char *optimal_reason(Selector *selector, const Decision *decision, Arena *arena) {
  const Candidate *chosen = decision->chosen, *rival = NULL;
  for (const Candidate *each = decision->candidates; each < decision->candidates + decision->count;
       each++)
    if (each != chosen && (!rival || each->around < rival->around)) rival = each;
  if (!rival)
    return chosen->mapping.follows ? "that is the only mapping it is known to have"
                                   : chosen->mapping.because;
  if (rival->around >= PLAN_FORBIDDEN) return "its other mappings cannot be repaired";
  const Bank *bank = rival->mapping.operands[rival->mapping.subject].bank;
  const char *other =
      !bank || strcmp(rival->mapping.name, string_format(arena, "on %s", bank->label)) != 0
          ? string_format(arena, "the mapping \"%s\"", rival->mapping.name)
          : bank->label;
  if (rival->around <= chosen->around) return string_format(arena, "%s would be no cheaper", other);
  return string_format(arena, "%s would cost %s more a call", other,
                       selector_per_call(selector, arena, rival->around - chosen->around));
}

const char *explain_reason(Selector *selector, const Decision *decision, Arena *arena) {
  const char *reason = decision->mode == MODE_OPTIMAL  ? optimal_reason(selector, decision, arena)
                       : decision->mode == MODE_GREEDY ? greedy_reason(selector, decision, arena)
                                                       : decision->chosen->mapping.because;
  return reason ? reason : "no rule applies";
}

static const char *destination(Arena *arena, ValueMapping value) {
  if (!value.breakdown) return string_format(arena, "on %s", value.bank->label);
  for (uint32_t i = 0; i < value.breakdown->count; i++)
    if (value.breakdown->items[i].bank != value.bank)
      return string_format(arena, "in %u parts on several banks", value.breakdown->count);
  return string_format(arena, "in %u parts on %s", value.breakdown->count, value.bank->label);
}

static const char *place_of(Arena *arena, const Repair *repair) {
  const Point *point = repair->points;
  if (repair->shared)
    return string_format(arena, "after its definition in bb.%u", point->block->number);
  if (repair->point_count > 1)
    return string_format(arena, "on each of %u edges", repair->point_count);
  if (point->kind == POINT_EDGE)
    return string_format(arena, "in a new block on the edge from bb.%u to bb.%u",
                         point->block->number, point->to->number);
  if (point->kind == POINT_BEFORE) return "first";
  if (point->kind == POINT_AFTER) return "afterwards";
  return string_format(arena, "at the %s of bb.%u", point->kind == POINT_START ? "start" : "end",
                       point->block->number);
}

// Whether one clause can tell of both.
static bool are_alike(const Repair *a, const Repair *b) {
  return a->kind == REPAIR_INSERT && b->kind == REPAIR_INSERT && a->point_count == 1 &&
         b->point_count == 1 && !a->shared && !b->shared && a->current == b->current &&
         a->value.bank == b->value.bank && !a->value.breakdown == !b->value.breakdown &&
         a->points->kind == POINT_BEFORE && b->points->kind == POINT_BEFORE;
}

static const char *subjects_of(Arena *arena, const Repair *first, const Repair *last,
                               uint32_t count) {
  const char *name = explain_repair_subject(arena, first);
  if (count == 1) return name;
  if (count > 2) return string_format(arena, "%u operands", count);
  return first->reg == last->reg
             ? string_format(arena, "both uses of %s", name)
             : string_format(arena, "%s and %s", name, explain_repair_subject(arena, last));
}

// Tells of the repair and of those like it that follow, and returns the last of them.
static const Repair *write_repair(const Repair *repair, const Repair *end, Buffer *out) {
  Arena *arena = out->arena;
  const Repair *last = repair;
  uint32_t count = 1;
  for (const Repair *each = repair + 1;
       each < end && (each->kind < REPAIR_INSERT || are_alike(repair, each)); each++)
    if (each->kind == REPAIR_INSERT) last = each, count++;
  const char *name = subjects_of(arena, repair, last, count), *place = place_of(arena, repair),
             *is = count > 1 ? "are" : "is";
  if (repair->value.breakdown)
    buffer_format(out, "; %s %s %sd %s", name, is, explain_repair_code(true, repair->operand),
                  place);
  else if (!repair->point_count)
    buffer_format(out, "; %s has a copy on %s already, %s", name, repair->value.bank->label,
                  words_register(arena, repair->made[0]));
  else if (operand_defines(repair->operand))
    buffer_format(out, "; %s %s on %s, so a COPY takes it there %s", name,
                  repair->points->input ? "is wanted by a phi" : "must be", repair->current->label,
                  place);
  else
    buffer_format(out, "; %s %s on %s, so a COPY brings %s to %s %s", name, is,
                  repair->current->label, count > 1 ? "each" : "it", repair->value.bank->label,
                  place);
  return last;
}

static void write_repairs(const Candidate *chosen, Buffer *out) {
  enum { MOST_TOLD = 2 };
  uint32_t count = 0;
  const Repair *end = chosen->repairs + chosen->repair_count;
  for (const Repair *repair = chosen->repairs; repair < end; repair++) {
    if ((repair->kind != REPAIR_INSERT && !repair->note) || count++ >= MOST_TOLD) continue;
    if (repair->kind == REPAIR_INSERT)
      repair = write_repair(repair, end, out);
    else
      buffer_format(out, "; %s gets no COPY: %s", explain_repair_subject(out->arena, repair),
                    repair->note);
  }
  if (count > MOST_TOLD)
    buffer_format(out, "; %u more operand%s repaired", count - MOST_TOLD,
                  count - MOST_TOLD == 1 ? " is" : "s are");
}

static void write_crossing(Selector *selector, const Decision *decision, Buffer *out) {
  Crossing crossing;
  if (!crossing_made_by(selector, decision, &crossing)) return;
  const Instruction *mover = crossing.source->instruction;
  const char *name = words_operand(out->arena, crossing.source);
  if (mover != decision->instruction)
    buffer_format(out, "; %s crosses to %s on its way into %s", name, crossing.to->label,
                  words_instruction(out->arena, mover));
  else if (crossing.kind == CROSSING_PHI)
    buffer_format(out, "; its input %s crosses from %s on the way from bb.%u", name,
                  crossing.from->label, crossing.source[1].block->number);
  else
    buffer_format(out, "; that moves %s across from %s", name, crossing.from->label);
}

static void write_choice(Selector *selector, const Decision *decision, Buffer *out) {
  Arena *arena = out->arena;
  const Instruction *instruction = decision->instruction;
  const Candidate *chosen = decision->chosen;
  const Repair *subject = chosen->repair_count ? chosen->repairs : NULL;
  for (uint32_t i = 0; i < chosen->repair_count; i++)
    if (operand_index(chosen->repairs[i].operand) == chosen->mapping.subject)
      subject = &chosen->repairs[i];
  buffer_add(out, words_opcode(arena, instruction));
  if (chosen->mapping.moves && !operand_is_typed(instruction->operands)) {
    buffer_format(out, " takes %s from whichever bank it is on",
                  words_operand(arena, &instruction->operands[1]));
    return;
  }
  if (!subject) {
    buffer_add(out, " has no register that needs a bank");
    return;
  }
  buffer_format(out, " %s %s %s", operand_defines(subject->operand) ? "puts" : "takes",
                explain_repair_subject(arena, subject), destination(arena, subject->value));
  if (decision->mode == MODE_OPTIMAL && subject->reg && operand_defines(subject->operand)) {
    const Function *fast = selector_outcome(selector, MODE_FAST)->function;
    const Bank *bank = register_bank(selector->target, fast->registers.items[subject->reg->id]);
    if (bank && bank != register_bank(selector->target, subject->reg))
      buffer_format(out, ", where Fast has %s", bank->label);
  }
  buffer_format(out, ", because %s", explain_reason(selector, decision, arena));
}

static void write_weighing(Selector *selector, const Decision *decision, Buffer *out) {
  buffer_format(out, "%s has %u mappings to weigh with their repairs",
                words_opcode(out->arena, decision->instruction), decision->count);
  const Candidate *first = decision->candidates;
  if (first->cost.range == COST_IMPOSSIBLE)
    buffer_add(out, "; the default is impossible");
  else
    buffer_format(out, "; the default costs %s",
                  explain_total(selector, decision, first, out->arena));
}

Solution explain_solution(Selector *selector, Arena *arena) {
  const Plan *plan = selector->plan;
  Selector *fast = selector_outcome(selector, MODE_FAST);
  Solution solution = {
      plan->open.count, 0,
      fast->failed ? "impossible"
                   : selector_per_call(selector, arena, crossings_tally(fast, arena).cost),
      plan->cost >= PLAN_FORBIDDEN ? "impossible" : selector_per_call(selector, arena, plan->cost)};
  for (uint32_t i = 0; i < plan->open.count; i++)
    solution.changed += plan->choices[plan->open.items[i]].chosen != 0;
  return solution;
}

static void write_solution(Selector *selector, Buffer *out) {
  Solution solution = explain_solution(selector, out->arena);
  bool proven = selector->plan->proven;
  if (selector->plan->cost >= PLAN_FORBIDDEN) {
    buffer_add(out, "Every choice of mappings that was tried needs a repair that is impossible");
    return;
  }
  buffer_format(out,
                "%s over %u instruction%s with a choice gives a cost of %s a call (Fast: %s), %s",
                proven ? "A minimum cut" : "A search", solution.choices, plural(solution.choices),
                solution.cost, solution.fast_cost,
                proven ? "and nothing is cheaper"
                       : "which is not proven optimal, because this target's choices form no cut");
}

void regbank_write_sentence(void *state, const Step *step, Buffer *out) {
  Selector *selector = state;
  const Decision *decision = step->record;
  if (step->kind == &STEP_SOLVE) {
    write_solution(selector, out);
  } else if (step->kind == &STEP_WEIGH) {
    write_weighing(selector, decision, out);
  } else if (step->kind == &STEP_FAIL) {
    buffer_format(out, "%s cannot be mapped, so the function fails: %s",
                  words_opcode(out->arena, decision->instruction),
                  candidate_fault(out->arena, decision->chosen));
  } else {
    write_choice(selector, decision, out);
    if (decision->chosen->repair_count) write_repairs(decision->chosen, out);
    if (decision->chosen->mapping.widens) buffer_add(out, "; it is widened to 32 bits first");
    write_crossing(selector, decision, out);
  }
  if (step->assumed) buffer_format(out, " (assuming %s)", decision->assumption.text);
  buffer_add_char(out, '.');
}
