// Dominators, loops and frequencies: against their definitions on random graphs, and on graphs
// small enough to work out.
#include "analysis/frequency.h"
#include "analysis/loops.h"
#include "base/ratio.h"

#include "support.h"

enum { MOST_BLOCKS = 12, NO_BLOCK = MOST_BLOCKS };

static Function *random_function(Fixture *fixture) {
  Buffer text = buffer_new(&fixture->arena);
  uint32_t count = 2 + fixture_random(fixture, MOST_BLOCKS - 1);
  for (uint32_t block = 0; block < count; block++) {
    buffer_format(&text, "bb.%u:\n  successors:", block);
    for (uint32_t i = 0, edges = 1 + fixture_random(fixture, 2); i < edges; i++)
      buffer_format(&text, "%s %%bb.%u", i ? "," : "", 1 + fixture_random(fixture, count - 1));
    buffer_add(&text, "\n");
  }
  return fixture_read(fixture, buffer_text(&text).start);
}

// The blocks that `from` reaches by one edge or more without entering `avoided`, as bits.
static uint32_t reached(const Block *from, uint32_t avoided, uint32_t seen) {
  for (uint32_t i = 0; i < from->successors.count; i++) {
    const Block *to = from->successors.items[i]->to;
    if (to->id != avoided && !(seen >> to->id & 1))
      seen = reached(to, avoided, seen | 1U << to->id);
  }
  return seen;
}

static void a_dominator_is_on_every_path(void **state) {
  Fixture *fixture = *state;
  for (int round = 0; round < 500; round++) {
    Function *function = random_function(fixture);
    Order order = order_compute(&fixture->arena, function);
    Dominators tree = dominators_compute(&fixture->arena, function, &order);
    uint32_t live = reached(function->entry, NO_BLOCK, 1);
    FOR_EACH_BLOCK (a, function) {
      uint32_t without = a->id ? reached(function->entry, a->id, 1) : 0;
      FOR_EACH_BLOCK (b, function)
        assert_int_equal(dominates(&tree, a, b), (live & ~without) >> b->id & 1);
    }
  }
}

static void a_block_is_in_a_loop_if_it_reaches_itself(void **state) {
  Fixture *fixture = *state;
  unsigned irreducible = 0;
  for (int round = 0; round < 500; round++) {
    Function *function = random_function(fixture);
    Order order = order_compute(&fixture->arena, function);
    Dominators tree = dominators_compute(&fixture->arena, function, &order);
    Loops all = loops_all(&fixture->arena, function, &order);
    Loops natural = loops_natural(&fixture->arena, function, &order, &tree);
    for (uint32_t i = 0; i < order.count; i++) {
      const Block *block = order.preorder[i];
      const Loop *loop = all.innermost[block->id];
      assert_int_equal(loop != NULL, reached(block, NO_BLOCK, 0) >> block->id & 1);
      irreducible += loop && loop->irreducible;
      for (loop = natural.innermost[block->id]; loop; loop = loop->parent)
        assert_true(dominates(&tree, loop->header, block) && !loop->irreducible);
    }
  }
  assert_true(irreducible > 0);
}

static const char *relative_frequencies(Fixture *fixture, const char *text) {
  Function *function = fixture_read(fixture, text);
  const uint64_t *frequencies = frequencies_compute(&fixture->arena, function);
  Buffer out = buffer_new(&fixture->arena);
  FOR_EACH_BLOCK (block, function) {
    buffer_add(&out, block->id ? " " : "");
    buffer_add_ratio(&out, frequencies[block->id], frequencies[0]);
  }
  return buffer_text(&out).start;
}

static const char NESTED[] = "bb.0:\nbb.1:\n"
                             "bb.2:\n successors: %bb.2(7), %bb.3(1)\n"
                             "bb.3:\n successors: %bb.1(3), %bb.4(1)\n"
                             "bb.4:\n successors:\n"
                             "bb.5:\n successors: %bb.4\n";

static void nested_loops_multiply_and_dead_blocks_get_nothing(void **state) {
  assert_string_equal(relative_frequencies(*state, NESTED), "1 4 32 4 1 0");
}

static void an_endless_loop_makes_4096_trips(void **state) {
  assert_string_equal(relative_frequencies(*state, "bb.0:\nbb.1:\n successors: %bb.1\n"), "1 4096");
}

// The answer is llc's. The true frequencies would be 1, 1.67, 1.33 and 1.
static void an_irreducible_loop_is_estimated_as_llvm_does(void **state) {
  assert_string_equal(relative_frequencies(*state, "bb.0:\n successors: %bb.1, %bb.2\n"
                                                   "bb.1:\n successors: %bb.2(1), %bb.3(1)\n"
                                                   "bb.2:\n successors: %bb.1(7), %bb.3(1)\n"
                                                   "bb.3:\n"),
                      "1 2.04 1.16 1");
}

static void a_probability_can_be_changed(void **state) {
  Outcome outcome =
      fixture_run(*state, NESTED, "{\"pass\":\"frequencies\",\"probability\":[\"bb.2:bb.2=0.5\"]}");
  assert_contains(outcome.output,
                  "[\"2251799813685248\",\"9007199254740992\",\"18014398509481984\",");
  outcome =
      fixture_run(*state, NESTED, "{\"pass\":\"frequencies\",\"probability\":[\"bb.2:bb.2=1.5\"]}");
  assert_int_equal(outcome.error.status, PL_BAD_USAGE);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_dominator_is_on_every_path),
      TEST(a_block_is_in_a_loop_if_it_reaches_itself),
      TEST(nested_loops_multiply_and_dead_blocks_get_nothing),
      TEST(an_endless_loop_makes_4096_trips),
      TEST(an_irreducible_loop_is_estimated_as_llvm_does),
      TEST(a_probability_can_be_changed),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
