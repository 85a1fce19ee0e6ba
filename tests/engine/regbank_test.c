// RegBankSelect on generated targets and functions, and under failing allocations.
#include "analysis/frequency.h"
#include "base/json.h"
#include "regbank/cost.h"

#include "random_banks.h"

static const char *const MODES[] = {"fast", "greedy", "optimal"};

static const char *options_for(Fixture *fixture, const char *target, const char *mode,
                               const char *flag) {
  Json options = json_new_object(&fixture->arena);
  json_add_string(options, "pass", "regbank");
  json_add_string(options, "target", target);
  json_add_string(options, "mode", mode);
  if (flag) json_add_bool(options, flag, true);
  Buffer text = buffer_new(&fixture->arena);
  json_print(options, &text);
  return buffer_text(&text).start;
}

static const char *run(Fixture *fixture, const MadeTarget *target, const char *text,
                       const char *mode, const char *flag) {
  Outcome outcome = fixture_run(fixture, text, options_for(fixture, target->json, mode, flag));
  if (outcome.error.status != PL_OK) fail_msg("%s, in:\n%s", outcome.error.message, text);
  return outcome.output;
}

static void every_mode_keeps_ssa_and_fits_the_mappings(void **state) {
  Fixture *fixture = *state;
  unsigned splits = 0, merges = 0, unproven = 0;
  for (unsigned round = 0; round < 200; round++) {
    MadeTarget target = make_target(fixture, round % 4 == 0);
    const char *text = make_function(fixture, 8);
    const Function *before = read_for_target(fixture, &target, text);
    for (unsigned mode = 0; mode < COUNT_OF(MODES); mode++) {
      const char *result = run(fixture, &target, text, MODES[mode], NULL);
      assert_contains(result, "regBankSelected: true");
      const Function *after = read_for_target(fixture, &target, result);
      check_banks(fixture, &target, before, after);
      assert_string_equal(run(fixture, &target, text, MODES[mode], "record"), result);
      splits += after->blocks.count > before->blocks.count;
      merges += strstr(result, "G_MERGE_VALUES") != NULL;
      unproven += strstr(run(fixture, &target, text, MODES[mode], "trace"), "not proven") != NULL;
    }
  }
  assert_true(splits > 50 && merges > 50 && unproven > 50);
}

typedef struct {
  const MadeTarget *target;
  const Function *function;
  const uint64_t *frequencies;
  unsigned *choices; // by instruction id: a listed mapping, or a phi's bank
} Trial;

static bool is_operation(const Instruction *instruction) {
  return text_starts_with(instruction->opcode->name, "OP");
}

static const Listed *chosen_mapping(const Trial *trial, const Instruction *instruction) {
  return &trial->target
              ->listed[instruction->opcode->name.start[2] - '0'][trial->choices[instruction->id]];
}

static unsigned choice_count(const Trial *trial, const Instruction *instruction) {
  if (is_operation(instruction))
    return trial->target->listed_count[instruction->opcode->name.start[2] - '0'];
  return instruction_is(instruction, TRAIT_PHI) ? 2 : 1;
}

static unsigned bank_wanted(const Trial *trial, const Operand *operand) {
  const Instruction *instruction = operand->instruction;
  if (is_operation(instruction))
    return chosen_mapping(trial, instruction)->banks[operand_index(operand)];
  if (instruction_is(instruction, TRAIT_COPY)) return !operand_defines(operand); // from $a0, to $b0
  return instruction_is(instruction, TRAIT_PHI) ? trial->choices[instruction->id]
                                                : trial->target->loop_bank;
}

// The cost model as docs/regbank.md states it.
static Wide model_cost(const Trial *trial) {
  Wide total = 0;
  for (uint32_t id = 0; id < trial->function->instructions.count; id++) {
    const Instruction *instruction = trial->function->instructions.items[id];
    uint64_t frequency = trial->frequencies[instruction->block->id];
    if (is_operation(instruction))
      total += (Wide)chosen_mapping(trial, instruction)->cost * frequency;
    if (!instruction->result_count || instruction->operands->kind != OPERAND_VIRTUAL) continue;
    unsigned home = bank_wanted(trial, instruction->operands);
    Wide moves = 0;
    FOR_EACH_USE (use, instruction->operands->reg) {
      const Block *block = use->instruction->block;
      if (bank_wanted(trial, use) == home) continue;
      moves += instruction_is(use->instruction, TRAIT_PHI)
                   ? edge_frequency(trial->frequencies, block_edge_to(use[1].block, block))
                   : trial->frequencies[block->id];
    }
    if (!instruction_is(instruction, TRAIT_TERMINATOR)) moves = MIN(moves, frequency);
    total += moves * trial->target->copy_costs[home][!home];
  }
  return total;
}

static Wide lowest_cost(Trial *trial) {
  Wide lowest = model_cost(trial);
  for (uint32_t id = 0; id < trial->function->instructions.count;) {
    if (++trial->choices[id] == choice_count(trial, trial->function->instructions.items[id])) {
      trial->choices[id++] = 0;
      continue;
    }
    Wide cost = model_cost(trial);
    lowest = MIN(lowest, cost);
    id = 0;
  }
  return lowest;
}

static uint64_t frequency_in_input(const Trial *trial, const Block *block) {
  const Block *same = NULL,
              *from = block->predecessors.count ? block->predecessors.items[0]->from : block;
  FOR_EACH_BLOCK (each, trial->function) {
    if (each->number == block->number) return trial->frequencies[each->id];
    if (each->number == from->number) same = each;
  }
  for (uint32_t i = 0;; i++)
    if (same->successors.items[i]->to->number == block->successors.items[0]->to->number)
      return edge_frequency(trial->frequencies, same->successors.items[i]);
}

// What the code that came out really costs.
static Wide code_cost(const Trial *trial, const Function *after) {
  Wide total = 0;
  FOR_EACH_BLOCK (block, after)
    FOR_EACH_INSTRUCTION (instruction, block) {
      const Operand *operands = instruction->operands;
      unsigned cost =
          is_operation(instruction) ? fitting_mapping(trial->target, instruction)->cost : 0;
      if (instruction_is(instruction, TRAIT_COPY))
        cost = trial->target->copy_costs[made_bank(operands + 1)][made_bank(operands)];
      for (uint32_t i = 1; instruction_is(instruction, TRAIT_PHI) && i < instruction->operand_count;
           i += 2)
        assert_int_equal(made_bank(operands + i), made_bank(operands));
      total += (Wide)cost * frequency_in_input(trial, block);
    }
  return total;
}

static void the_optimum_is_what_brute_force_finds(void **state) {
  Fixture *fixture = *state;
  unsigned improved = 0;
  for (unsigned round = 0; round < 300; round++) {
    MadeTarget target = make_target(fixture, true);
    const char *text = make_function(fixture, 4);
    const Function *before = read_for_target(fixture, &target, text);
    Trial trial = {&target, before, frequencies_compute(&fixture->arena, before),
                   NEW_ARRAY(&fixture->arena, unsigned, before->instructions.count)};
    const char *result = run(fixture, &target, text, "optimal", NULL);
    Wide unchanged = model_cost(&trial), lowest = lowest_cost(&trial);
    if (code_cost(&trial, read_for_target(fixture, &target, result)) != lowest)
      fail_msg("this is not the cheapest for %s:\n%s", target.json, result);
    assert_contains(run(fixture, &target, text, "optimal", "explain"), "nothing is cheaper");
    improved += lowest < unchanged;
  }
  assert_true(improved > 150);
}

static void costs_scale_saturate_and_lose_to_nothing_impossible(void **state) {
  (void)state;
  MappingCost local = {.local = 3}, split = {.local = 1, .non_local = 250};
  assert_true(cost_less(local, split, 100));
  assert_true(cost_less(split, local, 200));
  assert_false(cost_less(local, local, 100));
  MappingCost saturated = split, impossible = {.range = COST_IMPOSSIBLE};
  cost_add(&saturated, &saturated.non_local, UINT64_MAX);
  assert_int_equal(saturated.range, COST_SATURATED);
  assert_true(cost_less(local, saturated, UINT64_MAX) && cost_less(saturated, impossible, 1));
  assert_int_equal(cost_with_split(1), 2);
  assert_int_equal(cost_with_split(100), 105);
}

static void each_allocation_may_fail(void **state) {
  Fixture *fixture = *state;
  fixture_fail_each_allocation(fixture,
                               fixture_file(fixture, "tests/cases/regbank/phi_bits_seed.mir"),
                               "{\"pass\": \"regbank\", \"mode\": \"optimal\", \"explain\": true}");
  fixture_fail_each_allocation(
      fixture, fixture_file(fixture, "examples/targets/vector-add.mir"),
      options_for(fixture, fixture_file(fixture, "examples/targets/vector-add.json"), "greedy",
                  "trace"));
  fixture_fail_each_allocation(
      fixture, fixture_file(fixture, "examples/targets/dsp.mir"),
      options_for(fixture, fixture_file(fixture, "examples/targets/dsp.json"), "fast", NULL));
}

static void a_directive_that_does_not_fit_is_an_assumption(void **state) {
  Fixture *fixture = *state;
  const char *text = fixture_file(fixture, "tests/cases/regbank/load_use_list_directive.mir"),
             *options = "{\"pass\": \"regbank\", \"explain\": true}";
  assert_null(strstr(fixture_run(fixture, text, options).output, "assuming"));
  const char *order = strstr(text, "{ 2, 0, 1 }");
  text =
      string_format(&fixture->arena, "%.*s{ 1, 0%s", (int)(order - text), text, strchr(order, '}'));
  assert_contains(fixture_run(fixture, text, options).output, "the uselistorder for %ir.p");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(every_mode_keeps_ssa_and_fits_the_mappings),
      TEST(the_optimum_is_what_brute_force_finds),
      TEST(costs_scale_saturate_and_lose_to_nothing_impossible),
      TEST(a_directive_that_does_not_fit_is_an_assumption),
      TEST(each_allocation_may_fail),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
