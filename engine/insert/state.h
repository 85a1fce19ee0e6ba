// HexagonGenInsert of LLVM 22: the state that its phases share.
//
// Only the function, the cells and `now` are journaled. All else is written once and carries the
// number of the step that wrote it, so comparing that with `now` tells whether a viewer sees it.
#pragma once

#include "analysis/dominators.h"
#include "base/bitset.h"
#include "insert/cell.h"
#include "insert/insert.h"

// How far a register got in collection.
typedef enum {
  VERDICT_UNSEEN,
  VERDICT_DEAD,
  VERDICT_COPY,
  VERDICT_CONSTANT,
  VERDICT_OWN_BITS,
  VERDICT_SMALL_CONSTANT,
  VERDICT_CLASS,
  VERDICT_NO_SOURCE,
  VERDICT_NO_FIELD,
  VERDICT_CANDIDATES,
} Verdict;

// Some of a goal's cone, by place in it.
typedef struct {
  BitSet members;
  uint32_t size;
  struct Candidate *last;   // of the candidates that have this set
  struct Candidate *winner; // the last candidate of a largest set that holds this one
} Removable;

// goal = insert(source, field, width, offset)
typedef struct Candidate {
  Removable *removable;
  uint32_t source, field; // register ids
  uint32_t died_at;
  uint8_t width, offset;
  uint8_t died_in; // a Phase; 0 while it lives
} Candidate;

// A register that has candidates.
typedef struct {
  Register *reg;
  Candidate *candidates; // found in consecutive steps, from the register's `examined_at`
  uint32_t count, living;
  uint32_t first_living;
  uint32_t *cone; // what only conveys bits to it, by register id; item 0 is the register itself
  uint32_t cone_size;
  uint32_t removable_at;
  Candidate *kept; // among candidates that all free nothing
  Candidate *best; // by ranking
  Candidate *last_to_die;
  Instruction *instruction; // the insert
  Register *replacement;    // which it defines
  uint32_t generated_at, checked_at;
  uint32_t runs_compared; // by the checker: those in which no undefined value went into it
  const char *fault;      // how the checker saw the insert go wrong
} Goal;

// What is known of a register of the input.
typedef struct {
  const Bit *cell;         // NULL until the tracker sets it: all BIT_TOP
  uint64_t zeros;          // which of the cell's low 64 bits are 0, once collection starts
  Instruction *definition; // in the input
  Goal *goal;
  const struct NearMiss *miss; // with VERDICT_NO_FIELD, while recording
  Bit own; // its bit 0. These rise with the definitions in layout order: LLVM's base ordering
  uint16_t width;
  uint8_t verdict;
  bool takes_insert, conveys; // whether any of its bits is another register's
  uint32_t changed_at, examined_at;
  uint32_t rank;    // in the order of cells
  uint32_t uses;    // instructions that read it; counted only if some candidate would free it
  uint32_t freeing; // goals with a candidate that would free it
  const Goal *counted_for; // the latest of those
  const Goal *freed_by;    // the first goal whose accepted candidate would free it
} Facts;

// Why a search found no candidate.
typedef struct NearMiss {
  uint32_t source; // the register that differs in the fewest places: bits `low` to `high`
  uint8_t low, high;
  const Bit *wanted; // what the register has there, whichever step is looked at
  uint8_t stop;      // the last offset at which a field was sought
  bool stopped;
  uint32_t stopper; // the register that ended the search there
} NearMiss;

typedef VECTOR(Goal *) GoalVector;

struct Insert {
  Job *job;
  Arena *arena;
  Function *function;
  const InsertTarget *target;
  const InsertSettings *settings;
  Order order;
  Dominators dominators;
  Facts *facts;     // by register id
  uint32_t *owners; // register ids, by bit / BITS_PER_OWNER
  uint32_t widest;
  bool skipped; // optnone
  bool has_debug;

  Phase phase;
  uint32_t now;                         // the number of the step being made, or looked at
  uint32_t phase_start[PHASE_DONE + 1]; // the number that its first step has, or would have
  uint64_t clock;

  // Where the current phase is.
  Block *block;
  Instruction *instruction;
  uint32_t goal_index, candidate_index;

  uint32_t *reached_at;   // by block id; 0 if the tracker never came
  uint32_t *unreached_at; // then, the step that says so
  struct Tracker *tracker;
  uint32_t *by_cell; // the ids of the registers in reached blocks
  uint32_t ordered_count;
  struct Collector *collector;
  GoalVector goals; // in the order found
  uint32_t candidate_count, killed[PHASE_DONE];
  uint32_t first_drop_at, full_at; // the steps at which the two caps were first reached
  struct Walker *walker;
  struct Distances *distances;
  GoalVector generated; // by the replacement's id, less the input's register count
  struct Checker *checker;
  uint32_t removed_count, fault_count;
};

typedef enum {
  STEP_SKIP,
  STEP_REMOVE,
  STEP_KEEP,
  STEP_REACH, // its record is the block from which it is reached
  STEP_TRACK, // its record is the register's cell before
  STEP_UNREACHED,
  STEP_ORDER_DEFINITIONS,
  STEP_ORDER_CELLS,
  STEP_PASS_OVER,
  STEP_DROP,
  STEP_FULL,
  STEP_REMOVABLE,
  // The record of all below is a candidate. Those from EMPTY to CUTOFF are in their phases' order.
  STEP_FIND,
  STEP_EMPTY,
  STEP_COVERED,
  STEP_DISTANCE,
  STEP_COPY,
  STEP_OUTRANKED,
  STEP_NO_BENEFIT,
  STEP_CONFLICT,
  STEP_CUTOFF,
  STEP_ACCEPT,
  STEP_GENERATE,
  STEP_CHECK,
} StepName;

extern const StepKind INSERT_STEP_KINDS[];

static inline StepName step_name(const Step *step) {
  return (StepName)(step->kind - INSERT_STEP_KINDS);
}

static inline Register *register_at(const Insert *insert, uint32_t id) {
  return insert->function->registers.items[id];
}

// The register of the input that `reg` is, or replaces.
static inline Register *original_of(const Insert *insert, const Register *reg) {
  uint32_t read = insert->function->read_register_count;
  return reg->id < read ? register_at(insert, reg->id)
                        : insert->generated.items[reg->id - read]->reg;
}

static inline Facts *facts_of(const Insert *insert, const Register *reg) {
  return &insert->facts[reg->id];
}

// Fills in a step about a register, and returns true for a phase to pass on.
static inline bool step_about(const Insert *insert, Step *step, StepName name, const Register *reg,
                              const void *record) {
  step->kind = &INSERT_STEP_KINDS[name];
  step->reg = reg;
  step->instruction = reg ? facts_of(insert, reg)->definition : NULL;
  step->record = record;
  return true;
}

static inline bool is_virtual_use(const Operand *operand) {
  return operand->kind == OPERAND_VIRTUAL && !operand_defines(operand);
}

// Whether the operand is the one definition of a virtual register.
static inline bool is_virtual_definition(const Operand *operand) {
  return operand->kind == OPERAND_VIRTUAL && operand_defines(operand) &&
         operand == operand->reg->definitions.first;
}

static inline bool is_real_use(const Operand *use) {
  return !instruction_is(use->instruction, TRAIT_DEBUG);
}

// In a function that fits a screen, or for a goal with few candidates, each one is worth a look.
static inline bool is_small_case(const Insert *insert, const Goal *goal) {
  return insert->ordered_count <= 40 && goal->count <= 8;
}

// Each phase has a start, and a step that returns false once the phase is over.
void dead_code_start(Insert *insert);
bool dead_code_step(Insert *insert, Step *step);
void tracker_start(Insert *insert);
bool tracker_step(Insert *insert, Step *step);
void ordering_start(Insert *insert);
bool ordering_step(Insert *insert, Step *step);
void collection_start(Insert *insert);
bool collection_step(Insert *insert, Step *step);
void removable_start(Insert *insert);
bool removable_step(Insert *insert, Step *step);
void distances_start(Insert *insert);
void ranking_start(Insert *insert);
void conflicts_start(Insert *insert);
bool sieve_step(Insert *insert, Step *step);
bool generation_step(Insert *insert, Step *step);
void check_start(Insert *insert);
bool check_step(Insert *insert, Step *step);

bool tracker_took_edge(const Insert *insert, const Block *from, const Block *to);

// Models HexagonGenInsert::distance between two definitions. It may stop counting at `enough`.
uint32_t distance_between(const Insert *insert, uint32_t from, uint32_t to, uint32_t enough);

// How a removable set ranks: by more `unused`, then by fewer `uses` per register.
typedef struct {
  uint32_t size, unused, uses;
} Score;

Score score_of(const Insert *insert, const Goal *goal, const Candidate *candidate);

// The uses of a register that no candidate would take away.
static inline uint32_t other_uses(const Facts *facts) {
  return facts->uses > facts->freeing ? facts->uses - facts->freeing : 0;
}

#define FOR_EACH_REMOVABLE(place, candidate)                                                       \
  for (uint32_t place = 0; ((place) = bitset_next((candidate)->removable->members, place)) <       \
                           (candidate)->removable->members.size;                                   \
       (place)++)
