// Poses a problem for each register that lives across blocks in plain MIR. The allocator's own
// interference is not in the text, so the candidate is taken to be one that every call clobbers.
// Little here needs a target's opcodes, since most targets have no table.
#include "analysis/frequency.h"
#include "mir/read.h"
#include "spill/problem.h"
#include "step/words.h"

typedef struct {
  Arena *arena;
  Scene *scene;
  Liveness liveness;
  Spans calls;
  uint32_t *calls_before; // by instruction id, and one more
} Assumer;

static void require_stage(const Instruction *instruction, Context *context) {
  if (instruction_is(instruction, TRAIT_PHI | TRAIT_GENERIC))
    fail_with_command(context, instruction->name.start,
                      "llc-22 -O2 -stop-before=greedy input.ll -o input.mir",
                      "this MIR still has %s, so it is from before register allocation begins; "
                      "spill placement takes the greedy allocator's input",
                      instruction->opcode->name.start);
}

// An opcode that no table knows is a terminator if it names a block.
static bool terminates(const Instruction *instruction) {
  if (instruction->opcode->row.start) return instruction_is(instruction, TRAIT_TERMINATOR);
  FOR_EACH_OPERAND (operand, instruction)
    if (operand->kind == OPERAND_BLOCK) return true;
  return false;
}

static void survey_block(Assumer *assumer, const Block *block) {
  Slot *terminator = &assumer->scene->terminators[block->id];
  Span calls = {.block = block->id};
  *terminator = SLOT_END;
  FOR_EACH_INSTRUCTION (instruction, block) {
    require_stage(instruction, assumer->arena->context);
    bool call = clobbers(instruction);
    assumer->calls_before[instruction->id + 1] = assumer->calls_before[instruction->id] + call;
    if (call && !calls.first) calls.first = slot_of(instruction) + SLOT_REGISTER;
    if (call) calls.last = slot_of(instruction) + SLOT_DEAD;
    if (!instruction_is(instruction, TRAIT_DEBUG))
      *terminator = terminates(instruction) ? MIN(*terminator, slot_of(instruction)) : SLOT_END;
  }
  if (calls.first) VECTOR_PUSH(assumer->arena, &assumer->calls, calls);
}

static bool starts_with_label(const Block *block) {
  const Instruction *first = block_first(block);
  while (first && instruction_is(first, TRAIT_DEBUG)) first = instruction_next(first);
  return first && text_has_word(text_of("EH_LABEL GC_LABEL ANNOTATION_LABEL CFI_INSTRUCTION"),
                                first->opcode->name.start);
}

// Models InsertPointAnalysis::computeLastInsertPoint: what a landing pad or the target of an
// `asm goto` needs has to be in its place before the instruction that goes there.
static void add_throwing(Assumer *assumer, Range *range, const Block *block, Slot defined) {
  bool needed = false, unwinds = false;
  for (uint32_t i = 0; i < block->successors.count; i++) {
    const Block *to = block->successors.items[i]->to;
    bool pad = text_find(to->attributes, "landing-pad");
    unwinds |= pad;
    needed |= (pad || text_find(to->attributes, "inlineasm-br-indirect-target")) &&
              liveness_enters(&assumer->liveness, to);
  }
  for (const Instruction *each = block->last; needed && each; each = each->previous) {
    if (!(unwinds && clobbers(each)) && !text_is(each->opcode->name, "INLINEASM_BR")) continue;
    if (defined < slot_of(each))
      VECTOR_PUSH(assumer->arena, &range->throwing, (Span){block->id, slot_of(each), SLOT_END});
    return;
  }
}

static bool spans_call(const Assumer *assumer, const Block *block, Segment segment) {
  uint64_t first = block->first->id, end = block->last->id + 1;
  return assumer->calls_before[MIN(first + segment.start / SLOT_SPACING, end)] <
         assumer->calls_before[MIN(first + segment.end / SLOT_SPACING - 1, end)];
}

static Range *gather_range(Assumer *assumer, Problem *problem) {
  Liveness *liveness = &assumer->liveness;
  Range *range = NEW(assumer->arena, Range);
  for (uint32_t i = 0; i < liveness->used.count; i++) {
    const LiveBlock *live = &liveness->used.items[i];
    range_add_uses(assumer->arena, range, live);
    add_throwing(assumer, range, live->block, VECTOR_LAST(&live->segments).start);
    for (uint32_t j = 0; j < live->segments.count; j++)
      problem->crosses_call |= spans_call(assumer, live->block, live->segments.items[j]);
    problem->in_loop |= assumer->scene->loops.innermost[live->block->id] != NULL;
  }
  VECTOR_SORT(&liveness->through, compare_indices);
  VECTOR_RESERVE(assumer->arena, &range->through, liveness->through.count);
  for (uint32_t i = 0; i < liveness->through.count; i++) {
    const Block *block = liveness->function->blocks.items[liveness->through.items[i]];
    VECTOR_PUSH(assumer->arena, &range->through, block->id);
    if (starts_with_label(block)) VECTOR_PUSH(assumer->arena, &range->labelled, block->id);
    add_throwing(assumer, range, block, 0);
    problem->crosses_call |= spans_find(&assumer->calls, block->id) != NULL;
    problem->in_loop |= assumer->scene->loops.innermost[block->id] != NULL;
  }
  VECTOR_SORT(&range->throwing, compare_indices);
  return range;
}

static bool crosses_border(const Liveness *liveness) {
  for (uint32_t i = 0; i < liveness->used.count; i++)
    if (liveness_enters(liveness, liveness->used.items[i].block)) return true;
  return false;
}

// Those that live across calls come first, then those in loops.
static int compare_problems(const void *left, const void *right) {
  const Problem *a = left, *b = right;
  int interest = COMPARE(2 * b->crosses_call + b->in_loop, 2 * a->crosses_call + a->in_loop);
  return interest ? interest : COMPARE(a->index, b->index);
}

// With no table to say which opcodes end a block, even a return may have been read as going on.
static void warn_of_fall_throughs(Job *job) {
  const Function *function = job->function;
  if (tables_named(function->vocabulary->tables, function->vocabulary->target)) return;
  FOR_EACH_BLOCK (block, function) {
    if (block->successors_text.start || !block->last || block->last->opcode->row.start ||
        !block->next || !block_edge_to(block, block->next))
      continue;
    job_warn(job, block->last->name.start,
             "this target's opcodes are unknown, so every block with no `successors:` line is "
             "assumed to fall through; make the MIR without -simplify-mir to be sure");
    return;
  }
}

void assumed_read(Job *job, Scene *scene, bool compact) {
  Function *function = job->function;
  function_read(function);
  warn_of_fall_throughs(job);
  scene->assumed = scene->has_code = true;
  scene->terminators = NEW_ARRAY(job->arena, Slot, function->blocks.count);
  Assumer assumer = {.arena = job->arena,
                     .scene = scene,
                     .liveness = liveness_new(job->arena, function),
                     .calls_before =
                         NEW_ARRAY(job->arena, uint32_t, function->instructions.count + 1)};
  FOR_EACH_BLOCK (block, function) survey_block(&assumer, block);
  scene->frequencies = frequencies_compute(job->arena, function);
  scene->entry_frequency = function->entry ? scene->frequencies[0] : 1;
  scene_find_loops(job->arena, scene);
  for (uint32_t i = 0; i < function->registers.count; i++) {
    const Register *reg = function->registers.items[i];
    liveness_compute(&assumer.liveness, reg);
    if (!crosses_border(&assumer.liveness)) continue;
    Problem problem = {
        .index = i, .compact = compact, .busy = compact ? (Spans){0} : assumer.calls};
    problem.name = problem.original = words_register(job->arena, reg);
    problem.range = gather_range(&assumer, &problem);
    VECTOR_PUSH(job->arena, &scene->problems, problem);
  }
  VECTOR_SORT(&scene->problems, compare_problems);
  for (uint32_t i = 0; i < scene->problems.count; i++) scene->problems.items[i].index = i;
}
