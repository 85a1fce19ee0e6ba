// The three modes side by side: their totals, and the registers on which they differ.
#include "regbank/questions.h"

#include "step/words.h"

enum { MOST_SITES = 200, MOST_DIFFERENCES = 2000 };

// In terms of the input alone, so that it can be drawn on another mode's picture.
static void add_input_site(const Selector *outcome, Json json, const Crossing *crossing) {
  const Instruction *instruction = crossing->source->instruction;
  const Origin *origin = selector_origin(outcome, instruction);
  if (crossing->kind != CROSSING_PHI && !(origin && origin->is_repair)) {
    crossing_add_row_site(json, crossing->served->instruction);
    return;
  }
  Point point =
      crossing->kind == CROSSING_PHI ? crossing_phi_edge(crossing->source) : origin->point;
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
      crossing_add_movement(selector, site, &tally->crossings.items[i]);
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

void regbank_answer_compare(void *state, JsonValue question, Json answer) {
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
  json_add_bool(answer, "proven", optimum_is_proven(selector));
}
