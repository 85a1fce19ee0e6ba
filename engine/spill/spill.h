// SpillPlacement as a pass: a function's problems, one after the other.
#pragma once

#include "spill/outcome.h"

typedef struct {
  JsonValue options;
  SolverKind solver;
  bool drive, compare;
  bool viewed; // the run is kept for seeking, so it is about one problem
} SpillSettings;

// LLVM's answer to a problem, beside the best one.
typedef struct {
  const Problem *problem;
  Outcome llvm, optimum;
  Wide gap;         // 0 where LLVM gave no answer
  bool dropped;     // the problem is assumed, and the allocator would not take LLVM's region
  bool whole_range; // rather than the blocks in the recorded calls
} Comparison;

typedef struct {
  const Problem *problem;
  Outcome outcome;
  bool driven, same_calls;
} Answer;

enum { LISTED_BUNDLES = 12, LISTED_TERMS = 24 };

// Some bundles, of which only the first are kept.
typedef struct {
  uint32_t count, first[LISTED_BUNDLES];
} BundleList;

typedef struct {
  Event event;
  Wide cost;
  BundleList waiting, positive; // the latter after a scan or an iteration
  uint32_t updates, answer;
  bool hit_limit;
} Record;

typedef struct {
  Job *job;
  const SpillSettings *settings;
  Scene original, scene; // before and after the what-ifs
  VECTOR(const Problem *) chosen;
  VECTOR(Answer) answers;
  VECTOR(const Record *) records; // by step, from 0 for the first
  Placement *placement;
  // For working things out aside, unseen.
  Journal silent;
  Placement *aside;
  VECTOR(Comparison) ranking; // of the original problems, once it is needed
} Spill;

extern const Question SPILL_QUESTIONS[];

const void *spill_configure(JsonValue options, Vocabulary *vocabulary);
void *spill_begin(Job *job, const void *settings);
bool spill_step(void *state, Step *step);
void spill_write_result(void *state, Buffer *out);
void spill_write_sentence(void *state, const Step *step, Buffer *out);
void spill_add_details(void *state, const Step *step, Json details);
uint64_t spill_summarize(void *state, Buffer *headline);

// The best cost so far, at which the driver gives up on the candidate.
Wide spill_bound(Spill *spill, const Scene *scene, const Problem *problem);
// Whether the problem has a range, from which the driver makes the calls that any recording has.
bool spill_can_drive(Spill *spill, const Problem *problem);
Comparison spill_compare(Spill *spill, Arena *arena, const Scene *scene, const Problem *problem,
                         bool itemized);
// Fills `ranking`: what the allocator took, or what crosses calls and loops, and then by the gap.
void spill_rank(Spill *spill);
