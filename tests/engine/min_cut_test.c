#include "base/min_cut.h"

#include "support.h"

enum { MOST_NODES = 8 };

typedef struct {
  uint32_t count;
  uint32_t own[MOST_NODES][2];
  uint32_t across[MOST_NODES][MOST_NODES]; // paid if the first is on the source's side alone
} Problem;

static Problem random_problem(Fixture *fixture, Cut *cut) {
  Problem problem = {.count = 1 + fixture_random(fixture, MOST_NODES)};
  for (uint32_t a = 0; a < problem.count; a++) {
    cut_add_node(cut);
    for (CutSide side = CUT_SOURCE; side <= CUT_SINK; side++)
      cut_add_cost(cut, a, side, problem.own[a][side] = fixture_random(fixture, 9));
    for (uint32_t b = 0; b < a; b++) {
      if (fixture_random(fixture, 2)) continue;
      problem.across[a][b] = fixture_random(fixture, 5);
      problem.across[b][a] = fixture_random(fixture, 5);
      cut_add_link(cut, a, b, problem.across[a][b], problem.across[b][a]);
    }
  }
  return problem;
}

static uint32_t cost_of(const Problem *problem, uint32_t on_source) {
  uint32_t cost = 0;
  for (uint32_t a = 0; a < problem->count; a++) {
    cost += problem->own[a][on_source >> a & 1 ? CUT_SOURCE : CUT_SINK];
    for (uint32_t b = 0; b < problem->count; b++)
      if (on_source >> a & ~on_source >> b & 1) cost += problem->across[a][b];
  }
  return cost;
}

static void equals_brute_force_with_the_smallest_source_side(void **state) {
  Fixture *fixture = *state;
  Cut cut = cut_new(&fixture->arena);
  for (int round = 0; round < 3000; round++) {
    cut_clear(&cut);
    Problem problem = random_problem(fixture, &cut);
    uint32_t total = (uint32_t)cut_solve(&cut), chosen = 0;
    for (uint32_t a = 0; a < problem.count; a++) chosen |= (cut_side(&cut, a) == CUT_SOURCE) << a;
    assert_int_equal(cost_of(&problem, chosen), total);
    for (uint32_t other = 0; other < 1U << problem.count; other++)
      assert_true(cost_of(&problem, other) >= total + ((other & chosen) != chosen));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(equals_brute_force_with_the_smallest_source_side)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
