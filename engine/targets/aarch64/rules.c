// Each instruction's default mapping. Models AArch64RegisterBankInfo::getInstrMapping: the operands
// first get the banks that their types suggest, and then the opcode's own rule refines them.
#include "targets/aarch64/case.h"

static const Rule BY_TYPE = {"Default", "Vectors and values wider than 64 bits go on FPR, other "
                                        "scalars and pointers on GPR."};
const Rule FLOATING_POINT = {"Floating point", "Floating-point and SIMD operations work on FPR."};

static bool suits_gpr(Type type) { return !type.lanes && type_bits(type) <= 64; }

static const char *type_reason(Type type) {
  return type.lanes                        ? "it is a vector"
         : type_bits(type) > 64            ? "it is wider than 64 bits"
         : type.element == ELEMENT_POINTER ? "it is a pointer and no other rule applies"
                                           : "it is a scalar and no other rule applies";
}

static void map_by_type(const Case *c) {
  c->mapping->rule = &BY_TYPE;
  FOR_EACH_OPERAND (operand, c->instruction) {
    if (!operand_is_typed(operand)) continue;
    bool floating = c->flags & (operand_defines(operand) ? WRITES_FLOAT : READS_FLOAT);
    put(c, operand_index(operand), floating || !suits_gpr(operand->reg->type) ? FPR : GPR);
    if (c->mapping->because) continue;
    c->mapping->because =
        floating ? "it is a floating-point or SIMD operation" : type_reason(operand->reg->type);
    if (floating) c->mapping->rule = &FLOATING_POINT;
  }
}

static void map_arithmetic(const Case *c) {
  static const Rule RULE = {
      "Integer arithmetic",
      "Integer arithmetic has all its operands on one bank: FPR for vectors, GPR otherwise."};
  bool vector = type_at(c, 0).lanes;
  put_all(c, vector ? FPR : GPR);
  settle(c, &RULE, 0, vector ? FPR : GPR, vector ? "it is a vector" : "it is integer arithmetic");
}

static void map_shift(const Case *c) {
  map_arithmetic(c);
  if (!type_at(c, 0).lanes || bits_at(c, 1) != 32 || bits_at(c, 2) != 64) return;
  put_all(c, GPR);
  c->mapping->because = "it shifts 32 bits by a 64-bit amount";
}

static void map_bitcast(const Case *c) {
  static const Rule RULE = {
      "Copy by type", "In a bitcast, or a COPY between generic registers, "
                      "only types count: scalars of up to 64 bits go on GPR, all else on FPR."};
  Type type = type_at(c, 0);
  settle(c, &RULE, 0, suits_gpr(type) ? GPR : FPR,
         suits_gpr(type) ? "it is a scalar, and only its type counts" : type_reason(type));
  c->mapping->cost =
      copy_cost(c->mapper->target, c->mapping->operands[1].bank, c->mapping->operands[0].bank);
}

static void map_result_only(const Case *c) {
  for (uint32_t i = 1; i < c->instruction->operand_count; i++) c->mapping->operands[i].bank = NULL;
}

static void map_copy(const Case *c) {
  const Operand *operands = c->instruction->operands;
  Mapping *mapping = c->mapping;
  mapping->moves = true;
  if (operand_is_typed(&operands[0]) && operand_is_typed(&operands[1])) {
    map_bitcast(c);
  } else if (mapping_follow_operand(c->mapper, c->instruction, mapping)) {
    const Bank *source = operand_bank(c->mapper->target, &operands[1]);
    mapping->cost = source ? copy_cost(c->mapper->target, source, mapping->operands[0].bank) : 0;
  } else if (operand_is_typed(&operands[0])) {
    mapping->fault = string_format(c->mapper->arena, "no bank covers %s", name_at(c, 1));
  }
  map_result_only(c);
}

static void map_phi(const Case *c) {
  if (mapping_follow_operand(c->mapper, c->instruction, c->mapping)) {
    map_result_only(c);
    return;
  }
  const Instruction *evidence = evidence_writes_float(c->mapper, c->instruction);
  if (!evidence) return;
  put_all(c, FPR);
  REASON(c, "no input has a bank yet, and one comes from %s",
         evidence_words(c->mapper, evidence, evidence));
}

static void map_hint(const Case *c) { mapping_follow_hint(c->mapper, c->instruction, c->mapping); }

static const Rule LOAD = {
    "Load",
    "A scalar load goes on FPR if the IR gives its address a "
    "floating-point type or, unless it is indexed, if an instruction that wants FPR uses it."};

static bool loads_ir_float(const Case *c, Text pointer) {
  Mapper *mapper = c->mapper;
  if (!pointer.start) return false;
  const bool *stated = mapper_fact(mapper, pointer);
  if (!(stated ? *stated
               : mapper->function->module->ir.start && ir_points_to_float(mapper, pointer)))
    return false;
  settle(c, &LOAD, 0, FPR, NULL);
  REASON(c,
         stated                    ? "you said that the IR takes %.*s for a float"
         : pointer.start[0] == '@' ? "the IR type of %.*s starts with a float"
                                   : "the IR accesses %.*s as a float, first in its use list",
         TEXT_ARGS(pointer));
  return true;
}

static void assume_integer_load(const Case *c, Text pointer) {
  Mapper *mapper = c->mapper;
  if (!pointer.start || !mapper->explains || mapper_fact(mapper, pointer)) return;
  bool has_ir = mapper->function->module->ir.start;
  if (has_ir && !ir_use_order_is_unknown(mapper, pointer)) return;
  mapper->assumption =
      (Assumption){string_format(mapper->arena,
                                 has_ir ? "that the uselistorder for %.*s, which Passlens cannot "
                                          "apply, puts no float access first"
                                        : "that the missing IR does not take %.*s for a float",
                                 TEXT_ARGS(pointer)),
                   pointer, true};
}

static void map_load(const Case *c) {
  if (!is_mapped_to_gpr(c, 0)) {
    c->mapping->cost = 2;
    return;
  }
  MemoryAccess access = memory_access(c->instruction);
  settle(c, &LOAD, 0, GPR,
         access.atomic ? "the load is atomic" : "nothing suggests that it is a float");
  if (access.atomic || loads_ir_float(c, access.pointer)) return;
  FOR_EACH_USE (use, reg_at(c, 0)) {
    const Instruction *evidence = evidence_wants_float(c->mapper, use->instruction);
    if (!evidence) continue;
    put(c, 0, FPR);
    REASON(c, "it feeds %s", evidence_words(c->mapper, use->instruction, evidence));
    c->mapper->assumption.text = NULL;
    return;
  }
  assume_integer_load(c, access.pointer);
}

static void map_indexed_load(const Case *c) {
  Text pointer = memory_access(c->instruction).pointer;
  if (!is_mapped_to_gpr(c, 0) || loads_ir_float(c, pointer)) return;
  settle(c, &LOAD, 0, GPR, "the IR does not call it a float, and an indexed load ignores its uses");
  assume_integer_load(c, pointer);
}

static void map_extending_load(const Case *c) {
  settle(c, &LOAD, 0, GPR, "the load extends an integer");
}

bool case_comes_from_float(const Case *c, const Rule *rule, uint32_t index) {
  const Instruction *definition = register_definition(reg_at(c, index));
  const Instruction *evidence = evidence_writes_float(c->mapper, definition);
  if (!evidence) return false;
  settle(c, rule, index, FPR, NULL);
  REASON(c, "it comes from %s", evidence_words(c->mapper, definition, evidence));
  return true;
}

static void map_store(const Case *c) {
  static const Rule RULE = {"Store", "A scalar is stored from FPR if a floating-point operation "
                                     "defines it, or a copy or a phi on FPR does."};
  uint32_t value = MIN(c->instruction->result_count, 1U);
  settle(c, &BY_TYPE, value, suits_gpr(type_at(c, value)) ? GPR : FPR,
         type_reason(type_at(c, value)));
  if (is_mapped_to_gpr(c, value) && !case_comes_from_float(c, &RULE, value))
    settle(c, &RULE, value, GPR, "what defines it is no floating-point operation");
}

const Instruction *case_float_user(const Case *c, const Instruction **evidence) {
  FOR_EACH_USE (use, reg_at(c, 0)) {
    *evidence = evidence_reads_float(c->mapper, use->instruction);
    if (*evidence) return use->instruction;
  }
  return NULL;
}

static void map_select(const Case *c) {
  static const Rule RULE = {"Select", "A scalar select goes on FPR if two of three are floating "
                                      "point: its first value, its second value, and any user."};
  if (!is_mapped_to_gpr(c, 0)) return;
  const Instruction *evidence = NULL, *user = case_float_user(c, &evidence);
  const char *votes[3] = {0};
  unsigned count = 0;
  for (uint32_t i = 2; i < 4; i++)
    if (is_on(c, i, FPR) || evidence_writes_float(c->mapper, register_definition(reg_at(c, i))))
      votes[count++] = c->mapper->explains ? name_at(c, i) : NULL;
  if (user) votes[count++] = c->mapper->explains ? words_instruction(c->mapper->arena, user) : NULL;
  settle(c, &RULE, 0, count >= 2 ? FPR : GPR, "none of its values and users is floating point");
  if (count == 1)
    REASON(c, "only %s among its values and users is floating point, and FPR takes two", votes[0]);
  if (count < 2) return;
  put(c, 2, FPR);
  put(c, 3, FPR);
  REASON(c, "%s and %s are both floating point", votes[0], votes[1]);
}

static void map_to_float(const Case *c) {
  static const Rule RULE = {"Integer to float", "A scalar conversion reads GPR, unless its source "
                                                "is on FPR already and as wide as its result."};
  if (type_at(c, 0).lanes) return;
  if (!is_on(c, 1, FPR))
    settle(c, &RULE, 1, GPR, "it converts an integer that is not on FPR");
  else if (bits_at(c, 0) != bits_at(c, 1))
    settle(c, &RULE, 1, GPR, "a conversion within FPR cannot change the width");
  else
    follow(c, &RULE, 1);
}

static const Rule TO_INTEGER = {
    "Float to integer",
    "A scalar conversion's result stays on FPR if all its users want FPR, and it is as "
    "wide as the source or the processor has FPRCVT."};

static bool has_fprcvt(Mapper *mapper) {
  Text key = text_of("fprcvt");
  const bool *stated = mapper_fact(mapper, key);
  if (stated) return *stated;
  if (mapper->function->source->form != FORM_YAML)
    mapper->assumption = (Assumption){"that the processor lacks FPRCVT", key, false};
  return ir_feature(mapper, "fprcvt", "v9.7a") > 0;
}

static void place_integer_result(const Case *c, uint32_t source) {
  put(c, source, FPR);
  FOR_EACH_USE (use, reg_at(c, 0)) {
    if (instruction_is(use->instruction, TRAIT_DEBUG) ||
        evidence_prefers_float(c->mapper, use->instruction))
      continue;
    settle(c, &TO_INTEGER, 0, GPR, NULL);
    REASON(c, "it feeds %s, which does not ask for FPR",
           words_instruction(c->mapper->arena, use->instruction));
    return;
  }
  if (bits_at(c, 0) == bits_at(c, source) || has_fprcvt(c->mapper))
    settle(c, &TO_INTEGER, 0, FPR, "all its users want FPR");
  else
    settle(c, &TO_INTEGER, 0, GPR,
           "a conversion within FPR cannot change the width without FPRCVT");
}

static void map_to_integer(const Case *c) {
  if (type_at(c, 0).lanes) return;
  put(c, 1, FPR);
  if (bits_at(c, 0) == 16)
    settle(c, &TO_INTEGER, 0, FPR, "only FPR has a conversion to 16 bits");
  else
    place_integer_result(c, 1);
}

static void map_compare(const Case *c) {
  bool vector = type_at(c, 0).lanes;
  settle(c, &FLOATING_POINT, 0, vector ? FPR : GPR,
         vector ? "it is a vector" : "it is the flag from a comparison on FPR");
}

static void map_intrinsic(const Case *c) {
  const Operand *operands = c->instruction->operands;
  if (c->instruction->operand_count < 3 || !operand_is_typed(operands) ||
      !operand_is_typed(operands + 2))
    return;
  if (c->flags & ROUNDS && !type_at(c, 0).lanes) place_integer_result(c, 2);
  if (!(c->flags & FIXED_POINT)) return;
  settle(c, &FLOATING_POINT, 0, FPR, "fixed-point conversions work within FPR");
  put(c, 2, FPR);
}

static void (*const REFINEMENTS[FAMILY_COUNT])(const Case *) = {
    [FAMILY_ARITHMETIC] = map_arithmetic,
    [FAMILY_OR] = map_arithmetic,
    [FAMILY_SHIFT] = map_shift,
    [FAMILY_COPY] = map_copy,
    [FAMILY_BITCAST] = map_bitcast,
    [FAMILY_PHI] = map_phi,
    [FAMILY_HINT] = map_hint,
    [FAMILY_LOAD] = map_load,
    [FAMILY_INDEXED_LOAD] = map_indexed_load,
    [FAMILY_EXTENDING_LOAD] = map_extending_load,
    [FAMILY_STORE] = map_store,
    [FAMILY_SELECT] = map_select,
    [FAMILY_TO_FLOAT] = map_to_float,
    [FAMILY_TO_INTEGER] = map_to_integer,
    [FAMILY_COMPARE] = map_compare,
    [FAMILY_NARROWING] = map_narrowing,
    [FAMILY_UNMERGE] = map_unmerge,
    [FAMILY_DUP] = map_dup,
    [FAMILY_READ_LANE] = map_read_lane,
    [FAMILY_INSERT_LANE] = map_insert_lane,
    [FAMILY_BUILD_VECTOR] = map_build_vector,
    [FAMILY_REDUCTION] = map_reduction,
    [FAMILY_INTRINSIC] = map_intrinsic,
};

void aarch64_map(Mapper *mapper, const Instruction *instruction, Mapping *mapping) {
  mapping_begin(mapper, instruction, mapping);
  Case c = {mapper, instruction, mapping, aarch64_flags(mapper, instruction)};
  map_by_type(&c);
  Family family = aarch64_opcode(mapper, instruction)->family;
  if (!aarch64_well_formed(mapper, instruction))
    mapping->fault = "it lacks a generic register that its opcode takes";
  else if (REFINEMENTS[family])
    REFINEMENTS[family](&c);
}
