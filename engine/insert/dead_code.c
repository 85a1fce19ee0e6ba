// Models HexagonGenInsert::removeDeadCode: up the dominator tree, and backwards in each block.
#include "insert/state.h"
#include "mir/edit.h"

// Models MachineInstr::hasOrderedMemoryRef.
static bool is_ordered(Text memory) {
  static const char *const WORDS[] = {"(volatile ", " monotonic ", " acquire ", " seq_cst "};
  for (unsigned i = 0; i < COUNT_OF(WORDS); i++)
    if (text_find(memory, WORDS[i])) return true;
  return !memory.length;
}

// Models MachineInstr::isSafeToMove, and the markers that the pass spares.
static bool can_go(const Instruction *instruction) {
  static const char *const SPARED[] = {"LIFETIME_", "INLINEASM", "_LABEL", "CFI_INSTRUCTION",
                                       "JUMP_TABLE_DEBUG_INFO"};
  for (unsigned i = 0; i < COUNT_OF(SPARED); i++)
    if (text_find(instruction->name, SPARED[i])) return false;
  if (instruction_is(instruction, TRAIT_LOAD) && is_ordered(instruction->memory)) return false;
  Text flags = text_between(instruction->text.start, instruction->name.start);
  return !instruction_is(instruction, TRAIT_FP_EXCEPTION) || text_has_word(flags, "nofpexcept");
}

static bool is_dead(const Instruction *instruction) {
  if (instruction_is(instruction, TRAIT_STORE | TRAIT_CALL | TRAIT_PHI | TRAIT_DEBUG |
                                      TRAIT_TERMINATOR | TRAIT_EFFECTS))
    return false;
  FOR_EACH_OPERAND (operand, instruction) {
    if (!operand_defines(operand)) continue;
    if (operand->kind != OPERAND_VIRTUAL) return false;
    FOR_EACH_USE (use, operand->reg)
      if (is_real_use(use)) return false;
  }
  return can_go(instruction);
}

// Models MachineInstr::setDebugValueUndef.
static void forget_location(Function *function, Instruction *debug) {
  Buffer text = buffer_new(function->arena);
  const char *copied = debug->text.start;
  FOR_EACH_OPERAND (operand, debug) {
    if (!operand_is_register(operand)) continue;
    buffer_add_text(&text, text_between(copied, operand->text.start));
    buffer_add(&text, "$noreg");
    copied = text_end(operand->text);
  }
  buffer_add_text(&text, text_between(copied, text_end(debug->text)));
  edit_insert(function, debug->block, debug->next, "%s", buffer_text(&text).start);
  edit_erase(function, debug);
}

static void remove_instruction(Insert *insert, Instruction *instruction) {
  edit_erase(insert->function, instruction);
  insert->removed_count++;
  FOR_EACH_OPERAND (operand, instruction) {
    if (!operand_defines(operand)) continue;
    facts_of(insert, operand->reg)->verdict = VERDICT_DEAD;
    facts_of(insert, operand->reg)->examined_at = insert->now;
    // An erased operand keeps its link to the next.
    FOR_EACH_USE (use, operand->reg)
      if (use->instruction->presence == PRESENT &&
          text_starts_with(use->instruction->name, "DBG_VALUE"))
        forget_location(insert->function, use->instruction);
  }
}

static void enter_deepest(Insert *insert, Block *block) {
  while (insert->dominators.first_child[block->id])
    block = insert->dominators.first_child[block->id];
  insert->block = block;
  insert->instruction = block_last(block);
}

void dead_code_start(Insert *insert) { enter_deepest(insert, insert->function->entry); }

bool dead_code_step(Insert *insert, Step *step) {
  for (;;) {
    for (Instruction *each; (each = insert->instruction);) {
      insert->instruction = instruction_previous(each);
      if (!is_dead(each)) continue;
      // An unknown opcode may have effects, so it stays.
      step->assumed = !each->opcode->row.start;
      if (!step->assumed) remove_instruction(insert, each);
      const Operand *result = each->result_count ? each->operands : NULL;
      step_about(insert, step, step->assumed ? STEP_KEEP : STEP_REMOVE, result ? result->reg : NULL,
                 NULL);
      step->instruction = each;
      return true;
    }
    Block *sibling = insert->dominators.next_sibling[insert->block->id];
    if (sibling) {
      enter_deepest(insert, sibling);
    } else {
      insert->block = insert->dominators.parent[insert->block->id];
      if (!insert->block) return false;
      insert->instruction = block_last(insert->block);
    }
  }
}
