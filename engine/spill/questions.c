// What the page asks about a run of one problem. web/views/spill/protocol.ts has the answers'
// types.
#include "base/ratio.h"
#include "spill/words.h"
#include "step/asked.h"

enum { LISTED_PROBLEMS = 200, PLOTTED_POINTS = 400, PLOT_HEIGHT = 1000 };

static const Problem *require_problem(const Spill *spill, JsonValue question) {
  if (!spill->settings->viewed || !spill->chosen.count)
    json_reject(question,
                "takes a run started with \"record\": true, on a function with a problem");
  return spill->chosen.items[0];
}

static const Block *read_block(const Spill *spill, JsonValue number) {
  const Block *block = asked_block(spill->scene.function, number);
  if (!block) json_reject(number, "is no block of this function");
  return block;
}

static void add_problem(Json json, const Scene *scene, const Problem *problem) {
  json_add_integer(json, "problem", problem->index);
  json_add_string(json, "register", problem->name);
  json_add_string(json, "original", problem->original);
  json_add_string(json, "candidate", candidate_name(json.arena, problem));
  json_add_bool(json, "compact", problem->compact);
  if (scene->knows_taken) json_add_bool(json, "taken", problem->taken);
  json_add_bool(json, "crosses_call", problem->crosses_call);
  json_add_bool(json, "in_loop", problem->in_loop);
}

static void answer_problems(void *state, JsonValue question, Json answer) {
  Spill *spill = state;
  const Scene *scene = &spill->original;
  const char *text = json_string_or(json_member(question, "text"), "");
  const char *named = json_string_or(json_member(question, "register"), NULL);
  spill_rank(spill);
  Json list = json_add_array(answer, "problems");
  uint32_t count = 0;
  for (uint32_t i = 0; i < spill->ranking.count; i++) {
    const Comparison *each = &spill->ranking.items[i];
    const Problem *problem = each->problem;
    bool fits = strstr(problem->name, text) || strstr(problem->original, text) ||
                strstr(candidate_name(answer.arena, problem), text);
    if (!fits || (named && strcmp(named, problem->original) != 0) || count++ >= LISTED_PROBLEMS)
      continue;
    Json json = json_add_object(list, NULL);
    add_problem(json, scene, problem);
    if (outcome_is_answer(&each->llvm)) add_entries(json, "cost", scene, each->llvm.cost);
    if (each->gap) add_entries(json, "gap", scene, each->gap);
  }
  json_add_integer(answer, "count", count);
}

static void add_outcome(Json parent, const char *key, const Scene *scene, const Outcome *outcome) {
  Json json = json_add_object(parent, key);
  json_add_bool(json, "answered", outcome_is_answer(outcome));
  add_entries(json, "cost", scene, outcome->cost);
  add_spill_code(json, scene, outcome);
}

static void add_differences(Json answer, const Comparison *comparison) {
  const IndexVector *sides[] = {&comparison->llvm.bundles, &comparison->optimum.bundles};
  Json list = json_add_array(answer, "differing");
  for (int side = 0; comparison->gap && side < 2; side++)
    for (uint32_t i = 0; i < sides[side]->count; i++) {
      if (indices_have(sides[!side], sides[side]->items[i])) continue;
      Json each = json_add_object(list, NULL);
      json_add_integer(each, "bundle", sides[side]->items[i]);
      json_add_string(each, "llvm", value_name(side ? VALUE_STACK : VALUE_REGISTER));
      json_add_string(each, "optimum", value_name(side ? VALUE_REGISTER : VALUE_STACK));
    }
}

static const char *verdict(Arena *arena, const Scene *scene, const Comparison *comparison) {
  const char *best = in_entries(arena, scene, comparison->optimum.cost);
  const char *premise = scene->edited ? "In this what-if, " : scene->assumed ? "As assumed, " : "";
  if (!outcome_is_answer(&comparison->llvm))
    return string_format(arena, "%sLLVM gives no answer. The optimum costs %s.", premise, best);
  if (!comparison->gap)
    return string_format(arena, "%sLLVM finds this network's optimum.", premise);
  const char *gap = in_entries(arena, scene, comparison->gap);
  const char *cost = in_entries(arena, scene, comparison->llvm.cost);
  if (!strcmp(cost, best))
    return string_format(arena, "%sLLVM misses the optimum by only %s: both cost about %s.",
                         premise, gap, cost);
  return string_format(arena,
                       "%sLLVM misses the optimum by %s: its answer costs %s, and %s is possible.",
                       premise, gap, cost, best);
}

// What the allocator did with LLVM's answer, or would do.
static const char *decision(Arena *arena, const Scene *scene, const Comparison *comparison) {
  const Problem *problem = comparison->problem;
  const Outcome *llvm = &comparison->llvm;
  bool recorded = scene->knows_taken && !scene->edited;
  if (recorded && problem->taken) return "The allocator split the live range around LLVM's region.";
  const char *passed_over = recorded ? "The allocator did not take this candidate. " : "";
  if (!problem->range || problem->compact || !llvm->bundles.count) return passed_over;
  if (scene->assumed && !comparison->dropped)
    return "If no other candidate were cheaper, the allocator would split around LLVM's region.";
  Wide isolated = driver_isolation_cost(scene, problem->range);
  if (llvm->static_cost + llvm->global_cost < isolated) return passed_over;
  return string_format(arena, "%sSpilling around every use costs only %s%s.", passed_over,
                       in_entries(arena, scene, isolated),
                       scene->assumed ? ", so the allocator would drop LLVM's region" : "");
}

// The cost after each step, thinned to the highest of each stretch, and the steps that end a call.
static void add_course(Json answer, const Spill *spill, const Answer *shown, Wide optimum) {
  Wide fixed = shown->outcome.static_cost, top = MAX(optimum, 1), highest = 0;
  uint32_t count = spill->records.count, stride = count / PLOTTED_POINTS + 1;
  Json pauses = json_add_array(answer, "pauses"), plot = json_add_object(answer, "plot");
  for (uint32_t i = 0; i < count; i++) {
    const Record *record = spill->records.items[i];
    top = MAX(top, fixed + record->cost);
    if (record->event.kind >= EVENT_SCANNED) json_add_integer(pauses, NULL, i + 1);
  }
  add_entries(plot, "top", &spill->scene, top);
  json_add_integer(plot, "optimum", (int64_t)(optimum * PLOT_HEIGHT / top));
  Json points = json_add_array(plot, "points");
  for (uint32_t i = 0; i < count; i++) {
    highest = MAX(i + 1 < count ? highest : 0, fixed + spill->records.items[i]->cost);
    if (i % stride && i + 1 < count) continue;
    json_add_indices(points, NULL, (uint32_t[]){i + 1, (uint32_t)(highest * PLOT_HEIGHT / top)}, 2);
    highest = 0;
  }
}

static bool mentions(const Instruction *instruction, const Register *reg) {
  FOR_EACH_OPERAND (operand, instruction)
    if (operand->kind == OPERAND_VIRTUAL && operand->reg == reg) return true;
  return false;
}

// The instructions that the problem turns on: the register's, the calls in its range, and those at
// which the interference starts or ends. Whatever a piece of spill code stands beside is one too.
static void add_relevant(Json answer, const Scene *scene, const Problem *problem,
                         const Outcome *outcome) {
  const Register *reg = function_find_register(scene->function, text_of(problem->original));
  BitSet beside = bitset_new(answer.arena, scene->function->instructions.count);
  for (uint32_t i = 0; i < outcome->items.count; i++)
    if (outcome->items.items[i].instruction)
      bitset_add(beside, outcome->items.items[i].instruction->id);
  Json list = json_add_array(answer, "relevant");
  FOR_EACH_BLOCK (block, scene->function) {
    if (!range_covers(problem->range, block->id)) continue;
    Span busy = {0};
    busy_in_block(scene, problem, block->id, &busy);
    FOR_EACH_INSTRUCTION (each, block) {
      Slot cell = slot_of(each) / SLOT_SPACING;
      if (mentions(each, reg) || clobbers(each) || bitset_has(beside, each->id) ||
          cell == busy.first / SLOT_SPACING || cell == busy.last / SLOT_SPACING)
        json_add_integer(list, NULL, each->id);
    }
  }
}

static void answer_outcome(void *state, JsonValue question, Json answer) {
  Spill *spill = state;
  const Scene *scene = &spill->scene;
  json_add_bool(answer, "assumed", scene->assumed);
  json_add_integer(answer, "problem_count", scene->problems.count);
  if (!spill->chosen.count) return;
  require_problem(spill, question);
  if (!spill->answers.count) json_reject(question, "is asked before the last step");
  const Answer *shown = &spill->answers.items[0];
  Comparison comparison = spill_compare(spill, answer.arena, scene, shown->problem, false);
  Json json = json_add_object(answer, "solved");
  add_problem(json, scene, shown->problem);
  json_add_bool(json, "has_interference",
                shown->driven && scene->has_code && !shown->problem->compact);
  json_add_bool(json, "whole_range", comparison.whole_range);
  add_entries(json, "threshold", scene, spill->placement->solver.network.threshold);
  add_outcome(json, "shown", scene, &shown->outcome);
  add_outcome(json, "llvm", scene, &comparison.llvm);
  add_outcome(json, "optimum", scene, &comparison.optimum);
  if (comparison.gap) add_entries(json, "gap", scene, comparison.gap);
  json_add_string(json, "verdict", verdict(answer.arena, scene, &comparison));
  json_add_string(json, "decision", decision(answer.arena, scene, &comparison));
  add_relevant(json, scene, shown->problem, &shown->outcome);
  add_differences(json, &comparison);
  add_course(json, spill, shown, comparison.optimum.cost);
}

typedef const Term *BlockTerms[3]; // on its entry, on its exit, and its link

static void add_marks(Json json, const Spill *spill, const Block *block, const BlockTerms terms) {
  const Scene *scene = &spill->scene;
  for (int i = 0; i < 3; i++)
    if (terms[i])
      add_term(json_add_object(json, i == 2 ? "link" : border_name(i)), spill->placement, terms[i]);
  if (terms[2])
    json_add_integer(json, "link_doublings",
                     __builtin_clzll(scene->entry_frequency | 1) -
                         __builtin_clzll(scene->frequencies[block->id] | 1));
  Span busy;
  if (!scene->has_code || !busy_in_block(scene, spill->chosen.items[0], block->id, &busy)) return;
  Json cells = json_add_array(json, "busy");
  for (uint32_t cell = 0; cell < cell_count(block); cell++) {
    if (!busy_in_cell(scene, spill->chosen.items[0], block, cell, &busy)) continue;
    const Instruction *instruction = cell_instruction(scene, block, cell);
    if (instruction)
      json_add_integer(cells, NULL, instruction->id);
    else
      json_add_string(cells, NULL, border_name(cell != 0));
  }
}

// The blocks asked about, and the active bundles at their borders.
static void answer_marks(void *state, JsonValue question, Json answer) {
  const Spill *spill = state;
  const Placement *placement = spill->placement;
  const Scene *scene = &spill->scene;
  const Range *range = require_problem(spill, question)->range;
  bool brief = json_bool_or(json_member(question, "brief"), false);
  BlockTerms *terms = NEW_ARRAY(answer.arena, BlockTerms, scene->function->blocks.count);
  for (uint32_t i = placement->first_term; i < placement->end_term; i++) {
    const Term *term = &placement->terms.items[i];
    terms[term->block][term->link ? 2 : term->border] = term;
  }
  BitSet listed = bitset_new(answer.arena, scene->bundles.count);
  Json blocks = json_add_array(answer, "blocks"), bundles = json_add_array(answer, "bundles");
  FOR_EACH_ELEMENT (each, json_member(question, "blocks")) {
    const Block *block = read_block(spill, each);
    const uint32_t *at = scene->bundles.at[block->id];
    bool live = range_covers(range, block->id);
    Json json = json_add_object(blocks, NULL);
    json_add_integer(json, "block", block->number);
    json_add_indices(json, "bundles", at, 2);
    json_add_bool(json, "live", live);
    if (!brief && live) add_marks(json, spill, block, terms[block->id]);
    for (int i = 0; i < 2; i++) {
      if (bitset_has(listed, at[i]) || !network_is_active(&placement->solver.network, at[i]))
        continue;
      bitset_add(listed, at[i]);
      add_bundle(json_add_object(bundles, NULL), &placement->solver.network, at[i]);
    }
  }
}

// The last step that changed the bundle's value, or else the first that weighed it; 0 if none did.
static uint32_t deciding_step(const Spill *spill, uint32_t bundle) {
  uint32_t deciding = 0;
  int8_t value = VALUE_UNDECIDED;
  for (uint32_t i = 0; i < spill->records.count; i++) {
    const Event *event = &spill->records.items[i]->event;
    if (event->kind == EVENT_CUT) return i + 1;
    if (event->kind != EVENT_UPDATE || event->update.bundle != bundle) continue;
    if (event->update.after != value || !deciding) deciding = i + 1;
    value = event->update.after;
  }
  return deciding;
}

static void answer_bundle(void *state, JsonValue question, Json answer) {
  const Spill *spill = state;
  const Placement *placement = spill->placement;
  const Bundles *bundles = &spill->scene.bundles;
  JsonValue number = json_member(question, "bundle");
  uint32_t bundle = (uint32_t)json_integer(number, 0, bundles->count - 1LL), count = 0;
  json_add_integer(answer, "deciding_step", deciding_step(spill, bundle));
  if (network_is_active(&placement->solver.network, bundle))
    add_weighing(json_add_object(answer, "weighing"), &spill->scene, &placement->solver.network,
                 bundle);
  Json terms = json_add_array(answer, "terms");
  for (uint32_t i = placement->first_term; i < placement->end_term; i++) {
    const Term *term = &placement->terms.items[i];
    if (!term->link && bundles->at[term->block][term->border] == bundle && count++ < LISTED_TERMS)
      add_term(json_add_object(terms, NULL), placement, term);
  }
  json_add_integer(answer, "term_count", count);
}

// How the options name a block, a border or an instruction, and whether the candidate is busy
// there.
static void answer_place(void *state, JsonValue question, Json answer) {
  const Spill *spill = state;
  const Scene *scene = &spill->scene;
  const Problem *problem = require_problem(spill, question);
  JsonValue id = json_member(question, "instruction"), side = json_member(question, "side");
  const Instruction *instruction = json_present(id) ? asked_instruction(scene->function, id) : NULL;
  const Block *block =
      instruction ? instruction->block : read_block(spill, json_member(question, "block"));
  Border border = json_present(side) ? json_choice(side, "entry|exit") : BORDER_ENTRY;
  uint32_t cell = instruction ? (uint32_t)(slot_of(instruction) / SLOT_SPACING)
                              : border * (cell_count(block) - 1);
  bool whole = !instruction && !json_present(side);
  const char *at = instruction ? string_format(answer.arena, "%u", cell) : border_name(border);
  json_add_format(answer, "place", "bb.%u%s%s", block->number, whole ? "" : ":", whole ? "" : at);
  Json branches = json_add_array(answer, "branches");
  for (uint32_t i = 0; whole && block->successors.count > 1 && i < block->successors.count; i++) {
    const Edge *edge = block->successors.items[i];
    Json branch = json_add_object(branches, NULL);
    json_add_integer(branch, "to", edge->to->number);
    json_add_string(branch, "probability",
                    string_from_ratio(answer.arena, edge->probability, PROBABILITY_ONE));
  }
  json_add_bool(answer, "busy",
                whole ? busy_in_block(scene, problem, block->id, &(Span){0})
                      : busy_in_cell(scene, problem, block, cell, &(Span){0}));
}

const Question SPILL_QUESTIONS[] = {
    {"spill_problems", answer_problems}, {"spill_outcome", answer_outcome},
    {"spill_marks", answer_marks},       {"spill_bundle", answer_bundle},
    {"spill_place", answer_place},       {0}};
