// Holds LLVM's answers against the optimum, and ranks a function's problems by that.
#include "spill/spill.h"
#include "spill/words.h"

static Placement *run_aside(Spill *spill, const Scene *scene, const Problem *problem, bool driven,
                            Wide bound) {
  if (!spill->aside) {
    spill->silent = (Journal){.arena = spill->job->arena};
    spill->aside = placement_new(&spill->silent, scene);
  }
  placement_begin(spill->aside, scene, problem, SOLVER_WORKLIST, driven, bound);
  placement_run(spill->aside);
  return spill->aside;
}

// Models tryRegionSplit: with a compact region to fall back on, any candidate is worth solving. A
// recording says only whether the bound was reached, since that depends on the allocator's state.
Wide spill_bound(Spill *spill, const Scene *scene, const Problem *problem) {
  if (!scene->assumed)
    return !scene->edited && problem->abandoned && problem->recorded.calls.count == 2 &&
                   !problem->compact
               ? 0
               : NO_BOUND;
  if (problem->compact) return NO_BOUND;
  Problem compact = {.compact = true, .range = problem->range};
  if (problem->range->through.count) {
    const Placement *placement = run_aside(spill, scene, &compact, true, NO_BOUND);
    const Network *network = &placement->solver.network;
    for (uint32_t i = 0; placement->ending == ENDING_FINISHED && i < network->active.count; i++)
      if (network_in_register(network, network->active.items[i])) return NO_BOUND;
  }
  return driver_isolation_cost(scene, problem->range);
}

bool spill_can_drive(Spill *spill, const Problem *problem) {
  const Scene *scene = &spill->original;
  if (scene->assumed || !problem->range) return problem->range;
  return placement_matches_recording(
      run_aside(spill, scene, problem, true, spill_bound(spill, scene, problem)));
}

// The recorded calls leave out the blocks that LLVM's region never reached. An optimum that did not
// pay for those could look better than it is, so they are added wherever the range is known.
Comparison spill_compare(Spill *spill, Arena *arena, const Scene *scene, const Problem *problem,
                         bool itemized) {
  Comparison result = {.problem = problem, .whole_range = spill_can_drive(spill, problem)};
  Wide bound = spill_bound(spill, scene, problem);
  Placement *placement = run_aside(spill, scene, problem, result.whole_range, bound);
  result.llvm = outcome_of(arena, placement, itemized);
  result.dropped = scene->assumed && (!result.llvm.bundles.count ||
                                      result.llvm.static_cost + result.llvm.global_cost >= bound);
  placement_optimize(placement);
  result.optimum = outcome_of(arena, placement, itemized);
  if (outcome_is_answer(&result.llvm))
    result.gap = result.llvm.cost - MIN(result.optimum.cost, result.llvm.cost);
  return result;
}

// A compact region's cost only steers its shape, and a dropped region leads to no spill code.
static Wide real_gap(const Comparison *each) {
  return each->problem->compact || each->dropped ? 0 : each->gap;
}

static unsigned interest(const Comparison *each) {
  const Problem *problem = each->problem;
  return 16 * problem->taken + 8 * problem->crosses_call + 4 * problem->in_loop +
         2 * !problem->compact + (each->llvm.ending == ENDING_FINISHED);
}

static int compare_interest(const void *left, const void *right) {
  const Comparison *a = left, *b = right;
  if (a->problem->taken == b->problem->taken && real_gap(a) != real_gap(b))
    return COMPARE(real_gap(b), real_gap(a));
  if (interest(a) != interest(b)) return COMPARE(interest(b), interest(a));
  if (a->llvm.cost != b->llvm.cost) return COMPARE(b->llvm.cost, a->llvm.cost);
  return COMPARE(a->problem->index, b->problem->index);
}

void spill_rank(Spill *spill) {
  const Scene *scene = &spill->original;
  Arena *arena = spill->job->arena;
  if (spill->ranking.count) return;
  Comparison *all = NEW_ARRAY(arena, Comparison, scene->problems.count);
  for (uint32_t i = 0; i < scene->problems.count; i++)
    all[i] = spill_compare(spill, arena, scene, &scene->problems.items[i], false);
  spill->ranking.items = all;
  spill->ranking.count = scene->problems.count;
  VECTOR_SORT(&spill->ranking, compare_interest);
}

uint64_t spill_summarize(void *state, Buffer *headline) {
  enum { SCALE = 1000, MOST_ENTRIES = 1000000 };
  Spill *spill = state;
  const Scene *scene = &spill->original;
  spill_rank(spill);
  uint32_t count = 0, missed = 0;
  Wide worst = 0;
  for (uint32_t i = 0; i < spill->ranking.count; i++) {
    const Comparison *each = &spill->ranking.items[i];
    if (each->problem->compact || (scene->knows_taken && !each->problem->taken) ||
        (scene->assumed && !each->problem->crosses_call))
      continue;
    count++;
    missed += real_gap(each) != 0;
    worst = MAX(worst, real_gap(each));
  }
  buffer_format(headline, "%u %s%s%s", count,
                scene->assumed       ? "register"
                : scene->knows_taken ? "committed split"
                                     : "problem",
                plural(count), scene->assumed ? " live across calls" : "");
  if (missed)
    buffer_format(headline, "; %u miss%s the optimum, by %s%s", missed, missed == 1 ? "es" : "",
                  missed == 1 ? "" : "up to ", in_entries(headline->arena, scene, worst));
  Wide gap = MIN(worst * SCALE / MAX(scene->entry_frequency, 1U), (Wide)MOST_ENTRIES * SCALE);
  return ((uint64_t)gap + (missed != 0)) * SCALE +
         MIN(count + (spill->ranking.count != 0), SCALE - 1U);
}
