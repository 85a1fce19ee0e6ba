// Looking around an instruction for signs that a value is floating point. A search goes through
// three phis at most, as LLVM's does.
#include "targets/aarch64/rules.h"

#include "step/words.h"

enum { DEEPEST_PHI = 2, THROUGH_INPUTS = 0, THROUGH_USES = 1, WIDE_PHI_OPERANDS = 32 };

// A phi that this search has entered at no greater depth has nothing more to show.
static bool enters_phi(Mapper *mapper, const Instruction *instruction, unsigned depth, int way) {
  if (!instruction_is(instruction, TRAIT_PHI) || depth > DEEPEST_PHI) return false;
  Notes *notes = aarch64_notes(mapper);
  VECTOR_RESERVE(mapper->function->arena, &notes->visits[way], (uint64_t)instruction->id + 1);
  uint32_t *visit = &notes->visits[way].items[instruction->id];
  uint32_t mark = notes->search * 4 + (DEEPEST_PHI + 1 - depth);
  if (*visit / 4 == mark / 4 && *visit >= mark) return false;
  *visit = mark;
  return true;
}

static bool is_copy_like(Mapper *mapper, const Instruction *instruction) {
  return instruction->operand_count && (instruction_is(instruction, TRAIT_COPY | TRAIT_PHI) ||
                                        aarch64_opcode(mapper, instruction)->family == FAMILY_HINT);
}

// Models hasFPConstraints, with the opcodes that onlyUsesFP or onlyDefinesFP add to it.
static const Instruction *find_float(Mapper *mapper, const Instruction *instruction, unsigned flag,
                                     unsigned depth) {
  if (!instruction) return NULL;
  if (aarch64_flags(mapper, instruction) & flag) return instruction;
  if (!is_copy_like(mapper, instruction)) return NULL;
  const Bank *bank = operand_bank(mapper->target, instruction->operands);
  VainSearch *watched = aarch64_notes(mapper)->watched;
  if (watched)
    VECTOR_PUSH(mapper->function->arena, &watched->witnesses, (Witness){instruction, bank});
  if (bank && bank->index != CC) return bank->index == FPR ? instruction : NULL;
  if (!enters_phi(mapper, instruction, depth, THROUGH_INPUTS)) return NULL;
  FOR_EACH_OPERAND (input, instruction) {
    if (input->kind != OPERAND_VIRTUAL || operand_defines(input)) continue;
    const Instruction *found =
        find_float(mapper, register_definition(input->reg), WRITES_FLOAT, depth + 1);
    if (found) return found;
  }
  return NULL;
}

static const Instruction *search(Mapper *mapper, const Instruction *instruction, unsigned flag) {
  aarch64_notes(mapper)->search++;
  return find_float(mapper, instruction, flag, 0);
}

const Instruction *evidence_reads_float(Mapper *mapper, const Instruction *instruction) {
  return search(mapper, instruction, READS_FLOAT);
}

const Instruction *evidence_writes_float(Mapper *mapper, const Instruction *instruction) {
  return search(mapper, instruction, WRITES_FLOAT);
}

const Instruction *evidence_prefers_float(Mapper *mapper, const Instruction *instruction) {
  if (aarch64_opcode(mapper, instruction)->family != FAMILY_TO_FLOAT)
    return search(mapper, instruction, READS_FLOAT | WRITES_FLOAT);
  const Operand *operands = instruction->operands;
  return aarch64_well_formed(mapper, instruction) &&
                 type_bits(operands[0].reg->type) == type_bits(operands[1].reg->type)
             ? instruction
             : NULL;
}

static const Instruction *find_float_user(Mapper *mapper, const Instruction *phi, unsigned depth) {
  if (!enters_phi(mapper, phi, depth, THROUGH_USES) || phi->operands->kind != OPERAND_VIRTUAL)
    return NULL;
  FOR_EACH_USE (use, phi->operands->reg) {
    const Instruction *found = find_float(mapper, use->instruction, READS_FLOAT, depth + 1);
    if (!found) found = find_float_user(mapper, use->instruction, depth + 1);
    if (found) return found;
  }
  return NULL;
}

static const Instruction *search_both_ways(Mapper *mapper, const Instruction *instruction) {
  aarch64_notes(mapper)->search++;
  const Instruction *found = find_float_user(mapper, instruction, 0);
  return found ? found : evidence_prefers_float(mapper, instruction);
}

static bool still_holds(const Mapper *mapper, const VainSearch *vain) {
  if (vain->instruction_count != mapper->function->instructions.count) return false;
  for (uint32_t i = 0; i < vain->witnesses.count; i++) {
    Witness witness = vain->witnesses.items[i];
    if (operand_bank(mapper->target, witness.instruction->operands) != witness.bank) return false;
  }
  return true;
}

// Each load that feeds a wide phi would otherwise go through all the others again.
const Instruction *evidence_wants_float(Mapper *mapper, const Instruction *instruction) {
  if (instruction->operand_count < WIDE_PHI_OPERANDS) return search_both_ways(mapper, instruction);
  Notes *notes = aarch64_notes(mapper);
  VECTOR_RESERVE(mapper->function->arena, &notes->vain_searches, (uint64_t)instruction->id + 1);
  VainSearch *vain = &notes->vain_searches.items[instruction->id];
  if (still_holds(mapper, vain)) return NULL;
  vain->witnesses.count = 0;
  notes->watched = vain;
  const Instruction *found = search_both_ways(mapper, instruction);
  notes->watched = NULL;
  vain->instruction_count = found ? 0 : mapper->function->instructions.count;
  return found;
}

const char *evidence_words(Mapper *mapper, const Instruction *near, const Instruction *evidence) {
  Arena *arena = mapper->arena;
  const char *found = words_instruction(arena, evidence);
  if (is_copy_like(mapper, evidence) && evidence->operands->kind == OPERAND_VIRTUAL)
    found = string_format(arena, "%s, which is on FPR", found);
  if (near == evidence) return found;
  return string_format(arena, "%s, which is connected to %s", words_instruction(arena, near),
                       found);
}
