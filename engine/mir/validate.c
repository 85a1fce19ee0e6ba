#include "mir/validate.h"

#define REJECT(function, position, ...)                                                            \
  fail((function)->arena->context, PL_BAD_INPUT, position, __VA_ARGS__)

static const char *position_of(const Operand *operand) {
  return operand->text.start + operand->name_offset;
}

static void check_defined(const Function *function, const Register *reg) {
  FOR_EACH_USE (use, reg) {
    if (use->flags & OPERAND_UNDEF || instruction_is(use->instruction, TRAIT_DEBUG)) continue;
    bool physical = vocabulary_intern(function->vocabulary, SYMBOL_PHYSICAL, reg->name)->row.start;
    REJECT(function, position_of(use), "%%%.*s is used but never defined%s", TEXT_ARGS(reg->name),
           physical ? "; since LLVM 7, a physical register starts with $" : "");
  }
}

static void check_register(const Function *function, const Register *reg, bool ssa) {
  const Operand *first = reg->definitions.first;
  if (!first) {
    check_defined(function, reg);
    return;
  }
  bool typed = type_is_valid(reg->type);
  if (first->next && (ssa || typed))
    REJECT(function, position_of(first->next),
           "%%%.*s is defined a second time, which SSA form forbids", TEXT_ARGS(reg->name));
  // A bank is spelled like a class, but has no row in the tables.
  bool generic = instruction_is(first->instruction, TRAIT_GENERIC);
  if (!typed && (!reg->class || (generic && !reg->class->row.start)))
    REJECT(function, position_of(first), "%%%.*s needs a type, as in %%%.*s:_(s32), or a class",
           TEXT_ARGS(reg->name), TEXT_ARGS(reg->name));
}

// Both arrays go by block id.
typedef struct {
  const Function *function;
  const Block **leads_to;       // the block being checked, if this is a predecessor of it
  const Instruction **named_by; // the latest phi with an input from this block
  bool *reachable;              // worked out only if a phi lacks an input
} PhiChecker;

static bool is_reachable(PhiChecker *checker, const Block *block) {
  const Function *function = checker->function;
  if (!checker->reachable) {
    checker->reachable = NEW_ARRAY(function->arena, bool, function->blocks.count);
    const Block **stack = NEW_ARRAY(function->arena, const Block *, function->blocks.count);
    stack[0] = function->entry;
    checker->reachable[function->entry->id] = true;
    for (uint32_t depth = 1; depth;) {
      const EdgeVector *edges = &stack[--depth]->successors;
      for (uint32_t i = 0; i < edges->count; i++) {
        const Block *next = edges->items[i]->to;
        if (!checker->reachable[next->id]) stack[depth++] = next;
        checker->reachable[next->id] = true;
      }
    }
  }
  return checker->reachable[block->id];
}

static void check_phi(PhiChecker *checker, const Instruction *phi) {
  const Function *function = checker->function;
  const Block *block = phi->block;
  if (phi->result_count != 1 || phi->operands->kind != OPERAND_VIRTUAL)
    REJECT(function, phi->text.start, "a phi defines one virtual register");
  for (uint32_t i = 1; i < phi->operand_count; i += 2) {
    const Operand *value = &phi->operands[i], *from = value + 1;
    if (value->kind != OPERAND_VIRTUAL || operand_defines(value) || i + 1 == phi->operand_count ||
        from->kind != OPERAND_BLOCK)
      REJECT(function, value->text.start, "a phi's inputs come in pairs such as `%%1, %%bb.2`");
    if (checker->leads_to[from->block->id] != block)
      REJECT(function, from->text.start, "this phi names bb.%u, which is no predecessor of bb.%u",
             from->block->number, block->number);
    checker->named_by[from->block->id] = phi;
  }
  for (uint32_t i = 0; i < block->predecessors.count; i++) {
    const Block *from = block->predecessors.items[i]->from;
    if (checker->named_by[from->id] != phi && is_reachable(checker, block))
      REJECT(function, phi->text.start, "this phi has no input for its predecessor bb.%u",
             from->number);
  }
}

static void check_phis(const Function *function) {
  PhiChecker checker = {function, NEW_ARRAY(function->arena, const Block *, function->blocks.count),
                        NEW_ARRAY(function->arena, const Instruction *, function->blocks.count),
                        NULL};
  FOR_EACH_BLOCK (block, function) {
    for (uint32_t i = 0; i < block->predecessors.count; i++)
      checker.leads_to[block->predecessors.items[i]->from->id] = block;
    bool at_top = true;
    FOR_EACH_INSTRUCTION (instruction, block) {
      if (!instruction_is(instruction, TRAIT_PHI)) {
        at_top &= instruction_is(instruction, TRAIT_DEBUG);
        continue;
      }
      if (!at_top)
        REJECT(function, instruction->text.start,
               "a phi must come before the block's other instructions");
      check_phi(&checker, instruction);
    }
  }
}

void function_validate(const Function *function) {
  // GlobalISel leaves a function half made when it gives up, and no pass then touches it.
  if (function_has_property(function, "failedISel")) return;
  bool ssa = function->source->must_be_ssa || function_has_property(function, "isSSA");
  for (uint32_t i = 0; i < function->registers.count; i++)
    check_register(function, function->registers.items[i], ssa);
  check_phis(function);
}
