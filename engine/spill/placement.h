// One problem being solved, an event at a time. Its calls come from the recording or the driver.
#pragma once

#include "spill/driver.h"
#include "spill/solver.h"

typedef enum {
  EVENT_PREPARE,
  EVENT_CONSTRAINTS, // these three are in the order of CallKind
  EVENT_PREF_SPILL,
  EVENT_LINKS,
  EVENT_EDITS, // the constraints that the user set
  EVENT_UPDATE,
  EVENT_SCANNED,
  EVENT_ITERATED,
  EVENT_CUT,
  EVENT_FINISH,
  EVENT_GIVE_UP,
} EventKind;

typedef struct {
  EventKind kind;
  Update update;
  uint32_t first_term; // of those that it added
} Event;

typedef enum {
  STAGE_PREPARE,
  STAGE_CALLS,
  STAGE_COMPLETE, // the calls that only the optimum needs
  STAGE_END,
  STAGE_DONE,
} Stage;

typedef struct {
  // Journaled, like the network.
  const Problem *problem;
  uint32_t first_term, end_term; // the problem's part of `terms`
  // The rest is not.
  Terms terms;
  const Scene *scene;
  Solver solver;
  Driver driver;
  SolverKind kind;
  Stage stage;
  Ending ending;
  Wide bound; // the driver gives up if the static cost reaches it
  uint32_t next_call;
  bool driven, growing, edits_due;
} Placement;

#define NO_BOUND (~(Wide)0)

Placement *placement_new(Journal *journal, const Scene *scene);

// Only a problem with a range can be `driven`.
void placement_begin(Placement *placement, const Scene *scene, const Problem *problem,
                     SolverKind kind, bool driven, Wide bound);

// False once the problem has ended.
bool placement_step(Placement *placement, Event *event);
void placement_run(Placement *placement);

// Goes on from the end of a problem to its optimum.
void placement_optimize(Placement *placement);

// Whether the driver made just the calls that were recorded, and ended alike.
bool placement_matches_recording(const Placement *placement);

static inline Wide term_weight(const Scene *scene, const Term *term) {
  return (Wide)scene->frequencies[term->block] << term->strong;
}
