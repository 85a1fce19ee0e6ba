#include "spill/network.h"

enum { THRESHOLD_SHIFT = 13, LARGE_BUNDLE_SHIFT = 4 };

Network network_new(Journal *journal, const Function *function, const Bundles *bundles) {
  Arena *arena = journal->arena;
  Network network = {.journal = journal,
                     .bundles = bundles,
                     .nodes = NEW_ARRAY(arena, Node, bundles->count),
                     .link_of_block = NEW_ARRAY(arena, Link *, function->blocks.count),
                     .turn = 1,
                     .cut = cut_new(arena)};
  Link **latest_to = NEW_ARRAY(arena, Link *, bundles->count);
  for (uint32_t low = 0; low < bundles->count; low++)
    for (uint32_t i = 0; i < bundle_size(bundles, low); i++) {
      uint32_t id = bundle_blocks(bundles, low)[i]->id;
      uint32_t high = MAX(bundles->at[id][0], bundles->at[id][1]);
      if (high == low) continue;
      if (!latest_to[high] || latest_to[high]->ends[0] != low)
        latest_to[high] = arena_copy(arena, &(Link){.ends = {low, high}}, sizeof(Link));
      network.link_of_block[id] = latest_to[high];
    }
  return network;
}

static void add(Network *network, Wide *sum, Wide amount) {
  JOURNAL_SET(network->journal, *sum, *sum + amount);
}

void network_prepare(Network *network, uint64_t entry_frequency) {
  uint64_t halves = entry_frequency >> (THRESHOLD_SHIFT - 1);
  JOURNAL_SET(network->journal, network->turn, network->turn + 1);
  JOURNAL_SET(network->journal, network->cost, 0);
  network->threshold = MAX((halves + 1) / 2, 1U);
  network->large_bundle_bias = entry_frequency >> LARGE_BUNDLE_SHIFT;
  network->active.count = 0;
}

void network_activate(Network *network, uint32_t bundle) {
  if (network_is_active(network, bundle)) return;
  bool large = bundle_size(network->bundles, bundle) > LARGE_BUNDLE_BLOCKS;
  JOURNAL_SET(network->journal, network->nodes[bundle],
              (Node){.bias = {large ? network->large_bundle_bias : 0}, .turn = network->turn});
  VECTOR_PUSH(network->journal->arena, &network->active, bundle);
}

static Side side_of(int8_t value) { return value == VALUE_REGISTER ? SIDE_REGISTER : SIDE_STACK; }

void network_constrain(Network *network, uint32_t bundle, Constraint constraint, Wide weight) {
  Node *node = &network->nodes[bundle];
  if (constraint == MUST_SPILL) JOURNAL_SET(network->journal, node->must_spill, true);
  if (constraint != PREF_REG && constraint != PREF_SPILL) return;
  Side side = constraint == PREF_REG ? SIDE_REGISTER : SIDE_STACK;
  add(network, &node->bias[side], weight);
  if (side != side_of(node->value)) add(network, &network->cost, weight);
}

static void append_link(Network *network, uint32_t bundle, Link *link) {
  Node *node = &network->nodes[bundle];
  Link *last = node->last_link;
  Link **place = last ? &last->next[last->ends[1] == bundle] : &node->first_link;
  JOURNAL_SET(network->journal, *place, link);
  JOURNAL_SET(network->journal, node->last_link, link);
}

void network_link(Network *network, Link *link, uint64_t weight) {
  Node *ends[] = {&network->nodes[link->ends[0]], &network->nodes[link->ends[1]]};
  if (link->turn != network->turn) {
    Link fresh = {.ends = {link->ends[0], link->ends[1]}, .turn = network->turn};
    JOURNAL_SET(network->journal, *link, fresh);
    append_link(network, link->ends[0], link);
    append_link(network, link->ends[1], link);
  }
  add(network, &link->weight, weight);
  for (int i = 0; i < 2; i++) {
    add(network, &ends[i]->link_total, weight);
    if (ends[!i]->value) add(network, &ends[i]->pull[side_of(ends[!i]->value)], weight);
  }
  if (side_of(ends[0]->value) != side_of(ends[1]->value)) add(network, &network->cost, weight);
}

static uint64_t saturate(Wide sum) { return (uint64_t)MIN(sum, UINT64_MAX); }

uint64_t network_sum(const Node *node, Side side) {
  if (side == SIDE_STACK && node->must_spill) return UINT64_MAX;
  return saturate(node->bias[side] + node->pull[side]);
}

// Models Node::update. The stack is tested first, so it wins when both sums have saturated.
int8_t network_weigh(const Network *network, const Node *node) {
  uint64_t stack = network_sum(node, SIDE_STACK), reg = network_sum(node, SIDE_REGISTER);
  if (stack >= saturating_add(reg, network->threshold)) return VALUE_STACK;
  return reg >= saturating_add(stack, network->threshold) ? VALUE_REGISTER : VALUE_UNDECIDED;
}

// Models Node::mustSpill.
bool network_is_hopeless(const Network *network, const Node *node) {
  Wide most = node->bias[SIDE_REGISTER] + node->link_total + network->threshold;
  return node->must_spill || node->bias[SIDE_STACK] >= saturate(most);
}

static Wide cost_on(const Node *node, Side side) {
  Wide to_registers = node->pull[SIDE_REGISTER];
  return node->bias[!side] + (side == SIDE_STACK ? to_registers : node->link_total - to_registers);
}

void network_set_value(Network *network, uint32_t bundle, int8_t value) {
  Node *node = &network->nodes[bundle];
  if (value == node->value) return;
  add(network, &network->cost, cost_on(node, side_of(value)) - cost_on(node, side_of(node->value)));
  FOR_EACH_LINK (link, network, bundle) {
    Node *neighbour = &network->nodes[link_other_end(link, bundle)];
    if (node->value) add(network, &neighbour->pull[side_of(node->value)], -link->weight);
    if (value) add(network, &neighbour->pull[side_of(value)], link->weight);
  }
  JOURNAL_SET(network->journal, node->value, value);
}

void network_minimize(Network *network) {
  Cut *cut = &network->cut;
  cut_clear(cut);
  for (uint32_t i = 0; i < network->active.count; i++) {
    Node *node = &network->nodes[network->active.items[i]];
    node->place = cut_add_node(cut);
    cut_add_cost(cut, i, CUT_SOURCE, node->must_spill ? CUT_FORBIDDEN : node->bias[SIDE_STACK]);
    cut_add_cost(cut, i, CUT_SINK, node->bias[SIDE_REGISTER]);
  }
  for (uint32_t i = 0; i < network->active.count; i++) {
    uint32_t bundle = network->active.items[i];
    FOR_EACH_LINK (link, network, bundle)
      if (link->ends[0] == bundle)
        cut_add_link(cut, i, network->nodes[link->ends[1]].place, link->weight, link->weight);
  }
  cut_solve(cut);
  for (uint32_t i = 0; i < network->active.count; i++)
    network_set_value(network, network->active.items[i],
                      cut_side(cut, i) == CUT_SOURCE ? VALUE_REGISTER : VALUE_STACK);
}
