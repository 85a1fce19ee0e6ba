// HexagonGenInsert, with its BitTracker, one decision at a time. The functions that take `state`
// are those of a Pass.
#pragma once

#include "insert/target.h"
#include "step/pass.h"

typedef enum {
  PHASE_DEAD_CODE,
  PHASE_TRACKING,
  PHASE_ORDERING,
  PHASE_COLLECTION,
  PHASE_REMOVABLE,
  // The sieves: each goes over the living candidates, and kills some.
  PHASE_EMPTY,
  PHASE_COVERED,
  PHASE_DISTANCE,
  PHASE_COPIES,
  PHASE_RANKING,
  PHASE_BENEFIT,
  PHASE_CONFLICTS,
  PHASE_CUTOFF,
  PHASE_GENERATION,
  PHASE_CHECK,
  PHASE_DONE,
} Phase;

typedef struct {
  uint32_t distance_cutoff, register_cutoff;
  uint32_t most_available, most_goals;
  bool has0, constants;
  uint64_t *nanoseconds; // by phase, summed over the run; NULL unless it is timed
  bool timing_detail;
} InsertSettings;

typedef struct Insert Insert;

// The job's function has been read. A skipped one is left as it is.
Insert *insert_begin(Job *job, const InsertSettings *settings, const InsertTarget *target,
                     bool skipped);
bool insert_step(void *state, Step *step);
void insert_write_result(void *state, Buffer *out);
void insert_write_sentence(void *state, const Step *step, Buffer *out);
void insert_add_details(void *state, const Step *step, Json details);
uint64_t insert_summarize(void *state, Buffer *headline);

extern const Question INSERT_QUESTIONS[], INSERT_UNRECORDED_QUESTIONS[];
