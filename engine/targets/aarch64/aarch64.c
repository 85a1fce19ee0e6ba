// AArch64's banks and copy costs, and the mappings that an instruction has beside its default.
#include "targets/aarch64/aarch64.h"

#include "mir/edit.h"
#include "targets/aarch64/rules.h"

static bool maps(Mapper *mapper, const Instruction *instruction) {
  return !(aarch64_opcode(mapper, instruction)->flags & UNMAPPED);
}

static uint32_t bits_at(const Instruction *instruction, uint32_t index) {
  return type_bits(instruction->operands[index].reg->type);
}

static const char *const NAMES[2][2] = {{"on GPR", "FPR to GPR"}, {"GPR to FPR", "on FPR"}};

// Its result is on one bank, and all else on the other or the same.
static Mapping *add_alternative(Mapper *mapper, const Instruction *instruction, Mappings *mappings,
                                int result, int inputs) {
  Mapping *mapping = mappings_add_variant(mapper, instruction, mappings);
  for (uint32_t i = 0; i < instruction->operand_count; i++)
    mapping->operands[i].bank = &mapper->target->banks[i ? inputs : result];
  mapping->name = NAMES[result][inputs];
  mapping->cost = 1;
  return mapping;
}

static void add_alternatives(Mapper *mapper, const Instruction *instruction, Mappings *mappings) {
  const Target *target = mapper->target;
  Family family = aarch64_opcode(mapper, instruction)->family;
  if ((family != FAMILY_OR && family != FAMILY_BITCAST && family != FAMILY_LOAD) ||
      mappings->items->fault || instruction->operand_count != (family == FAMILY_OR ? 3 : 2))
    return;
  uint32_t bits = bits_at(instruction, 0);
  if (bits != 64 && (bits != 32 || family == FAMILY_LOAD)) return;
  for (int bank = GPR; bank <= FPR; bank++)
    add_alternative(mapper, instruction, mappings, bank, family == FAMILY_LOAD ? GPR : bank)->name =
        NAMES[bank][bank];
  // LLVM prices both directions as a move to GPR.
  for (int bank = FPR; family == FAMILY_BITCAST && bank >= GPR; bank--)
    add_alternative(mapper, instruction, mappings, bank, !bank)->cost =
        target->copy_costs[FPR][GPR];
}

static bool fits_both_banks(Type type) {
  uint32_t bits = type_bits(type);
  return !type.scalable && (bits == 32 || bits == 64 || (!type.lanes && (bits == 8 || bits == 16)));
}

static bool is_word(Type type) {
  return !type.lanes && type.element == ELEMENT_SCALAR &&
         (type.element_bits == 32 || type.element_bits == 64);
}

static bool accesses_all_of(const Instruction *instruction, uint32_t index) {
  MemoryAccess access = memory_access(instruction);
  return !access.atomic && access.bits == bits_at(instruction, index);
}

// Whether the selector takes the instruction with its mapping's subject on the other bank.
static bool selects_on_other_bank(Mapper *mapper, const Instruction *instruction,
                                  const Mapping *mapping) {
  uint32_t subject = mapping->subject;
  Type type = instruction->operands[subject].reg->type;
  bool on_fpr = mapping->operands[subject].bank->index == FPR;
  switch (aarch64_opcode(mapper, instruction)->family) {
  case FAMILY_PHI: return instruction_is(instruction, TRAIT_PHI);
  case FAMILY_HINT:
  case FAMILY_ANY_BANK: return true;
  case FAMILY_COPY:
  case FAMILY_BITCAST:
    return operand_is_typed(&instruction->operands[1]) &&
           bits_at(instruction, 1) == type_bits(type);
  case FAMILY_LOAD: return accesses_all_of(instruction, 0);
  case FAMILY_INDEXED_LOAD: return !type.lanes && accesses_all_of(instruction, 0);
  // The selector moves a pointer to GPR before it stores it.
  case FAMILY_STORE:
    return (on_fpr || type.element != ELEMENT_POINTER) && accesses_all_of(instruction, subject);
  case FAMILY_SELECT: return is_word(type) || (on_fpr && type.element == ELEMENT_POINTER);
  case FAMILY_OR:
    return is_word(type) && type.element_bits == 64 && ir_feature(mapper, "neon", "neon");
  case FAMILY_TO_FLOAT:
  case FAMILY_TO_INTEGER:
    return is_word(type) && (on_fpr || (bits_at(instruction, 0) == bits_at(instruction, 1) &&
                                        !text_find(instruction->opcode->name, "_L") &&
                                        ir_feature(mapper, "neon", "neon")));
  case FAMILY_DUP: return subject && type_bits(type) > 8;
  case FAMILY_INSERT_LANE: return subject;
  case FAMILY_BUILD_VECTOR: return subject && is_word(type);
  default: return false;
  }
}

// Whether an operand changes bank along with the subject.
static bool goes_along(Family family, uint32_t index) {
  return family == FAMILY_OR || family == FAMILY_HINT || family == FAMILY_ANY_BANK ||
         (family == FAMILY_SELECT && index != 1) || (family == FAMILY_BUILD_VECTOR && index);
}

static void add_choices(Mapper *mapper, const Instruction *instruction, Mappings *mappings) {
  Mapping *usual = mappings->items;
  uint32_t subject = usual->subject;
  const Bank *bank = usual->operands[subject].bank;
  if (usual->fault || !bank || bank->index == CC ||
      !operand_is_typed(&instruction->operands[subject]) ||
      !fits_both_banks(instruction->operands[subject].reg->type) ||
      !selects_on_other_bank(mapper, instruction, usual))
    return;
  Family family = aarch64_opcode(mapper, instruction)->family;
  if (family == FAMILY_BITCAST) usual->moves = true;
  for (uint32_t i = 1; i < instruction->operand_count && (usual->moves || family == FAMILY_PHI);
       i++)
    usual->operands[i].bank = NULL;
  usual->name = NAMES[bank->index][bank->index];
  int other = !bank->index;
  Mapping *flipped = mappings_add_variant(mapper, instruction, mappings);
  flipped->name = NAMES[other][other];
  for (uint32_t i = 0; i < instruction->operand_count; i++)
    if (flipped->operands[i].bank && (i == subject || goes_along(family, i)))
      flipped->operands[i].bank = &mapper->target->banks[other];
  bool lane = family == FAMILY_DUP || family == FAMILY_INSERT_LANE;
  flipped->widens =
      lane && other == GPR && bits_at(instruction, subject) < 32 ? (uint8_t)subject : 0;
}

static Register *widen(Mapper *mapper, Operand *operand) {
  Function *function = mapper->function;
  Instruction *user = operand->instruction;
  const Register *narrow = operand->reg;
  const Instruction *definition = register_definition(narrow);
  Register *wide =
      edit_new_register(function, (Type){.element = ELEMENT_SCALAR, .element_bits = 32},
                        mapper->target->banks[GPR].symbol);
  uint32_t bits = type_bits(narrow->type);
  if (aarch64_opcode(mapper, user)->family == FAMILY_DUP && bits && definition &&
      text_is(definition->opcode->name, "G_CONSTANT") && definition->operand_count == 2 &&
      definition->operands[1].kind == OPERAND_CONSTANT) {
    int64_t sign = (int64_t)1 << (bits - 1), value = definition->operands[1].value & (2 * sign - 1);
    edit_insert(function, user->block, user, "%%%.*s = G_CONSTANT i32 %d", TEXT_ARGS(wide->name),
                (int)((value ^ sign) - sign));
  } else {
    edit_insert(function, user->block, user, "%%%.*s = G_ANYEXT %%%.*s(%.*s)",
                TEXT_ARGS(wide->name), TEXT_ARGS(narrow->name), TEXT_ARGS(narrow->type_text));
  }
  edit_set_register(function, operand, wide);
  return wide;
}

Target *aarch64_target(Vocabulary *vocabulary) {
  Target *target = NEW(vocabulary->arena, Target);
  *target = (Target){.name = "AArch64",
                     .maps = maps,
                     .map = aarch64_map,
                     .add_alternatives = add_alternatives,
                     .add_choices = add_choices,
                     .widen = widen};
  const Bank *gpr = target_add_bank(target, vocabulary, text_of("gpr"), 128);
  target_add_bank(target, vocabulary, text_of("fpr"), 512);
  target_add_bank(target, vocabulary, text_of("cc"), 32);
  target->banks[CC].flags_only = true;
  target->copy_costs[GPR][FPR] = 4;
  target->copy_costs[FPR][GPR] = 5;
  // No bank covers the stack pointer's class, and LLVM makes an exception of it.
  vocabulary_intern(vocabulary, SYMBOL_CLASS, text_of("gpr64sponly"))->meaning = gpr;
  vocabulary_intern(vocabulary, SYMBOL_PHYSICAL, text_of("sp"))->meaning = gpr;
  return target;
}
