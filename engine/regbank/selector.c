#include "regbank/selector.h"

#include "analysis/frequency.h"
#include "base/ratio.h"
#include "mir/ir.h"
#include "mir/print.h"
#include "mir/read.h"
#include "regbank/crossings.h"
#include "regbank/plan.h"
#include "regbank/regbank.h"
#include "regbank/repair.h"
#include "step/what_if.h"
#include "step/words.h"

const StepKind STEP_WEIGH = {"weigh", "RegBankSelect::findBestMapping"},
               STEP_FAIL = {"fail", "reportGISelFailure"}, STEP_SOLVE = {"solve", NULL};

static const StepKind STEP_MAP = {"map", "RegBankSelect::assignInstr"},
                      STEP_MAP_AS_PLANNED = {"map", NULL};

uint64_t selector_frequency(Selector *selector, const Block *block) {
  if (block->added) return selector_edge_frequency(selector, block->predecessors.items[0]);
  if (!selector->frequencies)
    selector->frequencies = frequencies_compute(selector->job->arena, selector->function);
  return selector->frequencies[block->id];
}

uint64_t selector_edge_frequency(Selector *selector, const Edge *edge) {
  while (edge->from->added) edge = edge->from->predecessors.items[0];
  return probability_scale(selector_frequency(selector, edge->from), edge->probability);
}

const char *selector_per_call(Selector *selector, Arena *arena, Wide amount) {
  const Block *entry = selector->function->entry;
  return string_from_ratio(arena, amount, entry ? selector_frequency(selector, entry) : 1);
}

static bool is_optnone(const Selector *selector) {
  const bool *stated = mapper_fact(&selector->mapper, text_of("optnone"));
  const Function *function = selector->function;
  return stated ? *stated
                : ir_function_has_attribute(function->module, function->source->name, "optnone");
}

static void warn_of_later_types(Selector *selector) {
  const Function *function = selector->function;
  if (selector->target->described) return;
  for (uint32_t i = 0; i < function->registers.count; i++) {
    Text type = function->registers.items[i]->type_text;
    if (!type.length || !strchr("ifb", type.start[0])) continue;
    job_warn(
        selector->job, function->source->text.start,
        "%.*s has types such as %.*s, from a release after LLVM 22; the rules applied are 22's",
        TEXT_ARGS(function->source->name), TEXT_ARGS(type));
    return;
  }
}

static void release_arena(void *arena) { arena_release(arena); }

Selector *selector_begin(Job *job, const Settings *settings, Mode mode) {
  Function *function = job->function;
  function_read(function);
  what_if_probabilities(job, settings->options);
  Selector *selector = NEW(job->arena, Selector);
  *selector = (Selector){
      .job = job,
      .function = function,
      .settings = settings,
      .target = settings->target,
      .mode = mode,
      .mapper = {.target = settings->target,
                 .function = function,
                 .arena = job->arena,
                 .explains = job->recording,
                 .facts = &settings->facts},
      .scratch = arena_new(job->arena->context),
      .skipped = !function->entry || function_has_property(function, "failedISel"),
      .read_count = function->instructions.count,
      .mapped = NEW_ARRAY(job->arena, Mapped, function->instructions.count),
  };
  *arena_own(job->arena, release_arena) = &selector->scratch;
  job->departs |= settings->departs || mode == MODE_OPTIMAL;
  VECTOR_RESERVE(job->arena, &selector->assignments, (uint64_t)function->registers.count + 1);
  if (selector->skipped) {
    function->property = "regBankSelected"; // llc sets it even so
    return selector;
  }
  settings_pin(selector);
  for (uint32_t i = 0; i < function->registers.count; i++)
    selector->assignments.items[i].given = function->registers.items[i]->class;
  if (mode == MODE_GREEDY && is_optnone(selector)) selector->mode = MODE_FAST;
  warn_of_later_types(selector);
  selector->order = order_compute(job->arena, function);
  selector->next = function->entry->first;
  if (job->recording) {
    selector_frequency(selector, function->entry);
    job->frequencies = selector->frequencies;
  }
  return selector;
}

Selector *selector_outcome(Selector *selector, Mode mode) {
  if (selector->outcomes[mode]) return selector->outcomes[mode];
  Arena *arena = selector->job->arena;
  const Function *function = selector->function;
  Journal *journal = NEW(arena, Journal);
  journal->arena = arena;
  Job *job = NEW(arena, Job);
  *job = (Job){.arena = arena, .journal = journal};
  job->function = function_new(journal, function->vocabulary, function->module, function->source);
  job->warnings = NEW(function->vocabulary->arena, Warnings);
  Selector *other = selector_begin(job, selector->settings, mode);
  for (Step step = {0}; regbank_step(other, &step);) continue;
  return selector->outcomes[mode] = other;
}

// Models computeMapping.
static void price(Selector *selector, Candidate *candidate, const MappingCost *best,
                  uint64_t frequency) {
  MappingCost *cost = &candidate->cost;
  cost->local = candidate->mapping.cost;
  if (candidate_fault(selector->mapper.arena, candidate)) cost->range = COST_IMPOSSIBLE;
  for (uint32_t i = 0; i < candidate->repair_count; i++) {
    const Repair *repair = &candidate->repairs[i];
    for (uint32_t at = 0; at < repair->point_count && cost->range == COST_FINITE; at++) {
      candidate->cut_off = cost_less(*best, *cost, frequency);
      if (candidate->cut_off) return;
      const Point *point = &repair->points[at];
      if (point->kind == POINT_EDGE)
        cost_add(cost, &cost->non_local,
                 (Wide)point_frequency(selector, point) * cost_with_split(repair->cost));
      else
        cost_add(cost, &cost->local, repair->cost);
      candidate->priced_points++;
    }
  }
}

// Models findBestMapping: the first of the cheapest wins.
static void choose_cheapest(Selector *selector, Decision *decision) {
  // Only a split makes the block's frequency matter, and only a target file's mappings split.
  uint64_t frequency =
      selector->target->described ? selector_frequency(selector, decision->instruction->block) : 1;
  MappingCost best = {.range = COST_IMPOSSIBLE};
  for (Candidate *each = decision->candidates; each < decision->candidates + decision->count;
       each++) {
    price(selector, each, &best, frequency);
    if (!cost_less(each->cost, best, frequency)) continue;
    best = each->cost;
    decision->chosen = each;
  }
}

static const Rule PINNED = {"Pinned", "A pinned register is defined on its bank if the instruction "
                                      "can do that, and is otherwise copied there."};

// Replaces the list by a mapping that gives a pinned result its bank directly, if there is one.
static bool obey_pin(Selector *selector, const Instruction *instruction, Mappings *mappings) {
  const Operand *result = instruction->operands;
  if (!instruction->result_count || result->kind != OPERAND_VIRTUAL ||
      !selector->assignments.items[result->reg->id].pinned)
    return false;
  Mapping usual = mappings->items[0];
  selector->target->add_choices(&selector->mapper, instruction, mappings);
  for (uint32_t i = 0; i < mappings->count; i++) {
    Mapping choice = mappings->items[i];
    if (choice.fault || choice.operands->breakdown ||
        choice.operands->bank != operand_bank(selector->target, result))
      continue;
    choice.rule = &PINNED;
    choice.because = "you pinned it there";
    choice.follows = NULL;
    choice.subject = 0;
    *mappings = (Mappings){arena_copy(selector->mapper.arena, &choice, sizeof choice), 1, 1};
    return true;
  }
  mappings->items[0] = usual;
  mappings->count = 1;
  return false;
}

static void assume_optimized(Selector *selector, Decision *decision) {
  Text key = text_of("optnone");
  const Function *function = selector->function;
  if (decision->chosen != decision->candidates && function->source->form != FORM_YAML &&
      !selector->target->described && !mapper_fact(&selector->mapper, key))
    decision->assumption =
        (Assumption){"that the function is not optnone, which would force Fast mode", key, false};
}

static void decide_locally(Selector *selector, Decision *decision) {
  Mapper *mapper = &selector->mapper;
  Instruction *instruction = decision->instruction;
  Mapping first;
  Mappings mappings = {&first, 1, 1};
  selector->target->map(mapper, instruction, &first);
  if (obey_pin(selector, instruction, &mappings)) decision->mode = MODE_FAST;
  if (decision->mode == MODE_GREEDY)
    selector->target->add_alternatives(mapper, instruction, &mappings);
  decision->count = mappings.count;
  decision->chosen = decision->candidates = NEW_ARRAY(mapper->arena, Candidate, mappings.count);
  for (uint32_t i = 0; i < mappings.count; i++) {
    decision->candidates[i].mapping = mappings.items[i];
    repairs_find(selector, instruction, &decision->candidates[i]);
  }
  decision->assumption = mapper->assumption;
  if (decision->mode != MODE_GREEDY) return;
  choose_cheapest(selector, decision);
  assume_optimized(selector, decision);
}

static bool has_repair(const Candidate *candidate, RepairKind kind) {
  for (uint32_t i = 0; i < candidate->repair_count; i++)
    if (candidate->repairs[i].kind == kind) return true;
  return false;
}

// LLVM maps debug instructions too, which shows only if one names a register with no bank yet.
static bool is_idle_debug(const Selector *selector, const Instruction *instruction) {
  if (!instruction_is(instruction, TRAIT_DEBUG)) return false;
  FOR_EACH_OPERAND (operand, instruction)
    if (operand_is_typed(operand) && !operand->reg->class && !selector->plan) return false;
  return true;
}

static Instruction *next_instruction(Selector *selector) {
  for (;;) {
    Instruction *instruction = selector->next;
    if (!instruction) {
      if (selector->rank + 1 >= selector->order.count) return NULL;
      selector->next = selector->order.reverse_postorder[++selector->rank]->first;
      continue;
    }
    selector->next = instruction->next;
    selector->mapper.assumption.text = NULL;
    if (!instruction->added && !is_idle_debug(selector, instruction) &&
        selector->target->maps(&selector->mapper, instruction))
      return instruction;
  }
}

static Decision *decide(Selector *selector) {
  Mapper *mapper = &selector->mapper;
  if (!selector->job->recording) arena_reset(mapper->arena = &selector->scratch);
  Instruction *instruction = next_instruction(selector);
  if (!instruction) return NULL;
  Decision *decision = NEW(mapper->arena, Decision);
  *decision = (Decision){.instruction = instruction, .mode = selector->mode};
  if (selector->plan)
    plan_decide(selector, decision);
  else
    decide_locally(selector, decision);
  return decision;
}

static bool is_worth_weighing(const Decision *decision) {
  for (uint32_t i = 0; decision->mode == MODE_GREEDY && i < decision->count; i++)
    if (decision->count > 1 && has_repair(&decision->candidates[i], REPAIR_INSERT)) return true;
  return false;
}

static bool is_notable(Selector *selector, const Decision *decision) {
  const Candidate *chosen = decision->chosen;
  for (uint32_t i = 0; i < chosen->repair_count; i++) {
    const Repair *repair = &chosen->repairs[i];
    if (repair->kind == REPAIR_INSERT || repair->note ||
        (repair->reg && selector->assignments.items[repair->reg->id].pinned &&
         operand_defines(repair->operand)))
      return true;
  }
  Crossing crossing;
  return chosen != decision->candidates || crossing_made_by(selector, decision, &crossing);
}

static void give_up(Selector *selector, const Decision *decision) {
  Arena *arena = selector->mapper.arena;
  selector->failed = true;
  job_warn(selector->job, decision->instruction->text.start, "%.*s: %s cannot be mapped: %s",
           TEXT_ARGS(selector->function->source->name),
           words_instruction(arena, decision->instruction),
           candidate_fault(arena, decision->chosen));
  JOURNAL_SET(selector->job->journal, selector->function->property, "failedISel");
}

static void carry_out(Selector *selector, Decision *decision, Step *step) {
  Instruction *instruction = decision->instruction;
  Candidate *chosen = decision->chosen;
  decision->step = selector->step_count;
  if (chosen->mapping.fault || has_repair(chosen, REPAIR_IMPOSSIBLE)) {
    step->kind = &STEP_FAIL;
    give_up(selector, decision);
    return;
  }
  step->kind = selector->plan && decision->count > 1 ? &STEP_MAP_AS_PLANNED : &STEP_MAP;
  repairs_apply(selector, instruction, chosen);
  bool recording = selector->job->recording;
  selector->mapped[instruction->id] =
      (Mapped){selector->step_count, chosen->mapping.cost, recording ? decision : NULL};
  step->notable = recording && is_notable(selector, decision);
}

bool regbank_step(void *state, Step *step) {
  Selector *selector = state;
  if (selector->skipped || selector->failed) return false;
  if (selector->mode == MODE_OPTIMAL && !selector->plan) {
    selector->step_count++;
    plan_make(selector);
    *step = (Step){.kind = &STEP_SOLVE, .block = selector->function->entry, .notable = true};
    return true;
  }
  Decision *decision = selector->weighed ? selector->weighed : decide(selector);
  if (!decision) {
    JOURNAL_SET(selector->job->journal, selector->function->property, "regBankSelected");
    return false;
  }
  selector->step_count++;
  const Instruction *instruction = decision->instruction;
  *step = (Step){.kind = &STEP_WEIGH,
                 .instruction = instruction,
                 .record = decision,
                 .notable = true,
                 .assumed = decision->assumption.text};
  if (instruction->result_count && instruction->operands->kind == OPERAND_VIRTUAL)
    step->reg = instruction->operands->reg;
  selector->weighed = !selector->weighed && is_worth_weighing(decision) ? decision : NULL;
  if (!selector->weighed) carry_out(selector, decision, step);
  return true;
}

void *regbank_begin(Job *job, const void *settings) {
  return selector_begin(job, settings, ((const Settings *)settings)->mode);
}

void regbank_write_result(void *state, Buffer *out) {
  print_function(((const Selector *)state)->function, out);
}
