// The part of LLVM 22's greedy allocator that poses a problem: it turns a live range and the
// candidate's interference into calls, and grows the region from the bundles that turn positive.
#pragma once

#include "spill/problem.h"

typedef enum {
  ENDING_FINISHED,
  ENDING_NO_POSITIVE, // after the scan, no bundle wants a register
  ENDING_OUTBID,      // the static cost alone reaches the best so far
  ENDING_OVER_BUDGET,
  ENDING_LABELLED,  // the region met interference in a block that starts with a label
  ENDING_ABANDONED, // for a reason that the recording does not give
} Ending;

enum { GROWTH_BUDGET = 10000 };

// Where a block's interference lies, seen from one of its borders.
typedef enum {
  CLASH_NONE,
  CLASH_AMONG_USES,
  CLASH_BEFORE_USES, // between the border and the nearest use, or anywhere if there is no use
  CLASH_AT_BORDER,
} Clash;

typedef struct {
  Arena *arena;
  const Scene *scene;
  const Problem *problem;
  CallList list; // all the calls so far
  Wide static_cost;
  uint32_t budget, turn;
  uint32_t *unseen; // by block id: holds `turn` for a through block that is not in the region
  VECTOR(CallBlock) fresh;
  bool looks_like_counter;
} Driver;

// Adds the calls for the blocks with uses, up to the scan.
void driver_begin(Driver *driver, const Scene *scene, const Problem *problem);

// Adds the calls that grow the region from `recent`, up to the next iterate. Returns false if there
// is no next iterate, and says why.
bool driver_grow(Driver *driver, const IndexVector *recent, Ending *ending);

// Adds the through blocks that the region never reached, which an optimum has to count.
void driver_complete(Driver *driver);

// `use` is NULL for a through block. `busy` is filled unless the block has no interference.
Clash driver_clash(const Scene *scene, const Problem *problem, uint32_t block, const UseBlock *use,
                   Border border, Span *busy);

// Models the cost from addSplitConstraints: the spill code that any placement needs.
Wide driver_static_cost(const Scene *scene, const Problem *problem);

// Models calcSpillCost: the cost of isolating every block with uses, which a region has to beat.
Wide driver_isolation_cost(const Scene *scene, const Range *range);
