// Mapping instructions by a target file: by its list of mappings, else as getInstrMappingImpl does,
// by an opcode's constraints, a copy's operands, or the types that the banks cover.
#include "targets/json/description.h"

#include "step/words.h"

static const Rule LISTED = {"Listed mapping", "Of the mappings that the target file lists for an "
                                              "opcode and a type, the first is the default."};
static const Rule CONSTRAINED = {"Constraints", "Each operand goes on the bank that covers the "
                                                "register class which its opcode demands."};
static const Rule COVERED = {
    "Default", "With no mapping listed, each operand goes on the first bank that covers its type."};

static bool is_mapped(const Operand *operand) {
  return operand_is_typed(operand) ||
         (operand->kind == OPERAND_PHYSICAL && !(operand->flags & OPERAND_IMPLICIT));
}

static bool is_hint(const Instruction *instruction) {
  return text_starts_with(instruction->opcode->name, "G_ASSERT_");
}

static bool maps(Mapper *mapper, const Instruction *instruction) {
  (void)mapper;
  if (instruction->opcode->meaning || instruction_is(instruction, TRAIT_GENERIC | TRAIT_COPY))
    return true;
  FOR_EACH_OPERAND (operand, instruction)
    if (operand_is_typed(operand)) return true;
  return false;
}

static bool covers(const Target *target, const Bank *bank, Type type) {
  const Description *description = (const Description *)target;
  uint32_t count = description->types[bank->index].count;
  for (uint32_t i = 0; i < count; i++)
    if (type_equal(description->types[bank->index].items[i], type)) return true;
  return !count && type_bits(type) <= bank->size;
}

static void cover_phi_inputs(const Target *target, const Instruction *instruction,
                             Mapping *mapping) {
  if (!instruction_is(instruction, TRAIT_PHI)) return;
  ValueMapping result = mapping->operands[0];
  FOR_EACH_OPERAND (input, instruction)
    if (operand_is_typed(input) && !operand_defines(input))
      mapping->operands[operand_index(input)] =
          target->repairs_phi_inputs || result.breakdown ? result : (ValueMapping){0};
}

static bool applies(const ListedMapping *listed, const Instruction *instruction) {
  if (!type_is_valid(listed->type)) return true;
  FOR_EACH_OPERAND (operand, instruction)
    if (operand_is_typed(operand)) return type_equal(operand->reg->type, listed->type);
  return false;
}

// The next of the opcode's mappings, from `*index` on, that is for the instruction's type.
static bool map_as_listed(Mapper *mapper, const Instruction *instruction, uint32_t *index,
                          Mapping *mapping) {
  const OpcodeDescription *description = instruction->opcode->meaning;
  while (description && *index < description->mappings.count) {
    const ListedMapping *listed = &description->mappings.items[(*index)++];
    if (!applies(listed, instruction)) continue;
    mapping_begin(mapper, instruction, mapping);
    mapping->name = listed->name;
    mapping->cost = listed->cost;
    mapping->replacement = listed->replacement;
    mapping->rule = &LISTED;
    mapping->because = "the target lists that mapping first";
    uint32_t place = 0;
    FOR_EACH_OPERAND (operand, instruction) {
      if (!is_mapped(operand)) continue;
      mapping->operands[operand_index(operand)] = listed->operands.items[place];
      place += place + 1 < listed->operands.count;
    }
    cover_phi_inputs(mapper->target, instruction, mapping);
    return true;
  }
  return false;
}

static void map_by_coverage(Mapper *mapper, const Instruction *instruction, Mapping *mapping) {
  const Target *target = mapper->target;
  const OpcodeDescription *description = instruction->opcode->meaning;
  uint32_t place = 0, constrained = description ? description->constraints.count : 0;
  mapping->rule = constrained ? &CONSTRAINED : &COVERED;
  mapping->because = "no mapping is listed, and that is the first bank for its type";
  if (constrained)
    BECAUSE(mapper, mapping, "it demands the class %s",
            description->constraints.items[0]->name.start);
  FOR_EACH_OPERAND (operand, instruction) {
    if (!is_mapped(operand)) continue;
    const Bank **bank = &mapping->operands[operand_index(operand)].bank;
    if (place < constrained) *bank = description->constraints.items[place++]->meaning;
    if (operand->kind != OPERAND_VIRTUAL) continue;
    for (uint32_t i = 0; !*bank && i < target->bank_count; i++)
      if (covers(target, &target->banks[i], operand->reg->type)) *bank = &target->banks[i];
    if (!*bank)
      mapping->fault = string_format(
          mapper->arena, "no mapping is listed for it, and no bank covers the %.*s of %s",
          TEXT_ARGS(operand->reg->type_text), words_register(mapper->arena, operand->reg));
  }
}

static bool is_copy_like(const Instruction *instruction) {
  return instruction->operand_count >= 2 && instruction_is(instruction, TRAIT_COPY | TRAIT_PHI);
}

static void map(Mapper *mapper, const Instruction *instruction, Mapping *mapping) {
  if (map_as_listed(mapper, instruction, &(uint32_t){0}, mapping)) return;
  mapping_begin(mapper, instruction, mapping);
  if (is_hint(instruction)) {
    mapping->cost = 0;
    mapping_follow_hint(mapper, instruction, mapping);
  } else if (!is_copy_like(instruction)) {
    map_by_coverage(mapper, instruction, mapping);
  } else {
    mapping->cost = 0;
    mapping->moves = instruction_is(instruction, TRAIT_COPY);
    if (!mapping_follow_operand(mapper, instruction, mapping))
      map_by_coverage(mapper, instruction, mapping);
    cover_phi_inputs(mapper->target, instruction, mapping);
  }
}

static void add_alternatives(Mapper *mapper, const Instruction *instruction, Mappings *mappings) {
  uint32_t index = 0;
  Mapping mapping;
  for (bool first = true; map_as_listed(mapper, instruction, &index, &mapping); first = false)
    if (!first) VECTOR_PUSH(mapper->arena, mappings, mapping);
}

// A copy or a phi with no listed mapping can be on any bank that covers its type.
static void add_choices(Mapper *mapper, const Instruction *instruction, Mappings *mappings) {
  const Target *target = mapper->target;
  add_alternatives(mapper, instruction, mappings);
  if (mappings->items->rule == &LISTED || !is_copy_like(instruction) ||
      !operand_is_typed(instruction->operands) || !operand_is_typed(instruction->operands + 1))
    return;
  const Bank *usual = mappings->items->operands->bank;
  if (!usual) return;

  for (const Bank *bank = target->banks; bank < target->banks + target->bank_count; bank++) {
    if (bank != usual && !covers(target, bank, instruction->operands->reg->type)) continue;
    Mapping *mapping =
        bank == usual ? mappings->items : mappings_add_variant(mapper, instruction, mappings);
    if (mapper->explains) mapping->name = string_format(mapper->arena, "on %s", bank->label);
    mapping->operands[0].bank = bank;
    if (mapping->moves) mapping->operands[1].bank = NULL;
    cover_phi_inputs(target, instruction, mapping);
  }
}

void description_set_rules(Target *target) {
  target->described = true;
  target->maps = maps;
  target->map = map;
  target->add_alternatives = add_alternatives;
  target->add_choices = add_choices;
}
