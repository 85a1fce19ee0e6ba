// Takes a function through the phases of HexagonGenInsert::runOnMachineFunction, and then through
// the checker.
#include "insert/state.h"
#include "mir/print.h"

#include <time.h>

#define PASS "HexagonGenInsert::"

const StepKind INSERT_STEP_KINDS[] = {
    [STEP_SKIP] = {"skip", PASS "runOnMachineFunction"},
    [STEP_REMOVE] = {"remove", PASS "removeDeadCode"},
    [STEP_KEEP] = {"keep", PASS "removeDeadCode"},
    [STEP_REACH] = {"reach", "BitTracker::runEdgeQueue"},
    [STEP_TRACK] = {"track", "BitTracker::run"},
    [STEP_UNREACHED] = {"unreached", "BitTracker::reached"},
    [STEP_ORDER_DEFINITIONS] = {"order_definitions", PASS "buildOrderingMF"},
    [STEP_ORDER_CELLS] = {"order_cells", PASS "buildOrderingBT"},
    [STEP_PASS_OVER] = {"pass_over", PASS "collectInBlock"},
    [STEP_DROP] = {"drop", "OrderedRegisterList::insert"},
    [STEP_FULL] = {"full", PASS "collectInBlock"},
    [STEP_REMOVABLE] = {"removable", PASS "findRemovableRegisters"},
    [STEP_FIND] = {"find", PASS "findRecordInsertForms"},
    [STEP_EMPTY] = {"prune_empty", PASS "pruneCoveredSets"},
    [STEP_COVERED] = {"prune_covered", PASS "pruneCoveredSets"},
    [STEP_DISTANCE] = {"prune_distance", PASS "pruneUsesTooFar"},
    [STEP_COPY] = {"prune_copy", PASS "pruneRegCopies"},
    [STEP_OUTRANKED] = {"prune_outranked", PASS "selectCandidates"},
    [STEP_NO_BENEFIT] = {"prune_no_benefit", PASS "selectCandidates"},
    [STEP_CONFLICT] = {"prune_conflict", PASS "selectCandidates"},
    [STEP_CUTOFF] = {"prune_cutoff", PASS "runOnMachineFunction"},
    [STEP_ACCEPT] = {"accept", PASS "selectCandidates"},
    [STEP_GENERATE] = {"generate", PASS "generateInserts"},
    [STEP_CHECK] = {"check", NULL},
};

static const struct {
  void (*start)(Insert *insert);
  bool (*step)(Insert *insert, Step *step);
} PHASES[PHASE_DONE + 1] = {
    [PHASE_DEAD_CODE] = {dead_code_start, dead_code_step},
    [PHASE_TRACKING] = {tracker_start, tracker_step},
    [PHASE_ORDERING] = {ordering_start, ordering_step},
    [PHASE_COLLECTION] = {collection_start, collection_step},
    [PHASE_REMOVABLE] = {removable_start, removable_step},
    [PHASE_EMPTY] = {NULL, sieve_step},
    [PHASE_COVERED] = {NULL, sieve_step},
    [PHASE_DISTANCE] = {distances_start, sieve_step},
    [PHASE_COPIES] = {NULL, sieve_step},
    [PHASE_RANKING] = {ranking_start, sieve_step},
    [PHASE_BENEFIT] = {NULL, sieve_step},
    [PHASE_CONFLICTS] = {conflicts_start, sieve_step},
    [PHASE_CUTOFF] = {NULL, sieve_step},
    [PHASE_GENERATION] = {NULL, generation_step},
    [PHASE_CHECK] = {check_start, check_step},
};

// Charges the time since the last call to the current phase.
static void take_time(Insert *insert) {
  if (!insert->settings->nanoseconds) return;
  struct timespec time;
  if (!timespec_get(&time, TIME_UTC)) return;
  uint64_t clock = (uint64_t)time.tv_sec * 1000000000 + time.tv_nsec;
  if (insert->clock && clock > insert->clock)
    insert->settings->nanoseconds[insert->phase] += clock - insert->clock;
  insert->clock = clock;
}

static void start_phase(Insert *insert, Phase phase) {
  take_time(insert);
  insert->phase = phase;
  insert->phase_start[phase] = insert->now;
  insert->block = NULL;
  insert->goal_index = insert->candidate_index = 0;
  if (PHASES[phase].start) PHASES[phase].start(insert);
}

static void define(Insert *insert, const Operand *definition, IndexVector *owners) {
  const Register *reg = definition->reg;
  Facts *facts = facts_of(insert, reg);
  uint32_t width = reg->class ? insert->target->width(insert->target, reg->class) : 0;
  if (!width || definition->subregister)
    fail(insert->arena->context, PL_UNSUPPORTED, definition->text.start,
         width ? "%%%.*s is defined only in part, which the pass never sees"
               : "%%%.*s has none of the target's register classes",
         TEXT_ARGS(reg->name));
  facts->definition = definition->instruction;
  facts->width = (uint16_t)width;
  facts->takes_insert = insert->target->takes_insert(reg->class);
  facts->own = owners->count * BITS_PER_OWNER;
  insert->widest = MAX(insert->widest, width);
  if (owners->count > UINT32_MAX / BITS_PER_OWNER / 2)
    fail(insert->arena->context, PL_LIMIT, definition->text.start,
         "this function's registers have more than the limit of 2^31 bits");
  for (uint32_t bit = 0; bit < width; bit += BITS_PER_OWNER)
    VECTOR_PUSH(insert->arena, owners, reg->id);
}

static void number_bits(Insert *insert) {
  const Function *function = insert->function;
  insert->facts = NEW_ARRAY(insert->arena, Facts, function->registers.count);
  IndexVector owners = {0};
  VECTOR_RESERVE(insert->arena, &owners, function->registers.count + 1);
  owners.count = FIRST_REFERENCE / BITS_PER_OWNER;
  for (uint32_t i = 0; i < function->instructions.count; i++)
    FOR_EACH_OPERAND (operand, function->instructions.items[i])
      if (is_virtual_definition(operand)) define(insert, operand, &owners);
  insert->owners = owners.items;
  for (uint32_t id = 0; id < function->registers.count; id++) {
    if (insert->facts[id].definition) continue;
    Symbol *class = register_at(insert, id)->class;
    uint32_t width = class ? insert->target->width(insert->target, class) : 0;
    insert->facts[id].width = (uint16_t)(width ? width : 32);
    insert->widest = MAX(insert->widest, width);
  }
}

Insert *insert_begin(Job *job, const InsertSettings *settings, const InsertTarget *target,
                     bool skipped) {
  Insert *insert = NEW(job->arena, Insert);
  *insert = (Insert){.job = job,
                     .arena = job->arena,
                     .function = job->function,
                     .target = target,
                     .settings = settings,
                     .skipped = skipped,
                     .phase = skipped || !job->function->entry ? PHASE_DONE : PHASE_DEAD_CODE};
  number_bits(insert);
  if (insert->phase == PHASE_DONE) return insert;
  insert->order = order_compute(job->arena, job->function);
  insert->dominators = dominators_compute(job->arena, job->function, &insert->order);
  insert->reached_at = NEW_ARRAY(job->arena, uint32_t, job->function->blocks.count);
  insert->unreached_at = NEW_ARRAY(job->arena, uint32_t, job->function->blocks.count);
  return insert;
}

bool insert_step(void *state, Step *step) {
  Insert *insert = state;
  JOURNAL_SET(insert->job->journal, insert->now, insert->now + 1);
  if (insert->now == 1) {
    if (insert->skipped) return step->notable = step_about(insert, step, STEP_SKIP, NULL, NULL);
    start_phase(insert, insert->phase);
  }
  for (; insert->phase != PHASE_DONE; start_phase(insert, insert->phase + 1))
    if (PHASES[insert->phase].step(insert, step)) return true;
  JOURNAL_SET(insert->job->journal, insert->now, insert->now - 1);
  return false;
}

void insert_write_result(void *state, Buffer *out) {
  print_function(((Insert *)state)->function, out);
}
