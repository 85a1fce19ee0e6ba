// The order in which a network's nodes are updated: by LLVM 22's worklist, or by LLVM 3.7's sweeps.
// Both scanActiveBundles and iterate are resumable, one update at a time.
#pragma once

#include "base/bitset.h"
#include "spill/network.h"

typedef enum { SOLVER_WORKLIST, SOLVER_SWEEP, SOLVER_OPTIMAL } SolverKind;
#define SOLVER_NAMES "worklist|sweep|optimal"

typedef enum {
  PHASE_IDLE,
  PHASE_SCAN,
  PHASE_WORKLIST,
  PHASE_RECENT, // a sweep's iterate starts with the recent positives
  PHASE_BACKWARD,
  PHASE_FORWARD,
} Phase;

typedef struct {
  Network network;
  bool sweeps;
  Phase phase;
  IndexVector worklist; // last in, first out
  IndexVector recent;   // RecentPositive
  IndexVector linked;   // what a sweep goes over; a node's `place` is its index here, plus 1
  BitSet stale;         // the indices in `linked` whose sums changed since their last update
  uint32_t settled;     // no index below it is stale
  uint32_t cursor;      // the next to update; going backward, one past it
  uint32_t updates, rounds;
  bool changed, hit_limit;
} Solver;

typedef struct {
  uint32_t bundle;
  uint32_t queued; // how many neighbours it put on the worklist
  int8_t before, after;
  Phase phase;
} Update;

enum { UPDATES_PER_BUNDLE = 10, SWEEP_ROUNDS = 10 };

Solver solver_new(Journal *journal, const Function *function, const Bundles *bundles);
void solver_prepare(Solver *solver, bool sweeps, uint64_t entry_frequency);
void solver_constrain(Solver *solver, uint32_t bundle, Constraint constraint, Wide weight);
void solver_link(Solver *solver, const Block *block, uint64_t weight);

void solver_begin_scan(Solver *solver);
void solver_begin_iterate(Solver *solver);
// Makes the next update of the scan or iteration, or returns false and goes idle.
bool solver_update(Solver *solver, Update *update);

// Fills `bundles` with the first `room` that wait for an update, and returns how many wait in all.
uint32_t solver_waiting(const Solver *solver, uint32_t *bundles, uint32_t room);
