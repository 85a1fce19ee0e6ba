// The solvers on networks that are worked out step by step, and on generated ones.
#include "spill/solver.h"

#include "support.h"

enum { ENTRY = 8192 }; // which makes the threshold 1

typedef struct {
  Fixture *fixture;
  Function *function;
  Bundles bundles;
  Solver solver;
} Bench;

static Bench *bench_from(Fixture *fixture, Buffer *body, bool sweeps, uint64_t entry) {
  Bench *bench = NEW(&fixture->arena, Bench);
  bench->fixture = fixture;
  bench->function = fixture_read(fixture, buffer_text(body).start);
  bench->bundles = bundles_compute(&fixture->arena, bench->function);
  bench->solver = solver_new(&fixture->journal, bench->function, &bench->bundles);
  solver_prepare(&bench->solver, sweeps, entry);
  return bench;
}

// Block i lies between the bundles i and i + 1.
static Bench *chain(Fixture *fixture, uint32_t length, bool sweeps, uint64_t entry) {
  Buffer body = buffer_new(&fixture->arena);
  for (uint32_t i = 0; i < length; i++) buffer_format(&body, "bb.%u:\n", i);
  buffer_add(&body, "RET_ReallyLR\n");
  return bench_from(fixture, &body, sweeps, entry);
}

// Block i, from 1, lies between the bundles 1 and i + 1.
static Bench *star(Fixture *fixture, uint32_t rays, uint64_t entry) {
  Buffer body = buffer_new(&fixture->arena);
  buffer_add(&body, "bb.0:\nsuccessors: %bb.1");
  for (uint32_t i = 2; i <= rays; i++) buffer_format(&body, ", %%bb.%u", i);
  for (uint32_t i = 1; i <= rays; i++) buffer_format(&body, "\nbb.%u:\nRET_ReallyLR", i);
  return bench_from(fixture, &body, false, entry);
}

static void link_block(Bench *bench, uint32_t block, uint64_t weight) {
  solver_link(&bench->solver, bench->function->blocks.items[block], weight);
}

// The updates, as in "1+ 2- 3=".
static const char *run(Bench *bench, void (*begin)(Solver *)) {
  Buffer updates = buffer_new(&bench->fixture->arena);
  begin(&bench->solver);
  for (Update each; solver_update(&bench->solver, &each);)
    buffer_format(&updates, "%s%u%c", updates.length ? " " : "", each.bundle,
                  "-=+"[each.after + 1]);
  return buffer_text(&updates).start;
}

#define assert_scan(bench, updates) assert_string_equal(run(bench, solver_begin_scan), updates)
#define assert_iterate(bench, updates)                                                             \
  assert_string_equal(run(bench, solver_begin_iterate), updates)

static void missing_numbers_own_two_bundles(void **state) {
  Fixture *fixture = *state;
  Function *function = fixture_read(fixture, "bb.0:\nbb.3:\nsuccessors: %bb.3, %bb.2\nbb.2:\n");
  Bundles bundles = bundles_compute(&fixture->arena, function);
  assert_int_equal(bundles.count, 5);
  assert_memory_equal(bundles.at, ((uint32_t[]){0, 1, 1, 1, 1, 4}), 6 * sizeof(uint32_t));
  assert_int_equal(bundle_size(&bundles, 2), 0);
  assert_int_equal(bundle_size(&bundles, 1), 3);
  assert_int_equal(bundle_blocks(&bundles, 1)[1]->number, 2);
}

static void each_solver_grows_a_chain_in_its_own_order(void **state) {
  for (int sweeps = 0; sweeps < 2; sweeps++) {
    Bench *bench = chain(*state, 4, sweeps, ENTRY);
    solver_constrain(&bench->solver, 1, PREF_REG, 30);
    assert_scan(bench, "1+");
    link_block(bench, 1, 10);
    assert_iterate(bench, sweeps ? "1+ 2+ 1+" : "2+ 1+");
    link_block(bench, 2, 10);
    assert_iterate(bench, sweeps ? "2+ 3+ 2+ 1+" : "3+ 2+");
    assert_int_equal(bench->solver.recent.count, 1);
    assert_int_equal(bench->solver.recent.items[0], 3);
  }
}

static void a_sweep_turns_round_until_nothing_changes(void **state) {
  Bench *bench = chain(*state, 4, true, ENTRY);
  solver_constrain(&bench->solver, 1, PREF_REG, 5);
  link_block(bench, 1, 4);
  link_block(bench, 2, 3);
  assert_scan(bench, "1+ 2+ 3+");
  assert_iterate(bench, "3+ 2+ 1+ 3+ 2+ 1+");
  solver_constrain(&bench->solver, 1, MUST_SPILL, 5);
  assert_iterate(bench, "3+ 2+ 1- 2- 3- 2- 1-");
  assert_scan(bench, "1- 2- 3-");
  assert_iterate(bench, "3- 2-"); // the scan has dropped the node that must spill
}

static void a_lead_of_just_the_threshold_decides(void **state) {
  // 20,480 / 8,192 is 2.5, which rounds to 3.
  Bench *bench = chain(*state, 4, false, 20480);
  for (uint32_t bundle = 1; bundle <= 4; bundle++) {
    solver_constrain(&bench->solver, bundle, PREF_SPILL, 10);
    solver_constrain(&bench->solver, bundle, PREF_REG, (uint32_t[]){7, 8, 12, 13}[bundle - 1]);
  }
  assert_scan(bench, "1- 2= 3= 4+");
  assert_int_equal(chain(*state, 1, false, 20479)->solver.network.threshold, 2);
  assert_int_equal(chain(*state, 1, false, 1)->solver.network.threshold, 1);
}

static void the_stack_wins_when_both_sums_saturate(void **state) {
  Bench *bench = chain(*state, 2, false, ENTRY);
  for (int i = 0; i < 3; i++) solver_constrain(&bench->solver, 1, PREF_REG, UINT64_MAX);
  solver_constrain(&bench->solver, 1, PREF_SPILL, UINT64_MAX - 1);
  assert_scan(bench, "1+");
  solver_constrain(&bench->solver, 1, PREF_SPILL, 1);
  assert_scan(bench, "1-");
}

static void pref_both_activates_without_a_bias(void **state) {
  Bench *bench = chain(*state, 3, false, ENTRY);
  solver_constrain(&bench->solver, 2, PREF_BOTH, 100);
  assert_scan(bench, "2=");
  solver_constrain(&bench->solver, 2, PREF_REG, 1);
  assert_scan(bench, "2+");
}

static void a_bundle_of_over_100_blocks_leans_to_the_stack(void **state) {
  for (uint32_t rays = 99; rays <= 100; rays++) {
    Bench *bench = star(*state, rays, ENTRY);
    solver_constrain(&bench->solver, 1, PREF_REG, ENTRY / 16);
    assert_scan(bench, rays == 99 ? "1+" : "1=");
  }
}

// Forty rays change sides in turn. Each flips the hub, which wakes half of the other eighty.
static void iterate_stops_at_ten_updates_a_bundle(void **state) {
  enum { RAYS = 120, TURNING = 40 };
  Bench *bench = star(*state, RAYS, 1);
  Solver *solver = &bench->solver;
  solver_constrain(solver, 1, PREF_SPILL, 4);
  for (uint32_t i = 1; i <= RAYS; i++) {
    link_block(bench, i, i <= TURNING ? 4 : 1);
    solver_constrain(solver, i + 1, i % 2 ? PREF_REG : PREF_SPILL, 100);
  }
  run(bench, solver_begin_scan);
  run(bench, solver_begin_iterate);
  assert_false(solver->hit_limit);
  for (uint32_t i = 1; i <= TURNING; i++)
    solver_constrain(solver, i + 1, i % 2 ? PREF_SPILL : PREF_REG, 200);
  run(bench, solver_begin_iterate);
  assert_true(solver->hit_limit);
  assert_int_equal(solver->updates, 10 * (RAYS + 2));
  assert_int_not_equal(solver->worklist.count, 0);
}

enum { MOST_BLOCKS = 9, MOST_FACTS = 24 };

typedef struct {
  uint32_t ends[2]; // equal for a constraint
  Constraint constraint;
  uint32_t weight;
} Fact;

static Bench *random_bench(Fixture *fixture, bool sweeps, Fact *facts) {
  uint32_t count = 2 + fixture_random(fixture, MOST_BLOCKS - 1);
  Buffer body = buffer_new(&fixture->arena);
  for (uint32_t i = 0; i < count; i++)
    buffer_format(&body, "bb.%u:\nsuccessors: %%bb.%u\n", i,
                  fixture_random(fixture, 3) ? (i + 1) % count : fixture_random(fixture, count));
  Bench *bench = bench_from(fixture, &body, sweeps, ENTRY);
  for (Fact *fact = facts; fact < facts + MOST_FACTS; fact++) {
    uint32_t block = fixture_random(fixture, count), kind = fixture_random(fixture, 30);
    const uint32_t *at = bench->bundles.at[block];
    Constraint constraint = kind < 16 ? DONT_CARE : kind == 16 ? MUST_SPILL : PREF_REG + kind % 3;
    *fact = (Fact){{at[0], at[!constraint]}, constraint, 1 + fixture_random(fixture, 20)};
    if (constraint)
      solver_constrain(&bench->solver, at[0], constraint, fact->weight);
    else
      link_block(bench, block, fact->weight);
    if ((fact - facts) % 6 == 5)
      run(bench, fact - facts == 5 ? solver_begin_scan : solver_begin_iterate);
  }
  return bench;
}

static uint32_t cost_of(const Fact *facts, uint32_t in_register) {
  uint32_t cost = 0;
  for (const Fact *fact = facts; fact < facts + MOST_FACTS; fact++) {
    bool here = in_register >> fact->ends[0] & 1, there = in_register >> fact->ends[1] & 1;
    if (here && fact->constraint == MUST_SPILL) return UINT32_MAX;
    if (here != there || fact->constraint == (here ? PREF_SPILL : PREF_REG)) cost += fact->weight;
  }
  return cost;
}

static uint32_t chosen(const Bench *bench) {
  uint32_t set = 0;
  for (uint32_t i = 0; i < bench->bundles.count; i++)
    set |= (uint32_t)network_in_register(&bench->solver.network, i) << i;
  return set;
}

static void the_optimum_equals_brute_force(void **state) {
  uint32_t improved = 0;
  for (int round = 0; round < 400; round++) {
    Fact facts[MOST_FACTS];
    Bench *bench = random_bench(*state, false, facts);
    Network *network = &bench->solver.network;
    uint32_t relaxed = cost_of(facts, chosen(bench)), lowest = UINT32_MAX;
    assert_int_equal((uint64_t)network->cost, relaxed);
    for (uint32_t set = 0; set < 1U << bench->bundles.count; set++)
      lowest = MIN(lowest, cost_of(facts, set));
    network_minimize(network);
    assert_int_equal(cost_of(facts, chosen(bench)), lowest);
    assert_int_equal((uint64_t)network->cost, lowest);
    improved += lowest < relaxed;
  }
  assert_true(improved > 10);
}

static void skipping_settled_nodes_changes_no_sweep(void **state) {
  Fixture *fixture = *state;
  for (int round = 0; round < 400; round++) {
    Fact facts[MOST_FACTS];
    uint64_t seed = fixture->seed;
    fixture->journal.recording = true;
    const Bench *whole = random_bench(fixture, true, facts);
    fixture->seed = seed;
    fixture->journal.recording = false;
    const Bench *quick = random_bench(fixture, true, facts);
    for (uint32_t i = 0; i < whole->bundles.count; i++)
      assert_int_equal(quick->solver.network.nodes[i].value, whole->solver.network.nodes[i].value);
  }
}

static void any_allocation_may_fail(void **state) {
  const char *options = "{\"pass\": \"spill\", \"compare\": true, \"problem\": 0}";
  fixture_fail_each_allocation(*state, fixture_file(*state, "tests/cases/spill/version-1.jsonl"),
                               options);
  fixture_fail_each_allocation(*state, fixture_file(*state, "tests/cases/spill/liveness.mir"),
                               options);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(missing_numbers_own_two_bundles),
      TEST(each_solver_grows_a_chain_in_its_own_order),
      TEST(a_sweep_turns_round_until_nothing_changes),
      TEST(a_lead_of_just_the_threshold_decides),
      TEST(the_stack_wins_when_both_sums_saturate),
      TEST(pref_both_activates_without_a_bias),
      TEST(a_bundle_of_over_100_blocks_leans_to_the_stack),
      TEST(iterate_stops_at_ten_updates_a_bundle),
      TEST(the_optimum_equals_brute_force),
      TEST(skipping_settled_nodes_changes_no_sweep),
      TEST(any_allocation_may_fail),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
