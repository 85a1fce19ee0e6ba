// Loops are solved innermost first. A full mass enters a loop and flows along its edges; what does
// not come back to a header tells how many trips the loop makes. The solved loop then stands as one
// node, with its exits as edges, in the region around it. A block's frequency is the product of the
// masses and trip counts on the way down to it.
//
// An irreducible cycle becomes a loop with several headers. As in LLVM, its blocks are given mass
// from headers that start equal, and only the headers' own masses are then corrected.
#include "analysis/frequency.h"

#include "analysis/components.h"
#include "analysis/loops.h"
#include "analysis/mass.h"
#include "analysis/scaled.h"
#include "base/union_find.h"

enum { HOTTEST_POWER = 54, ENDLESS_LOOP_POWER = 12 };

// A block, a loop or the function. Blocks come first, so that a block's index is its rank.
typedef struct {
  uint32_t rank;       // its own, or its first header's
  uint32_t region;     // the node that it is a member of
  uint32_t position;   // among that region's members
  uint64_t mass;       // within that region
  uint64_t returned;   // for a header, the mass that comes back to it
  Shares edges;        // a block's successors by probability, or a solved loop's exits by mass
  IndexVector members; // the headers, then the others, each by rank
  uint32_t header_count;
  Scaled scale; // a solved loop's trips
} Node;

typedef struct {
  Arena *arena;
  Node *nodes;
  uint32_t count;
  uint32_t *leader;   // the outermost solved loop around a node, or the node
  IndexVector solved; // in the order of solving
  Shares scratch;
} Solver;

static Scaled scaled_mass(uint64_t mass) { return scaled_from((Wide)mass + 1, -64); }

static Node *node_at(Solver *solver, uint32_t rank) {
  return &solver->nodes[union_find(solver->leader, rank)];
}

static void add_member(Solver *solver, uint32_t region, uint32_t member) {
  IndexVector *members = &solver->nodes[region].members;
  solver->nodes[member].region = region;
  solver->nodes[member].position = members->count;
  VECTOR_PUSH(solver->arena, members, member);
}

static bool is_header(const Solver *solver, const Node *node) {
  return node->position < solver->nodes[node->region].header_count;
}

// Passes a member's mass on. False if some of it would flow backwards, around an unsolved cycle.
static bool flow(Solver *solver, const Node *from) {
  Shares *shares = &solver->scratch;
  shares->count = 0;
  for (uint32_t i = 0; i < from->edges.count; i++) {
    const Node *to = node_at(solver, from->edges.items[i].target);
    if (to->region == from->region && to->rank < from->rank && !is_header(solver, to) &&
        !is_header(solver, from))
      return false;
    VECTOR_PUSH(solver->arena, shares, (Share){to->rank, MAX(from->edges.items[i].amount, 1)});
  }
  mass_divide(solver->arena, shares, from->mass);
  for (uint32_t i = 0; i < shares->count; i++) {
    Node *to = node_at(solver, shares->items[i].target);
    if (to->region != from->region) {
      VECTOR_PUSH(solver->arena, &solver->nodes[from->region].edges, shares->items[i]);
      continue;
    }
    uint64_t *sum = is_header(solver, to) ? &to->returned : &to->mass;
    *sum = saturating_add(*sum, shares->items[i].amount);
  }
  return true;
}

// Divides a full mass among the headers, equally or by what returned to each.
static void share_among_headers(Solver *solver, const Node *region, bool equally) {
  Shares *shares = &solver->scratch;
  shares->count = 0;
  for (uint32_t i = 0; i < region->header_count; i++) {
    const Node *header = &solver->nodes[region->members.items[i]];
    uint64_t weight = equally ? 1 : header->returned;
    if (weight) VECTOR_PUSH(solver->arena, shares, (Share){header->rank, weight});
  }
  if (equally) mass_shuffle_headers(solver->arena, shares);
  mass_divide(solver->arena, shares, FULL_MASS);
  for (uint32_t i = 0; i < shares->count; i++)
    node_at(solver, shares->items[i].target)->mass = shares->items[i].amount;
}

// False if the region holds an irreducible cycle that has yet to be solved.
static bool solve(Solver *solver, uint32_t index) {
  Node *region = &solver->nodes[index];
  const IndexVector *members = &region->members;
  region->edges.count = 0;
  for (uint32_t i = 0; i < members->count; i++)
    solver->nodes[members->items[i]].mass = solver->nodes[members->items[i]].returned = 0;
  share_among_headers(solver, region, true);
  for (uint32_t i = 0; i < members->count; i++)
    if (!flow(solver, &solver->nodes[members->items[i]])) return false;
  if (region->header_count > 1) share_among_headers(solver, region, false);
  uint64_t returned = 0;
  for (uint32_t i = 0; i < members->count; i++) {
    returned = saturating_add(returned, solver->nodes[members->items[i]].returned);
    solver->leader[members->items[i]] = index;
  }
  region->scale = returned == FULL_MASS ? scaled_from(1, ENDLESS_LOOP_POWER)
                                        : scaled_power_over(0, scaled_mass(FULL_MASS - returned));
  VECTOR_PUSH(solver->arena, &solver->solved, index);
  return true;
}

// A region's members, by position, as a graph without the edges that leave it or go to its header.
typedef struct {
  uint32_t region;
  IndexVector members;
  IndexVector *successors, *predecessors;
  uint32_t *cycle; // the node made for the member's cycle, or 0
  bool *entered;   // from outside that cycle
} RegionGraph;

static RegionGraph graph_of(Solver *solver, uint32_t region) {
  Arena *arena = solver->arena;
  IndexVector members = solver->nodes[region].members;
  RegionGraph graph = {region,
                       members,
                       NEW_ARRAY(arena, IndexVector, members.count),
                       NEW_ARRAY(arena, IndexVector, members.count),
                       NEW_ARRAY(arena, uint32_t, members.count),
                       NEW_ARRAY(arena, bool, members.count)};
  for (uint32_t from = 0; from < members.count; from++) {
    const Shares *edges = &solver->nodes[members.items[from]].edges;
    for (uint32_t i = 0; i < edges->count; i++) {
      const Node *to = node_at(solver, edges->items[i].target);
      if (to->region != region || is_header(solver, to)) continue;
      VECTOR_PUSH(arena, &graph.successors[from], to->position);
      VECTOR_PUSH(arena, &graph.predecessors[to->position], from);
    }
  }
  return graph;
}

// Headers are the cycle's entries, and whatever a backward edge from a non-entry leads to.
static bool heads_cycle(const RegionGraph *graph, uint32_t member) {
  const IndexVector *from = &graph->predecessors[member];
  for (uint32_t i = 0; i < from->count; i++)
    if (from->items[i] >= member && !graph->entered[from->items[i]]) return true;
  return graph->entered[member];
}

static void solve_cycle(Solver *solver, RegionGraph *graph, IndexVector cycle) {
  uint32_t index = solver->count++;
  Node *loop = &solver->nodes[index];
  VECTOR_SORT(&cycle, compare_indices);
  for (uint32_t i = 0; i < cycle.count; i++) graph->cycle[cycle.items[i]] = index;
  for (uint32_t i = 0; i < cycle.count; i++) {
    const IndexVector *from = &graph->predecessors[cycle.items[i]];
    for (uint32_t k = 0; k < from->count; k++)
      graph->entered[cycle.items[i]] |= graph->cycle[from->items[k]] != index;
  }
  for (uint32_t i = 0; i < cycle.count; i++)
    if (heads_cycle(graph, cycle.items[i]))
      add_member(solver, index, graph->members.items[cycle.items[i]]);
  loop->header_count = loop->members.count;
  for (uint32_t i = 0; i < cycle.count; i++)
    if (!heads_cycle(graph, cycle.items[i]))
      add_member(solver, index, graph->members.items[cycle.items[i]]);
  loop->rank = solver->nodes[loop->members.items[0]].rank;
  loop->region = graph->region;
  solve(solver, index);
}

static void solve_with_cycles(Solver *solver, uint32_t region) {
  if (solve(solver, region)) return;
  RegionGraph graph = graph_of(solver, region);
  Components cycles = components_find(solver->arena, graph.successors, graph.members.count);
  for (uint32_t i = 0; i < cycles.count; i++) solve_cycle(solver, &graph, cycles.items[i]);
  solver->nodes[region].members = (IndexVector){0};
  for (uint32_t i = 0; i < graph.members.count; i++) {
    uint32_t member = graph.cycle[i] ? graph.cycle[i] : graph.members.items[i];
    if (solver->nodes[member].rank == solver->nodes[graph.members.items[i]].rank)
      add_member(solver, region, member);
  }
  solve(solver, region);
}

// Makes a node of each block, each natural loop and, last, the function.
static Solver solver_new(Arena *arena, const Function *function, const Order *order) {
  Dominators dominators = dominators_compute(arena, function, order);
  Loops loops = loops_natural(arena, function, order, &dominators);
  uint32_t whole = order->count + loops.all.count;
  uint32_t room = whole + 1 + order->count / 2; // a cycle has two entries, and each enters only one
  Solver solver = {.arena = arena,
                   .nodes = NEW_ARRAY(arena, Node, room),
                   .count = whole + 1,
                   .leader = union_find_new(arena, room)};
  solver.nodes[whole].header_count = 1;
  for (uint32_t rank = 0; rank < order->count; rank++) {
    const Block *block = order->reverse_postorder[rank];
    Node *node = &solver.nodes[rank];
    node->rank = rank;
    for (uint32_t i = 0; i < block->successors.count; i++) {
      const Edge *edge = block->successors.items[i];
      VECTOR_PUSH(arena, &node->edges, (Share){order->rank[edge->to->id], edge->probability});
    }
    const Loop *loop = loops.innermost[block->id];
    uint32_t region = loop ? order->count + loop->id : whole;
    add_member(&solver, region, rank);
    if (!loop || loop->header != block) continue;
    solver.nodes[region].rank = rank;
    solver.nodes[region].header_count = 1;
    add_member(&solver, loop->parent ? order->count + loop->parent->id : whole, region);
  }
  return solver;
}

// Leaves in each block's `scale` its frequency, with the function's as 1.
static void multiply_down(Solver *solver, uint32_t block_count) {
  for (uint32_t i = solver->solved.count; i--;) {
    const Node *region = &solver->nodes[solver->solved.items[i]];
    for (uint32_t k = 0; k < region->members.count; k++) {
      Node *member = &solver->nodes[region->members.items[k]];
      bool is_loop = region->members.items[k] >= block_count;
      Scaled outer = is_loop ? scaled_multiply(region->scale, member->scale) : region->scale;
      member->scale = scaled_multiply(outer, scaled_mass(member->mass));
    }
  }
}

uint64_t *frequencies_compute(Arena *arena, const Function *function) {
  uint64_t *frequencies = NEW_ARRAY(arena, uint64_t, function->blocks.count);
  if (!function->entry) return frequencies;
  Order order = order_compute(arena, function);
  Solver solver = solver_new(arena, function, &order);
  for (uint32_t region = order.count, end = solver.count; region < end; region++)
    solve_with_cycles(&solver, region);
  multiply_down(&solver, order.count);
  Scaled hottest = solver.nodes[0].scale;
  for (uint32_t rank = 1; rank < order.count; rank++)
    if (scaled_less(hottest, solver.nodes[rank].scale)) hottest = solver.nodes[rank].scale;
  Scaled factor = scaled_power_over(HOTTEST_POWER, hottest);
  for (uint32_t rank = 0; rank < order.count; rank++) {
    uint64_t frequency = scaled_floor(scaled_multiply(solver.nodes[rank].scale, factor));
    frequencies[order.reverse_postorder[rank]->id] = MAX(frequency, 1);
  }
  return frequencies;
}
