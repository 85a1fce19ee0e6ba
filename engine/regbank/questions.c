// The questions that a view asks of RegBankSelect, apart from those about one step.
#include "regbank/explain.h"

#include "base/bitset.h"
#include "regbank/crossings.h"
#include "regbank/plan.h"
#include "regbank/repair.h"
#include "regbank/words.h"

enum { MOST_CROSSINGS = 500, MOST_SITES = 200, MOST_DIFFERENCES = 2000, MOST_LINKS = 40 };

static void add_bank_once(Json banks, Map *seen, const char *name, const Bank *bank) {
  void **slot = map_slot(banks.arena, seen, text_of(name));
  if (!*slot && bank) explain_add_bank(banks, name, bank);
  *slot = seen;
}

static void add_banks_of_names(const Selector *selector, Json banks) {
  const Target *target = selector->target;
  Map seen = {0};
  for (const Bank *bank = target->banks; bank < target->banks + target->bank_count; bank++)
    add_bank_once(banks, &seen, bank->symbol->name.start, bank);
  for (uint32_t id = 0; id < selector->read_count; id++)
    FOR_EACH_OPERAND (operand, selector->function->instructions.items[id]) {
      if (operand->kind == OPERAND_PHYSICAL)
        add_bank_once(banks, &seen, words_operand(banks.arena, operand),
                      operand_bank(target, operand));
      else if (operand->kind == OPERAND_VIRTUAL && operand->reg->class)
        add_bank_once(banks, &seen, operand->reg->class->name.start, operand_bank(target, operand));
    }
}

static void answer_target(void *state, JsonValue question, Json answer) {
  (void)question;
  const Target *target = ((Selector *)state)->target;
  const Bank *end = target->banks + target->bank_count;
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
  add_banks_of_names(state, json_add_object(answer, "bank_of"));
}

static const char *moved_name(Arena *arena, const Register *reg, const Operand *served) {
  return reg ? words_register(arena, reg) : words_operand(arena, served);
}

static void add_movement(Selector *selector, Json json, const Crossing *crossing) {
  json_add_string(json, "register", moved_name(json.arena, crossing->reg, crossing->served));
  explain_add_bank(json, "from", crossing->from);
  explain_add_bank(json, "to", crossing->to);
  json_add_string(json, "frequency", selector_per_call(selector, json.arena, crossing->frequency));
}

static void add_row_site(Json json, const Instruction *instruction) {
  Json site = json_add_object(json, "site");
  json_add_integer(site, "instruction", instruction->id);
  json_add_string(site, "side", "on");
}

static Point phi_edge(const Operand *input) {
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
    Point edge = phi_edge(crossing->source);
    explain_add_site(json, &edge);
  } else {
    add_row_site(json, instruction);
  }
  json_add_bool(json, "repair", instruction->added && crossing->kind != CROSSING_PHI);
  add_movement(selector, json, crossing);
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
  add_movement(selector, json,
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
  for (JsonValue each = json_first(json_member(question, "blocks")); each.node;
       each = json_next(each)) {
    const char *number = string_format(answer.arena, "%u", json_index_or(each, 0));
    const Block *block = function_find_block(selector->function, text_of(number));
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

static uint32_t step_of(const Selector *selector, const Instruction *instruction) {
  const Origin *origin = selector_origin(selector, instruction);
  return origin ? origin->step : selector->mapped[instruction->id].step;
}

static bool is_proven(Selector *selector) {
  const Plan *plan = selector_outcome(selector, MODE_OPTIMAL)->plan;
  return !plan || plan->proven;
}

static const char *verdict_of(Selector *selector, Arena *arena, const Crossing *crossing,
                              Verdict verdict) {
  const char *best = is_proven(selector) ? "The optimum" : "The best assignment found";
  if (!verdict.avoidable)
    return verdict.instead
               ? string_format(arena, "%s makes this move too.", best)
               : string_format(arena, "%s moves it elsewhere, and is no cheaper.", best);
  const char *name = moved_name(arena, crossing->reg, crossing->served);
  if (!verdict.instead)
    return string_format(arena, "%s never moves %s to %s.", best, name, crossing->to->label);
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
    json_add_integer(json, "step", step_of(selector, crossing->source->instruction));
    json_add_bool(json, "avoidable", verdicts[i].avoidable);
    json_add_string(json, "verdict", verdict_of(selector, answer.arena, crossing, verdicts[i]));
  }
  json_add_integer(answer, "count", tally.crossings.count);
  json_add_integer(answer, "avoidable", avoidable);
  json_add_bool(answer, "proven", !tally.crossings.count || is_proven(selector));
}

static void add_link(Json links, uint32_t step, const Instruction *instruction, const char *name,
                     const char *sentence) {
  Json link = json_add_object(links, NULL);
  json_add_integer(link, "step", step);
  json_add_string(link, "sentence", sentence);
  json_add_integer(link, "block", instruction->block->number);
  json_add_integer(link, "instruction", instruction->id);
  json_add_string(link, "register", name);
}

static const Decision *decision_of(const Selector *selector, const Instruction *instruction) {
  return instruction && !instruction->added ? selector->mapped[instruction->id].decision : NULL;
}

// Says why the register is on its bank, then why the register that this rests on is, and so on.
static void add_causes(Selector *selector, Json links, const Register *reg, BitSet told) {
  Arena *arena = links.arena;
  for (uint32_t count = 0; reg && reg->class && !bitset_has(told, reg->id) && count < MOST_LINKS;
       count++) {
    bitset_add(told, reg->id);
    Assignment assignment = selector->assignments.items[reg->id];
    const Decision *decision = decision_of(selector, assignment.instruction);
    const Instruction *by = decision ? decision->instruction : register_definition(reg);
    const Bank *bank = register_bank(selector->target, reg);
    if (!by || !bank) return;
    const char *name = words_register(arena, reg), *cause;
    if (!decision)
      cause = assignment.pinned ? "because you pinned it there" : "as the input gives it";
    else
      cause = string_format(arena, "where %s %s it, because %s", words_instruction(arena, by),
                            by == register_definition(reg) ? "puts" : "wants",
                            explain_reason(selector, decision, arena));
    add_link(links, assignment.step, by, name,
             string_format(arena, "%s is on %s, %s.", name, bank->label, cause));
    bool by_rule =
        decision && decision->mode != MODE_OPTIMAL && decision->chosen == decision->candidates;
    reg = by_rule ? decision->chosen->mapping.follows : NULL;
  }
}

static const char *purpose_of(Selector *selector, Arena *arena, const Crossing *crossing) {
  const Instruction *served = crossing->served->instruction;
  const Decision *decision = decision_of(selector, served);
  if (crossing->kind == CROSSING_PHI)
    return string_format(arena, "on the edge from bb.%u into %s", crossing->source[1].block->number,
                         words_instruction(arena, served));
  if (served == crossing->source->instruction)
    return string_format(arena, "in %s", words_instruction(arena, served));
  bool result = operand_defines(crossing->served);
  const char *purpose = string_format(arena, "in a repair %s %s", result ? "after" : "for",
                                      words_instruction(arena, served));
  const Mapping *mapping = decision ? &decision->chosen->mapping : NULL;
  if (!mapping || instruction_is(served, TRAIT_PHI) ||
      mapping->operands[mapping->subject].bank !=
          mapping->operands[operand_index(crossing->served)].bank)
    return purpose;
  return string_format(arena, "%s, which works on %s because %s", purpose,
                       (result ? crossing->from : crossing->to)->label,
                       explain_reason(selector, decision, arena));
}

static void answer_why(void *state, JsonValue question, Json answer) {
  Selector *selector = state;
  const Function *function = selector->function;
  const Instruction *instruction = function->instructions.items[json_integer(
      json_member(question, "instruction"), 0, (int64_t)function->instructions.count - 1)];
  JsonValue index = json_member(question, "operand");
  const Operand *source =
      &instruction->operands[json_integer(index, 0, (int64_t)instruction->operand_count - 1)];
  Crossing crossing;
  if (instruction->presence != PRESENT || !crossing_at(selector, source, &crossing))
    json_reject(index, "is no crossing at this step");
  Json links = json_add_array(answer, "links");
  const char *name = moved_name(answer.arena, crossing.reg, crossing.served);
  add_link(links, step_of(selector, instruction), instruction, name,
           string_format(answer.arena, "%s crosses from %s to %s %s.", name, crossing.from->label,
                         crossing.to->label, purpose_of(selector, answer.arena, &crossing)));
  BitSet told = bitset_new(answer.arena, function->registers.count);
  add_causes(selector, links, crossing.reg, told);
  const Instruction *served = crossing.served->instruction;
  if ((served == instruction || instruction_is(served, TRAIT_PHI)) &&
      served->operands->kind == OPERAND_VIRTUAL)
    add_causes(selector, links, served->operands->reg, told);
}

static void answer_decided(void *state, JsonValue question, Json answer) {
  const Selector *selector = state;
  JsonValue name = json_member(question, "register");
  const Register *reg = function_find_register(selector->function, text_of(json_string(name)));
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
    if (selector->target->banks[i].size >= type_bits(reg->type))
      explain_add_bank(pins, NULL, &selector->target->banks[i]);
}

// In terms of the input alone, so that it can be drawn on another mode's picture.
static void add_input_site(const Selector *outcome, Json json, const Crossing *crossing) {
  const Instruction *instruction = crossing->source->instruction;
  const Origin *origin = selector_origin(outcome, instruction);
  if (crossing->kind != CROSSING_PHI && !(origin && origin->is_repair)) {
    add_row_site(json, crossing->served->instruction);
    return;
  }
  Point point = crossing->kind == CROSSING_PHI ? phi_edge(crossing->source) : origin->point;
  while (point.block->added)
    point = (Point){.kind = POINT_EDGE,
                    .block = point.block->predecessors.items[0]->from,
                    .to = point.block->successors.items[0]->to};
  while (point.to && point.to->added) point.to = point.to->successors.items[0]->to;
  if (point.instruction && point.instruction->added)
    point.instruction = selector_origin(outcome, point.instruction)->served->instruction;
  explain_add_site(json, &point);
}

static const char *const MODE_KEYS[] = {"fast", "greedy", "optimal"};

static void add_totals(Selector *selector, Json modes) {
  Tally tallies[MODE_COUNT];
  Wide dearest = 1;
  for (Mode mode = 0; mode < MODE_COUNT; mode++) {
    tallies[mode] = crossings_tally(selector_outcome(selector, mode), modes.arena);
    dearest = MAX(dearest, tallies[mode].cost);
  }
  for (Mode mode = 0; mode < MODE_COUNT; mode++) {
    Selector *outcome = selector->outcomes[mode];
    const Tally *tally = &tallies[mode];
    Json json = json_add_object(modes, NULL);
    json_add_string(json, "mode", MODE_KEYS[mode]);
    json_add_bool(json, "failed", outcome->failed);
    json_add_string(json, "cost", selector_per_call(selector, json.arena, tally->cost));
    json_add_integer(json, "share", (int64_t)(tally->cost * 100 / dearest));
    json_add_integer(json, "crossings", tally->crossings.count);
    json_add_string(json, "crossings_per_call",
                    selector_per_call(selector, json.arena, tally->frequency));
    json_add_integer(json, "splits", outcome->split_count);
    Json sites = json_add_array(json, "sites");
    for (uint32_t i = 0; i < MIN(tally->crossings.count, (uint32_t)MOST_SITES); i++) {
      Json site = json_add_object(sites, NULL);
      add_input_site(outcome, site, &tally->crossings.items[i]);
      add_movement(selector, site, &tally->crossings.items[i]);
    }
  }
}

typedef struct {
  uint64_t frequency;
  const Register *reg;
  const Instruction *definition;
} Difference;

static int compare_differences(const void *left, const void *right) {
  const Difference *a = left, *b = right;
  return a->frequency != b->frequency ? COMPARE(b->frequency, a->frequency)
                                      : COMPARE(a->reg->id, b->reg->id);
}

static const Bank *bank_in(const Selector *selector, Mode mode, uint32_t id) {
  return register_bank(selector->target, selector->outcomes[mode]->function->registers.items[id]);
}

static void answer_compare(void *state, JsonValue question, Json answer) {
  (void)question;
  Selector *selector = state;
  add_totals(selector, json_add_array(answer, "modes"));
  VECTOR(Difference) differences = {0};
  for (uint32_t id = 0; id < selector->function->read_register_count; id++) {
    const Bank *fast = bank_in(selector, MODE_FAST, id);
    const Register *reg = selector->function->registers.items[id];
    const Instruction *definition = register_definition(reg);
    if (!definition ||
        (fast == bank_in(selector, MODE_GREEDY, id) && fast == bank_in(selector, MODE_OPTIMAL, id)))
      continue;
    VECTOR_PUSH(answer.arena, &differences,
                (Difference){selector_frequency(selector, definition->block), reg, definition});
  }
  VECTOR_SORT(&differences, compare_differences);
  Json list = json_add_array(answer, "differences");
  for (uint32_t i = 0; i < MIN(differences.count, (uint32_t)MOST_DIFFERENCES); i++) {
    Difference difference = differences.items[i];
    Json json = json_add_object(list, NULL);
    json_add_string(json, "register", words_register(answer.arena, difference.reg));
    json_add_integer(json, "block", difference.definition->block->number);
    json_add_integer(json, "instruction", difference.definition->id);
    Json banks = json_add_object(json, "banks");
    for (Mode mode = 0; mode < MODE_COUNT; mode++)
      explain_add_bank(banks, MODE_KEYS[mode], bank_in(selector, mode, difference.reg->id));
  }
  json_add_integer(answer, "count", differences.count);
  json_add_bool(answer, "proven", is_proven(selector));
}

const Question SELECTOR_QUESTIONS[] = {{"regbank_target", answer_target},
                                       {"regbank_marks", answer_marks},
                                       {"regbank_crossings", answer_crossings},
                                       {"regbank_why", answer_why},
                                       {"regbank_decided", answer_decided},
                                       {"regbank_compare", answer_compare},
                                       {0}};
