#include "regbank/questions.h"

#include "regbank/plan.h"
#include "regbank/regbank.h"
#include "step/asked.h"
#include "step/words.h"

enum { MOST_CROSSINGS = 500 };

// A bank of flags is left out unless a COPY or a virtual register has to do with it.
static const Bank *banks_end(const Selector *selector) {
  const Target *target = selector->target;
  const Bank *last = &target->banks[target->bank_count - 1];
  for (uint32_t id = 0; last->flags_only && id < selector->read_count; id++) {
    const Instruction *instruction = selector->function->instructions.items[id];
    FOR_EACH_OPERAND (operand, instruction)
      if ((operand->kind == OPERAND_VIRTUAL || instruction_is(instruction, TRAIT_COPY)) &&
          operand_bank(target, operand) == last)
        return last + 1;
  }
  return last + !last->flags_only;
}

static void add_bank_once(Json banks, Map *seen, const Bank *end, const char *name,
                          const Bank *bank) {
  void **slot = map_slot(banks.arena, seen, text_of(name));
  if (!*slot && bank && bank < end) explain_add_bank(banks, name, bank);
  *slot = seen;
}

static void add_banks_of_names(const Selector *selector, const Bank *end, Json banks) {
  const Target *target = selector->target;
  Map seen = {0};
  for (const Bank *bank = target->banks; bank < target->banks + target->bank_count; bank++)
    add_bank_once(banks, &seen, end, bank->symbol->name.start, bank);
  for (uint32_t id = 0; id < selector->read_count; id++)
    FOR_EACH_OPERAND (operand, selector->function->instructions.items[id]) {
      if (operand->kind == OPERAND_PHYSICAL)
        add_bank_once(banks, &seen, end, words_operand(banks.arena, operand),
                      operand_bank(target, operand));
      else if (operand->kind == OPERAND_VIRTUAL && operand->reg->class)
        add_bank_once(banks, &seen, end, operand->reg->class->name.start,
                      operand_bank(target, operand));
    }
}

static void answer_target(void *state, JsonValue question, Json answer) {
  (void)question;
  const Target *target = ((Selector *)state)->target;
  const Bank *end = banks_end(state);
  json_add_string(answer, "name", target->name);
  Json banks = json_add_array(answer, "banks"), costs = json_add_array(answer, "copy_costs");
  for (const Bank *bank = target->banks; bank < end; bank++) {
    Json json = json_add_object(banks, NULL);
    explain_add_bank(json, "name", bank);
    json_add_string(json, "label", bank->label);
    json_add_integer(json, "slot", bank->index);
    json_add_integer(json, "size", bank->size);
    for (const Bank *to = target->banks; to < end; to++) {
      if (to == bank) continue;
      Json copy = json_add_object(costs, NULL);
      explain_add_bank(copy, "from", bank);
      explain_add_bank(copy, "to", to);
      if (copy_cost(target, bank, to) == NO_COPY)
        json_add_null(copy, "cost");
      else
        json_add_integer(copy, "cost", copy_cost(target, bank, to));
    }
  }
  add_banks_of_names(state, end, json_add_object(answer, "bank_of"));
}

const char *crossing_name(Arena *arena, const Register *reg, const Operand *served) {
  return reg ? words_register(arena, reg) : words_operand(arena, served);
}

void crossing_add_movement(Selector *selector, Json json, const Crossing *crossing) {
  json_add_string(json, "register", crossing_name(json.arena, crossing->reg, crossing->served));
  explain_add_bank(json, "from", crossing->from);
  explain_add_bank(json, "to", crossing->to);
  json_add_string(json, "frequency", selector_per_call(selector, json.arena, crossing->frequency));
}

void crossing_add_row_site(Json json, const Instruction *instruction) {
  Json site = json_add_object(json, "site");
  json_add_integer(site, "instruction", instruction->id);
  json_add_string(site, "side", "on");
}

Point crossing_phi_edge(const Operand *input) {
  return (Point){.kind = POINT_EDGE, .block = input[1].block, .to = input->instruction->block};
}

static Json add_crossing(Selector *selector, Json list, const Crossing *crossing) {
  static const char *const KINDS[] = {"copy", "bitcast", "phi", "breakdown"};
  const Instruction *instruction = crossing->source->instruction;
  Json json = json_add_object(list, NULL);
  json_add_string(json, "kind", KINDS[crossing->kind]);
  json_add_integer(json, "instruction", instruction->id);
  json_add_integer(json, "operand", operand_index(crossing->source));
  json_add_integer(json, "block", instruction->block->number);
  if (crossing->kind == CROSSING_PHI) {
    Point edge = crossing_phi_edge(crossing->source);
    explain_add_site(json, &edge);
  } else {
    crossing_add_row_site(json, instruction);
  }
  json_add_bool(json, "repair", instruction->added && crossing->kind != CROSSING_PHI);
  crossing_add_movement(selector, json, crossing);
  json_add_string(
      json, "cost",
      selector_per_call(selector, json.arena, (Wide)crossing->cost * crossing->frequency));
  return json;
}

static void add_repair_mark(Selector *selector, Json json, const Instruction *instruction) {
  const Origin *origin = selector_origin(selector, instruction);
  json_add_integer(json, "instruction", instruction->id);
  json_add_integer(json, "block", instruction->block->number);
  json_add_integer(json, "step", origin->step);
  json_add_bool(json, "applied", instruction->presence == PRESENT);
  json_add_string(json, "code", explain_repair_code(origin->breaks_down, origin->served));
  crossing_add_movement(selector, json,
                        &(Crossing){.reg = origin->reg,
                                    .served = origin->served,
                                    .from = origin->from,
                                    .to = origin->to,
                                    .frequency = selector_frequency(selector, instruction->block)});
  json_add_integer(json, "cost", origin->cost);
  json_add_bool(json, "split", instruction->block->added);
  Json operand = json_add_object(json, "operand");
  json_add_integer(operand, "instruction", origin->served->instruction->id);
  json_add_integer(operand, "index", operand_index(origin->served));
}

static void answer_marks(void *state, JsonValue question, Json answer) {
  Selector *selector = state;
  Json repairs = json_add_array(answer, "repairs"), crossings = json_add_array(answer, "crossings");
  FOR_EACH_ELEMENT (each, json_member(question, "blocks")) {
    const Block *block = asked_block(selector->function, each);
    if (!block) json_reject(each, "is no block of the function");
    for (const Instruction *row = block->first; row && !selector->skipped; row = row->next) {
      if (row->added && selector_origin(selector, row)->is_repair)
        add_repair_mark(selector, json_add_object(repairs, NULL), row);
      if (row->presence != PRESENT) continue;
      Crossing crossing;
      FOR_EACH_OPERAND (operand, row)
        if (crossing_at(selector, operand, &crossing)) add_crossing(selector, crossings, &crossing);
    }
  }
}

// A phi's input from a back edge gets its bank after the phi does.
uint32_t crossing_step(const Selector *selector, const Operand *source) {
  const Origin *origin = selector_origin(selector, source->instruction);
  uint32_t step = origin ? origin->step : selector->mapped[source->instruction->id].step;
  return source->kind == OPERAND_VIRTUAL && instruction_is(source->instruction, TRAIT_PHI)
             ? MAX(step, selector->assignments.items[source->reg->id].step)
             : step;
}

bool optimum_is_proven(Selector *selector) {
  const Plan *plan = selector_outcome(selector, MODE_OPTIMAL)->plan;
  return !plan || plan->proven;
}

static const char *verdict_of(Selector *selector, Arena *arena, const Crossing *crossing,
                              Verdict verdict) {
  const char *best = optimum_is_proven(selector) ? "The optimum" : "The best assignment found";
  if (!verdict.avoidable)
    return verdict.instead
               ? string_format(arena, "%s makes this move too.", best)
               : string_format(arena, "%s moves it elsewhere, and is no cheaper.", best);
  const char *name = crossing_name(arena, crossing->reg, crossing->served);
  if (!verdict.instead)
    return string_format(arena, "%s never moves %s to %s.", best, name, crossing->to->label);
  if (verdict.instead->frequency >= crossing->frequency)
    return string_format(arena, "%s shares one move of %s among its uses.", best, name);
  return string_format(arena, "%s moves %s to %s elsewhere, %s times a call.", best, name,
                       crossing->to->label,
                       selector_per_call(selector, arena, verdict.instead->frequency));
}

static void answer_crossings(void *state, JsonValue question, Json answer) {
  (void)question;
  Selector *selector = state;
  Tally tally = crossings_tally(selector, answer.arena);
  const Verdict *verdicts = crossings_judge(selector, answer.arena, &tally);
  Json list = json_add_array(answer, "crossings");
  uint32_t avoidable = 0;
  for (uint32_t i = 0; i < tally.crossings.count; i++) {
    const Crossing *crossing = &tally.crossings.items[i];
    avoidable += verdicts[i].avoidable;
    if (i >= MOST_CROSSINGS) continue;
    Json json = add_crossing(selector, list, crossing);
    json_add_integer(json, "step", crossing_step(selector, crossing->source));
    json_add_bool(json, "avoidable", verdicts[i].avoidable);
    json_add_string(json, "verdict", verdict_of(selector, answer.arena, crossing, verdicts[i]));
  }
  json_add_integer(answer, "count", tally.crossings.count);
  json_add_integer(answer, "avoidable", avoidable);
  json_add_bool(answer, "proven", !tally.crossings.count || optimum_is_proven(selector));
}

static void answer_decided(void *state, JsonValue question, Json answer) {
  const Selector *selector = state;
  JsonValue name = json_member(question, "register");
  const Register *reg = asked_register(selector->function, name);
  if (!reg) json_reject(name, "is no virtual register of the function");
  Assignment assignment = selector->assignments.items[reg->id];
  if (assignment.step)
    json_add_integer(answer, "step", assignment.step);
  else
    json_add_null(answer, "step");
  json_add_bool(answer, "pinned", assignment.pinned);
  Json pins = json_add_array(answer, "pins");
  if (reg->id >= selector->function->read_register_count || !type_is_valid(reg->type) ||
      (assignment.given && !assignment.pinned && !assignment.step))
    return;
  for (uint32_t i = 0; i < selector->target->bank_count; i++)
    if (!selector->target->banks[i].flags_only &&
        selector->target->banks[i].size >= type_bits(reg->type))
      explain_add_bank(pins, NULL, &selector->target->banks[i]);
}

const Question REGBANK_QUESTIONS[] = {{"regbank_target", answer_target},
                                      {"regbank_marks", answer_marks},
                                      {"regbank_crossings", answer_crossings},
                                      {"regbank_why", regbank_answer_why},
                                      {"regbank_decided", answer_decided},
                                      {"regbank_compare", regbank_answer_compare},
                                      {0}};
