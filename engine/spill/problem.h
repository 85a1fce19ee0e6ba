// What the greedy allocator asks of SpillPlacement: where should this live range be in this
// candidate register? A problem comes from a recording, or is assumed from plain MIR.
#pragma once

#include "analysis/liveness.h"
#include "analysis/loops.h"
#include "spill/network.h"
#include "step/pass.h"

typedef enum { CALL_CONSTRAINTS, CALL_PREF_SPILL, CALL_LINKS, CALL_SCAN, CALL_ITERATE } CallKind;
#define CALL_NAMES "addConstraints|addPrefSpill|addLinks|scanActiveBundles|iterate"

typedef struct {
  uint32_t block;   // its id
  uint8_t wants[2]; // a Constraint for each Border; only addConstraints has any
} CallBlock;

typedef struct {
  CallKind kind;
  bool strong;
  uint32_t first, count; // in the list's blocks
} Call;

typedef struct {
  VECTOR(Call) calls;
  VECTOR(CallBlock) blocks;
} CallList;

// Models SplitAnalysis::BlockInfo. A gap in a block's liveness makes two of these.
typedef struct {
  uint32_t block;
  bool live[2]; // by Border
  bool defines, ends_undefined;
  Slot first, last;
} UseBlock;

// The slots from the first to the last at which something holds, in one block.
typedef struct {
  uint32_t block;
  Slot first, last;
} Span;

typedef VECTOR(Span) Spans; // by ascending block id

typedef struct {
  VECTOR(UseBlock) uses; // by ascending block id, as are all of these
  IndexVector through;
  IndexVector labelled; // through blocks that start with a label, before which no spill can go
  Spans throwing;       // from a call that may throw to a pad that needs the value, to the end
} Range;

typedef struct {
  uint32_t index;
  const char *name;     // "%71"
  const char *original; // the register in the MIR that it was split from, or its own name
  const char *physical; // the candidate; NULL if it is assumed, or this is the compact region
  bool compact;
  const Range *range; // NULL if a recording does not give it
  Spans busy;         // the candidate's interference
  // Only in a recording.
  CallList recorded;
  bool abandoned, taken;
  // Only if assumed.
  bool crosses_call, in_loop;
} Problem;

// A fact that calls have put into the network: a constraint on a border, or a link.
typedef struct {
  uint32_t block;
  uint8_t border, constraint;
  bool link, strong, edited;
} Term;

typedef VECTOR(Term) Terms;

// What the user changed in one block.
typedef struct {
  int8_t *cells;      // 1 for busy and -1 for free: its entry, each instruction, its exit; or NULL
  bool overridden[2]; // by Border: whether a constraint was set there
} BlockEdits;

// What the problems of one function share.
typedef struct {
  Function *function;
  Bundles bundles;
  Loops loops; // only if a problem has a range
  const uint64_t *frequencies;
  uint64_t entry_frequency;
  Slot *terminators; // by block id: the first one, or SLOT_END
  VECTOR(Problem) problems;
  bool assumed, has_code, knows_taken;
  bool inferred_probabilities;
  // What-ifs.
  bool edited;
  BlockEdits *edits; // by block id, or NULL
  Terms constraints;
} Scene;

// The two ways in. Each fills the job's function, and the scene but for its bundles.
// Unless `detailed`, a recording's code and branch probabilities are left out.
void recording_read(Job *job, Scene *scene, bool detailed);
void assumed_read(Job *job, Scene *scene, bool compact);

void scene_find_loops(Arena *arena, Scene *scene);

// Applies the "probability", "interference" and "constraint" options.
void edits_apply(Job *job, Scene *scene, JsonValue options);

void calls_add(Arena *arena, CallList *list, CallKind kind, bool strong, const CallBlock *blocks,
               uint32_t count);

// Blocks must be added in layout order.
void range_add_uses(Arena *arena, Range *range, const LiveBlock *live);

// The entry of the range for a block's border, or NULL if the block has no uses.
const UseBlock *range_use_at(const Range *range, uint32_t block, Border border);
// Whether the value is live in the block, as it may be anywhere if `range` is NULL.
bool range_covers(const Range *range, uint32_t block);
// The block to show for a bundle that is not empty: the first live one whose exit is in it.
const Block *bundle_home(const Scene *scene, const Range *range, uint32_t bundle);

// NULL if the block has none.
const Span *spans_find(const Spans *spans, uint32_t block);
bool indices_have(const IndexVector *ascending, uint32_t index);

// Whether the instruction is assumed to take the candidate register.
bool clobbers(const Instruction *instruction);

// A block's cells are its entry, each of its instructions, and its exit.
static inline uint32_t cell_count(const Block *block) {
  return block->first ? block->last->id - block->first->id + 3 : 2;
}

// The instruction in that cell, or NULL at a border.
const Instruction *cell_instruction(const Scene *scene, const Block *block, uint64_t cell);

// Where the candidate is busy, after the user's edits. False if nowhere.
bool busy_in_cell(const Scene *scene, const Problem *problem, const Block *block, uint32_t cell,
                  Span *busy);
bool busy_in_block(const Scene *scene, const Problem *problem, uint32_t block, Span *busy);
