// LLVM 22's RegBankSelect on one function, a mapping at a time, and Passlens's optimal mode.
//
// Blocks go in reverse postorder. Only the input's own instructions are mapped: what a step adds
// has its banks from the start.
#pragma once

#include "analysis/order.h"
#include "regbank/cost.h"
#include "regbank/target.h"
#include "step/pass.h"

typedef enum { MODE_FAST, MODE_GREEDY, MODE_OPTIMAL, MODE_COUNT } Mode;
#define MODE_NAMES "fast|greedy|optimal"

typedef struct {
  const Target *target;
  Mode mode;
  bool departs; // from what LLVM would do, whatever the mode
  Map facts;
  JsonValue options;
} Settings;

typedef enum { POINT_BEFORE, POINT_AFTER, POINT_START, POINT_END, POINT_EDGE } PointKind;

// Models InsertPoint. A block's start is after its phis, and its end before its terminators. A
// point on an edge always splits it.
typedef struct {
  PointKind kind;
  Block *block, *to; // `to` is where the edge led when the point was chosen
  Instruction *instruction;
  Edge *edge;
  Operand *input; // of a phi, if the point keeps that input on a bank that its register is leaving
} Point;

typedef enum { REPAIR_NONE, REPAIR_REASSIGN, REPAIR_INSERT, REPAIR_IMPOSSIBLE } RepairKind;

// Models RepairingPlacement. Every mapped operand has one.
typedef struct {
  Operand *operand;
  Register *reg; // as it was before the step; NULL for a physical register
  const Bank *current;
  const Bank *merged; // where a broken-down result goes, if it has no bank yet
  ValueMapping value;
  RepairKind kind;
  uint32_t cost; // at each point
  uint32_t point_count;
  bool shared; // the copy follows the definition, and serves every use on its bank
  Point *points;
  const char *note;
  Register **made; // one for each part, once it is applied
} Repair;

typedef struct {
  Mapping mapping;
  Repair *repairs;
  uint32_t repair_count;
  uint32_t priced_points; // how many of its repairs' points Greedy added up
  bool cut_off;
  MappingCost cost;
  Wide around; // in optimal mode, the part of the function's cost that this choice affects
} Candidate;

typedef struct {
  Instruction *instruction;
  Candidate *candidates, *chosen;
  uint32_t count;
  uint32_t step;
  Mode mode; // how it was decided
  Assumption assumption;
} Decision;

// Why an added instruction exists.
typedef struct {
  Operand *served;
  const Register *reg; // whose value it moves; NULL for a physical register's
  const Bank *from, *to;
  Point point;
  uint32_t step, cost;
  bool is_repair, breaks_down, crosses;
} Origin;

typedef struct {
  uint32_t step; // 0 until it is mapped
  uint32_t cost; // of its mapping
  const Decision *decision;
} Mapped;

typedef struct {
  uint32_t step;                  // that gave it its bank, or 0
  const Instruction *instruction; // which was mapped in that step
  bool given, pinned;             // it had its bank before the first step; from the user
} Assignment;

typedef struct Selector {
  Job *job;
  Function *function;
  const Settings *settings;
  const Target *target;
  Mode mode;
  Mapper mapper;
  Arena scratch; // for decisions that are not recorded
  Order order;
  const uint64_t *frequencies; // of the input's blocks; computed when first needed
  uint32_t rank;               // of the block being mapped
  Instruction *next;
  Decision *weighed; // shown, and to be applied by the next step
  uint32_t step_count, split_count;
  bool failed, skipped;
  uint32_t read_count;            // of instructions in the input
  Mapped *mapped;                 // by id, for those
  VECTOR(Origin) origins;         // for the others
  VECTOR(Assignment) assignments; // by register id
  struct Plan *plan;              // in optimal mode
  struct Selector *outcomes[MODE_COUNT];
} Selector;

extern const StepKind STEP_WEIGH, STEP_FAIL, STEP_SOLVE;

// Reads all options but `target`, and applies them to it.
const Settings *settings_read(JsonValue options, Target *target, Arena *arena);
// Gives the registers their pinned banks.
void settings_pin(Selector *selector);

// Reads the job's function.
Selector *selector_begin(Job *job, const Settings *settings, Mode mode);

// A finished run of that mode on a copy of the function. Ids of the input's blocks, instructions
// and registers are the same in both.
Selector *selector_outcome(Selector *selector, Mode mode);

uint64_t selector_frequency(Selector *selector, const Block *block);
uint64_t selector_edge_frequency(Selector *selector, const Edge *edge);
// An amount of frequency, per call of the function.
const char *selector_per_call(Selector *selector, Arena *arena, Wide amount);

static inline const Origin *selector_origin(const Selector *selector,
                                            const Instruction *instruction) {
  return instruction->added ? &selector->origins.items[instruction->id - selector->read_count]
                            : NULL;
}
