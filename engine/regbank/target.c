#include "regbank/target.h"

#include "step/words.h"

static char upper_case(char c) { return is_lowercase(c) ? (char)(c - 'a' + 'A') : c; }

const Bank *target_add_bank(Target *target, Vocabulary *vocabulary, Text name, uint32_t size) {
  char *label = NEW_ARRAY(vocabulary->arena, char, name.length + 1);
  for (size_t i = 0; i < name.length; i++) label[i] = upper_case(name.start[i]);
  uint32_t index = target->bank_count++;
  for (uint32_t i = 0; i < index; i++)
    target->copy_costs[i][index] = target->copy_costs[index][i] = 1;
  Bank *bank = &target->banks[index];
  *bank = (Bank){vocabulary_intern(vocabulary, SYMBOL_CLASS, name), label, size, index, false};
  bank->symbol->meaning = bank;
  return bank;
}

const Bank *target_find_bank(const Target *target, Text name) {
  for (const Bank *bank = target->banks; bank < target->banks + target->bank_count; bank++)
    if (text_equal(name, bank->symbol->name) || text_is(name, bank->label)) return bank;
  return NULL;
}

const Bank *bank_from_tables(const Target *target, Symbol *symbol, unsigned field) {
  return symbol->meaning = target_find_bank(target, table_field(symbol->row, field));
}

void mapping_begin(Mapper *mapper, const Instruction *instruction, Mapping *mapping) {
  *mapping = (Mapping){
      .name = "default",
      .cost = 1,
      .operands = NEW_ARRAY(mapper->arena, ValueMapping, instruction->operand_count + 1),
  };
}

Mapping *mappings_add_variant(Mapper *mapper, const Instruction *instruction, Mappings *mappings) {
  Mapping variant = mappings->items[0];
  variant.operands = arena_copy(mapper->arena, variant.operands,
                                (instruction->operand_count + 1) * sizeof *variant.operands);
  variant.fault = NULL;
  variant.follows = NULL;
  VECTOR_PUSH(mapper->arena, mappings, variant);
  return &VECTOR_LAST(mappings);
}

static const Rule FIRST_BANK = {
    "First operand with a bank",
    "A phi or a copy has no bank of its own, so its result goes where the first of its operands "
    "that has a bank is. How its result is used plays no part."};

static void explain_following(Mapper *mapper, const Operand *operand, Mapping *mapping) {
  const Instruction *instruction = operand->instruction;
  const char *name = words_operand(mapper->arena, operand);
  if (operand == instruction->operands)
    BECAUSE(mapper, mapping, "%s is there already", name);
  else if (operand->kind == OPERAND_PHYSICAL)
    BECAUSE(mapper, mapping, "it comes in %s", name);
  else if (!instruction_is(instruction, TRAIT_PHI))
    BECAUSE(mapper, mapping, "its source %s is there", name);
  else
    BECAUSE(mapper, mapping, "%s, %s from bb.%u, is there",
            operand_index(operand) == 1 ? "its first input"
                                        : "the first of its inputs to have a bank",
            name, operand[1].block->number);
}

bool mapping_follow_operand(Mapper *mapper, const Instruction *instruction, Mapping *mapping) {
  FOR_EACH_OPERAND (operand, instruction) {
    const Bank *bank = operand_bank(mapper->target, operand);
    if (!bank) continue;
    mapping->operands[0].bank = bank;
    mapping->rule = &FIRST_BANK;
    if (operand->kind == OPERAND_VIRTUAL) mapping->follows = operand->reg;
    if (mapper->explains) explain_following(mapper, operand, mapping);
    return true;
  }
  return false;
}

static const Rule HINT = {"Hint", "A hint only states something about its source, so its result "
                                  "always takes the source's bank."};

void mapping_follow_hint(Mapper *mapper, const Instruction *instruction, Mapping *mapping) {
  const Operand *source = instruction->operand_count > 1 ? &instruction->operands[1] : NULL;
  const Bank *bank = source ? operand_bank(mapper->target, source) : NULL;
  mapping->rule = &HINT;
  if (!bank) {
    mapping->fault = "its source has no bank";
    return;
  }
  mapping->operands[0].bank = mapping->operands[1].bank = bank;
  mapping->overwrites = true;
  if (source->kind == OPERAND_VIRTUAL) mapping->follows = source->reg;
  if (mapper->explains) explain_following(mapper, source, mapping);
}

static const char *verify_size(Arena *arena, const Bank *bank, uint32_t bits) {
  if (bits <= bank->size) return NULL;
  return string_format(arena, "needs %u bits, and %s holds %u", bits, bank->label, bank->size);
}

const char *value_verify(Arena *arena, ValueMapping value, uint32_t bits) {
  if (!value.breakdown) return verify_size(arena, value.bank, bits);
  uint32_t end = 0;
  for (uint32_t i = 0; i < value.breakdown->count; i++) {
    PartialMapping part = value.breakdown->items[i];
    if (part.start < end) return string_format(arena, "has two parts at bit %u", part.start);
    if (part.start > end) return string_format(arena, "has no part at bit %u", end);
    if (part.length != value.breakdown->items[0].length)
      return "has parts of unequal length, which no merge or unmerge can handle";
    const char *fault = verify_size(arena, part.bank, part.length);
    if (fault) return fault;
    end += part.length;
  }
  return end == bits ? NULL : string_format(arena, "has %u bits, and its parts %u", bits, end);
}

// Without a replacement, a breakdown stands for the same instruction once per part.
static const char *verify_repetition(const Instruction *instruction, const Mapping *mapping,
                                     uint32_t parts) {
  if (instruction->memory.length || instruction_is(instruction, ~(TRAIT_GENERIC | TRAIT_PHI)))
    return "it cannot be repeated for each part, and the mapping names no replacement";
  FOR_EACH_OPERAND (operand, instruction) {
    uint32_t count = value_part_count(mapping->operands[operand_index(operand)]);
    if (count != parts && (count > 1 || operand_defines(operand)))
      return "its operands are broken into different numbers of parts";
  }
  return NULL;
}

void mapping_verify(Mapper *mapper, const Instruction *instruction, Mapping *mapping) {
  uint32_t parts = 1;
  for (uint32_t i = 0; i < instruction->operand_count && !mapping->fault; i++) {
    const Operand *operand = &instruction->operands[i];
    ValueMapping value = mapping->operands[i];
    if (!value.bank) continue;
    parts = MAX(parts, value_part_count(value));
    const char *fault = NULL;
    if (operand_is_typed(operand)) {
      Type type = operand->reg->type;
      fault = value_verify(mapper->arena, value, type_bits(type));
      if (!fault && value.breakdown && type.lanes && type.lanes % value.breakdown->count)
        fault = "would be broken down in the middle of a lane";
    } else if (value.breakdown) {
      fault = "has no type, so it cannot be broken down";
    }
    if (fault)
      mapping->fault =
          string_format(mapper->arena, "%s %s", words_operand(mapper->arena, operand), fault);
  }
  if (parts > 1 && !mapping->fault && !mapping->replacement)
    mapping->fault = verify_repetition(instruction, mapping, parts);
}
