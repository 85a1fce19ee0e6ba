#include "layout/flow.h"

#include "analysis/frequency.h"

// The walk starts from a root that leads to the entry and then to every other block. The root is no
// block's predecessor, so it changes no loop.
static void find_loops(Arena *arena, Flow *flow) {
  Function rooted = *flow->function;
  Block *root = NEW(arena, Block);
  Edge *edges = NEW_ARRAY(arena, Edge, rooted.blocks.count);
  root->id = rooted.blocks.count;
  for (uint32_t i = 0; i < root->id; i++) {
    edges[i].to = rooted.blocks.items[i];
    VECTOR_PUSH(arena, &root->successors, &edges[i]);
  }
  rooted.entry = root;
  rooted.blocks.count++;
  Order order = order_compute(arena, &rooted);
  flow->loops = loops_all(arena, &rooted, &order);
  for (uint32_t i = 0; i < root->id; i++)
    flow->reached[i] = order_descends(&order, flow->function->entry, edges[i].to);
}

// A block that splits an edge runs as often as that edge did.
static uint64_t given_frequency(const uint64_t *frequencies, const Block *block) {
  if (!block->added) return frequencies[block->id];
  const Edge *edge = block->predecessors.items[0];
  while (edge->from->added) edge = edge->from->predecessors.items[0];
  return edge_frequency(frequencies, edge);
}

Flow flow_compute(Arena *arena, const Function *function, const uint64_t *frequencies) {
  uint32_t count = function->blocks.count;
  Flow flow = {.function = function,
               .reached = NEW_ARRAY(arena, bool, count),
               .entry_frequency = 1,
               .highest_frequency = 1};
  if (!count) return flow;
  find_loops(arena, &flow);
  flow.frequencies =
      frequencies ? NEW_ARRAY(arena, uint64_t, count) : frequencies_compute(arena, function);
  for (uint32_t i = 0; i < count; i++) {
    if (frequencies) flow.frequencies[i] = given_frequency(frequencies, function->blocks.items[i]);
    flow.highest_frequency = MAX(flow.highest_frequency, flow.frequencies[i]);
  }
  flow.entry_frequency = MAX(flow.frequencies[function->entry->id], 1);
  return flow;
}

// Real probabilities sum to one, so two edges can't both be certain or all be impossible.
bool flow_has_probabilities(const Block *block) {
  Edge *const *edges = block->successors.items;
  if (block->successors.count < 2 || edges[0]->probability != edges[1]->probability) return true;
  return edges[0]->probability != PROBABILITY_ONE &&
         (edges[0]->probability || block->successors.count > 2);
}

uint64_t flow_edge_frequency(const Flow *flow, const Edge *edge) {
  if (flow_has_probabilities(edge->from)) return edge_frequency(flow->frequencies, edge);
  return MIN(flow->frequencies[edge->from->id], flow->frequencies[edge->to->id]);
}

// In sixteenths, with a straight line between powers of two.
static int32_t logarithm(uint64_t number) {
  int zeros = __builtin_clzll(number | 1);
  return (63 - zeros) * 16 + (int32_t)(number << zeros >> 59 & 15);
}

uint32_t flow_heat(const Flow *flow, uint64_t frequency) {
  int32_t coldest = logarithm(flow->entry_frequency) - 4 * 16;
  if (!frequency || logarithm(frequency) < coldest) return 0;
  return 100 * (logarithm(frequency) - coldest) / (logarithm(flow->highest_frequency) - coldest);
}
