// The network that LLVM 22's SpillPlacement relaxes: a node for each active edge bundle, pulled
// toward the stack or a register by its bias and by its neighbours.
//
// LLVM adds up a node's neighbours at every update, in saturating 64-bit arithmetic. Here the sums
// are kept exact and up to date, and saturate when they are weighed. The outcome is the same, and a
// bundle with many links no longer makes the time quadratic.
#pragma once

#include "analysis/bundles.h"
#include "base/min_cut.h"

typedef enum { DONT_CARE, PREF_REG, PREF_SPILL, PREF_BOTH, MUST_SPILL } Constraint;
#define CONSTRAINT_NAMES "DontCare|PrefReg|PrefSpill|PrefBoth|MustSpill"

typedef enum { SIDE_STACK, SIDE_REGISTER } Side;

enum { VALUE_STACK = -1, VALUE_UNDECIDED, VALUE_REGISTER };
enum { LARGE_BUNDLE_BLOCKS = 100 };

// All the transparent blocks between two bundles. Each end lists its links in the order added.
typedef struct Link {
  Wide weight;
  struct Link *next[2];
  uint32_t ends[2];
  uint32_t turn;
} Link;

typedef struct {
  Wide bias[2], pull[2]; // by Side; `pull` is that of the neighbours
  Wide link_total;
  Link *first_link, *last_link;
  uint32_t turn;  // it is active if this is the network's
  uint32_t place; // for the solver's own use
  int8_t value;
  bool must_spill, queued;
} Node;

// It is reused from problem to problem, so that each costs only its own size.
typedef struct {
  Journal *journal;
  const Bundles *bundles;
  Node *nodes;          // by bundle
  Link **link_of_block; // by block id; NULL if both its borders are in one bundle
  IndexVector active;   // not journaled
  uint32_t turn;
  uint64_t threshold, large_bundle_bias;
  Wide cost; // of the present values, with undecided on the stack and MustSpill left out
  Cut cut;
} Network;

Network network_new(Journal *journal, const Function *function, const Bundles *bundles);
void network_prepare(Network *network, uint64_t entry_frequency);
void network_activate(Network *network, uint32_t bundle);

// The bundles must be active.
void network_constrain(Network *network, uint32_t bundle, Constraint constraint, Wide weight);
void network_link(Network *network, Link *link, uint64_t weight);

// One side's sum, as LLVM has it.
uint64_t network_sum(const Node *node, Side side);
// The value that the node's sums call for.
int8_t network_weigh(const Network *network, const Node *node);
// Whether no neighbours could ever outweigh its bias toward the stack.
bool network_is_hopeless(const Network *network, const Node *node);
void network_set_value(Network *network, uint32_t bundle, int8_t value);

// Gives the nodes the values of lowest cost, with as few in a register as that allows.
void network_minimize(Network *network);

static inline bool network_is_active(const Network *network, uint32_t bundle) {
  return network->nodes[bundle].turn == network->turn;
}

static inline bool network_in_register(const Network *network, uint32_t bundle) {
  return network_is_active(network, bundle) && network->nodes[bundle].value == VALUE_REGISTER;
}

static inline uint32_t link_other_end(const Link *link, uint32_t bundle) {
  return link->ends[link->ends[0] == bundle];
}

#define FOR_EACH_LINK(each, network, bundle)                                                       \
  for (const Link *each = (network)->nodes[bundle].first_link; (each);                             \
       (each) = (each)->next[(each)->ends[1] == (bundle)])
