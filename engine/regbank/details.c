// The details of each step: the rule, the alternatives and their arithmetic.
#include "regbank/explain.h"

#include "base/ratio.h"
#include "regbank/plan.h"
#include "regbank/regbank.h"
#include "regbank/repair.h"

void explain_add_bank(Json parent, const char *key, const Bank *bank) {
  json_add_string(parent, key, bank ? bank->symbol->name.start : NULL);
}

void explain_add_site(Json parent, const Point *point) {
  static const char *const SIDES[] = {"before", "after", "start", "end"};
  Json site = json_add_object(parent, "site");
  if (point->kind == POINT_EDGE) {
    json_add_integer(site, "from", point->block->number);
    json_add_integer(site, "to", point->to->number);
    return;
  }
  if (point->kind <= POINT_AFTER)
    json_add_integer(site, "instruction", point->instruction->id);
  else
    json_add_integer(site, "block", point->block->number);
  json_add_string(site, "side", SIDES[point->kind]);
}

static void add_parts(Json json, const Repair *repair) {
  Json parts = json_add_array(json, "parts");
  for (uint32_t i = 0; i < value_part_count(repair->value); i++) {
    PartialMapping part = {0, repair->reg ? type_bits(repair->reg->type) : repair->value.bank->size,
                           repair->value.bank};
    if (repair->value.breakdown) part = repair->value.breakdown->items[i];
    Json each = json_add_object(parts, NULL);
    explain_add_bank(each, "bank", part.bank);
    json_add_integer(each, "start", part.start);
    json_add_integer(each, "length", part.length);
  }
}

static void add_operand(Selector *selector, Json json, const Repair *repair) {
  static const char *const KINDS[] = {"none", "reassign", "insert", "impossible"};
  bool coded = repair->kind >= REPAIR_INSERT && repair->points;
  json_add_integer(json, "operand", operand_index(repair->operand));
  json_add_string(json, "register", explain_repair_subject(json.arena, repair));
  json_add_bool(json, "defines", operand_defines(repair->operand));
  explain_add_bank(json, "current", repair->current);
  add_parts(json, repair);
  json_add_string(json, "repair", KINDS[repair->kind]);
  json_add_string(json, "code",
                  coded ? explain_repair_code(repair->value.breakdown, repair->operand) : NULL);
  explain_add_bank(json, "from", coded ? repair_from(repair) : NULL);
  explain_add_bank(json, "to", coded ? repair_to(repair) : NULL);
  if (repair->kind == REPAIR_INSERT)
    json_add_integer(json, "cost", repair->cost);
  else
    json_add_null(json, "cost");
  Json points = json_add_array(json, "points");
  for (const Point *point = repair->points; coded && point < repair->points + repair->point_count;
       point++) {
    Json each = json_add_object(points, NULL);
    explain_add_site(each, point);
    json_add_bool(each, "split", point->kind == POINT_EDGE);
    json_add_string(each, "frequency",
                    selector_per_call(selector, json.arena, point_frequency(selector, point)));
  }
  json_add_string(json, "note", repair->note);
}

static const char *greedy_sum(Selector *selector, const Decision *decision,
                              const Candidate *candidate, Arena *arena) {
  Buffer sum = buffer_new(arena);
  buffer_add_number(&sum, candidate->mapping.cost);
  uint32_t left = candidate->priced_points;
  for (uint32_t i = 0; i < candidate->repair_count; i++) {
    const Repair *repair = &candidate->repairs[i];
    for (uint32_t at = 0; left && at < repair->point_count; at++, left--) {
      bool splits = repair->points[at].kind == POINT_EDGE;
      buffer_add(&sum, " + ");
      buffer_add_number(&sum, splits ? cost_with_split(repair->cost) : repair->cost);
      if (!splits) continue;
      buffer_add(&sum, " × ");
      buffer_add_ratio(&sum, point_frequency(selector, &repair->points[at]),
                       MAX(selector_frequency(selector, decision->instruction->block), 1U));
    }
  }
  if (candidate->cut_off) buffer_add(&sum, " + …");
  return buffer_text(&sum).start;
}

static void add_arithmetic(Selector *selector, const Decision *decision, const Candidate *candidate,
                           Json json) {
  Arena *arena = json.arena;
  const char *fault = candidate_fault(arena, candidate), *outcome = "unpriced", *sum = NULL,
             *total = NULL;
  bool optimal = decision->mode == MODE_OPTIMAL && decision->count > 1;
  if (!fault && optimal && candidate->around >= PLAN_FORBIDDEN)
    fault = "a repair that it needs elsewhere is impossible";
  if (fault) {
    outcome = "impossible";
  } else if (decision->mode == MODE_GREEDY) {
    outcome = candidate->cost.range == COST_SATURATED ? "saturated"
              : candidate->cut_off                    ? "cut-off"
                                                      : "priced";
    sum = greedy_sum(selector, decision, candidate, arena);
    total = explain_total(selector, decision, candidate, arena);
  } else if (optimal && selector->plan->cost < PLAN_FORBIDDEN) {
    Wide elsewhere = selector->plan->cost - decision->chosen->around;
    outcome = "priced";
    sum = string_format(arena, "%s here + %s elsewhere",
                        selector_per_call(selector, arena, candidate->around),
                        selector_per_call(selector, arena, elsewhere));
    total = selector_per_call(selector, arena, candidate->around + elsewhere);
  }
  json_add_string(json, "outcome", outcome);
  json_add_string(json, "sum", sum);
  json_add_string(json, "total", total);
  json_add_string(json, "fault", fault);
}

static void add_assumption(Json details, const Assumption *assumption) {
  static const char *const VALUES[] = {"no", "yes", "integer", "float"};
  if (!assumption->text) {
    json_add_null(details, "assumption");
    return;
  }
  Json json = json_add_object(details, "assumption");
  json_add_string(json, "text", assumption->text);
  Json choices = json_add_array(json, "choices");
  for (int holds = 0; holds < 2; holds++) {
    const char *value = VALUES[2 * assumption->about_type + holds];
    Json choice = json_add_object(choices, NULL);
    json_add_format(choice, "label", "%.*s: %s", TEXT_ARGS(assumption->key), value);
    json_add_format(choice, "setting", "%.*s=%s", TEXT_ARGS(assumption->key), value);
  }
}

static const Rule *rule_of(const Decision *decision) {
  static const Rule CHEAPEST = {
      "Cheapest mapping", "Greedy mode adds each mapping's cost to that of its repairs, and "
                          "takes the first of the cheapest. It looks at no other instruction."};
  static const Rule PLANNED = {"Cheapest for the function",
                               "Optimal mode weighs every move by how often it runs, and chooses "
                               "all instructions' mappings together."};
  if (decision->mode == MODE_OPTIMAL && decision->count > 1) return &PLANNED;
  return decision->chosen == decision->candidates ? decision->chosen->mapping.rule : &CHEAPEST;
}

static void add_decision(Selector *selector, const Decision *decision, Json details) {
  const char *fault = candidate_fault(details.arena, decision->chosen);
  Json rule = json_add_object(details, "rule");
  json_add_string(rule, "name", rule_of(decision)->name);
  json_add_string(rule, "statement", rule_of(decision)->statement);
  json_add_string(rule, "because",
                  fault ? fault : explain_reason(selector, decision, details.arena));
  Json alternatives = json_add_array(details, "alternatives");
  for (const Candidate *each = decision->candidates; each < decision->candidates + decision->count;
       each++) {
    Json json = json_add_object(alternatives, NULL);
    json_add_string(json, "name", each->mapping.name);
    json_add_bool(json, "chosen", each == decision->chosen && !fault);
    json_add_integer(json, "cost", MIN(each->mapping.cost, (uint32_t)MOST_COST));
    Json operands = json_add_array(json, "operands");
    for (uint32_t i = 0; i < each->repair_count; i++)
      add_operand(selector, json_add_object(operands, NULL), &each->repairs[i]);
    add_arithmetic(selector, decision, each, json);
  }
  add_assumption(details, &decision->assumption);
}

void regbank_add_details(void *state, const Step *step, Json details) {
  Selector *selector = state;
  if (step->kind != &STEP_SOLVE) {
    add_decision(selector, step->record, details);
    return;
  }
  Solution solution = explain_solution(selector, details.arena);
  json_add_integer(details, "choices", solution.choices);
  json_add_integer(details, "changed", solution.changed);
  json_add_string(details, "fast_cost", solution.fast_cost);
  json_add_string(details, "cost", solution.cost);
  json_add_bool(details, "proven", selector->plan->proven);
}
