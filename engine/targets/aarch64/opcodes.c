// Which rule maps each opcode, and which opcodes and intrinsics work on floating point.
#include "targets/aarch64/rules.h"

#include "step/words.h"

// Names lack their G_. Any other opcode is mapped by its operands' types.
static const struct {
  const char *names;
  OpcodeFacts facts;
} OPCODES[] = {
    {"ADD SUB PTR_ADD MUL SDIV UDIV AND XOR", {FAMILY_ARITHMETIC, 0x7, 0}},
    {"OR", {FAMILY_OR, 0x7, 0}},
    {"SHL LSHR ASHR", {FAMILY_SHIFT, 0x7, 0}},
    {"FABS FADD FCANONICALIZE FCEIL FCONSTANT FCOPYSIGN FCOS FDIV FEXP2 FEXP FFLOOR FLOG10 FLOG2 "
     "FLOG FMA FMAD FMAXIMUM FMAXIMUMNUM FMAXNUM FMAXNUM_IEEE FMINIMUM FMINIMUMNUM FMINNUM "
     "FMINNUM_IEEE FMUL FNEARBYINT FNEG FPEXT FPOW FPTRUNC FREM FRINT FSIN FTAN FACOS FASIN FATAN "
     "FATAN2 FCOSH FSINH FTANH FSQRT FSUB INTRINSIC_ROUND INTRINSIC_ROUNDEVEN INTRINSIC_TRUNC",
     {FAMILY_BY_TYPE, 0, FLOATING}},
    {"PMULL", {FAMILY_BY_TYPE, 0, READS_FLOAT}},
    {"SLI SRI", {FAMILY_BY_TYPE, 0, READS_FLOAT | WRITES_FLOAT}},
    {"SADDLP UADDLP BUILD_VECTOR_TRUNC", {FAMILY_BY_TYPE, 0, WRITES_FLOAT}},
    {"COPY", {FAMILY_COPY, 0, 0}},
    {"BITCAST", {FAMILY_BITCAST, 0x3, 0}},
    {"PHI REG_SEQUENCE", {FAMILY_PHI, 0, 0}},
    {"ASSERT_ZEXT ASSERT_SEXT ASSERT_ALIGN", {FAMILY_HINT, 0x3, 0}},
    {"FREEZE IMPLICIT_DEF", {FAMILY_ANY_BANK, 0x1, 0}},
    {"LOAD", {FAMILY_LOAD, 0x3, 0}},
    {"INDEXED_LOAD", {FAMILY_INDEXED_LOAD, 0x1, 0}},
    {"INDEXED_SEXTLOAD INDEXED_ZEXTLOAD", {FAMILY_EXTENDING_LOAD, 0x1, 0}},
    {"STORE INDEXED_STORE", {FAMILY_STORE, 0x3, 0}},
    {"SELECT", {FAMILY_SELECT, 0xf, 0}},
    {"SITOFP UITOFP", {FAMILY_TO_FLOAT, 0x3, WRITES_FLOAT}},
    {"FPTOSI FPTOUI FPTOSI_SAT FPTOUI_SAT LROUND LLROUND", {FAMILY_TO_INTEGER, 0x3, READS_FLOAT}},
    {"INTRINSIC_LRINT INTRINSIC_LLRINT", {FAMILY_TO_INTEGER, 0x3, 0}},
    {"FCMP", {FAMILY_COMPARE, 0xd, READS_FLOAT}},
    {"TRUNC EXTRACT", {FAMILY_NARROWING, 0x3, 0}},
    {"UNMERGE_VALUES", {FAMILY_UNMERGE, 0x3, 0}},
    {"DUP", {FAMILY_DUP, 0x3, WRITES_FLOAT}},
    {"EXTRACT_VECTOR_ELT", {FAMILY_READ_LANE, 0x7, WRITES_FLOAT}},
    {"SQSHLU_I", {FAMILY_READ_LANE, 0x3, 0}},
    {"INSERT_VECTOR_ELT", {FAMILY_INSERT_LANE, 0xf, WRITES_FLOAT}},
    {"BUILD_VECTOR", {FAMILY_BUILD_VECTOR, 0x3, WRITES_FLOAT}},
    {"INTRINSIC INTRINSIC_W_SIDE_EFFECTS", {FAMILY_INTRINSIC, 0, 0}},
};

const OpcodeFacts *aarch64_learn_opcode(Mapper *mapper, Symbol *opcode) {
  OpcodeFacts *facts = NEW(mapper->function->vocabulary->arena, OpcodeFacts);
  Text name = opcode->name;
  bool generic = text_skip(&name, "G_");
  for (unsigned i = 0; i < COUNT_OF(OPCODES); i++)
    if (text_has_word(text_of(OPCODES[i].names), name.start)) *facts = OPCODES[i].facts;
  if (!generic && facts->family != FAMILY_COPY && facts->family != FAMILY_PHI)
    *facts = (OpcodeFacts){0};
  if (generic && text_starts_with(name, "VECREDUCE_")) facts->family = FAMILY_REDUCTION;
  const TableSet *tables = mapper->function->vocabulary->tables;
  if (!generic && (!tables_find(tables, "generic", "opcode", name).start ||
                   text_has_word(text_of("IMPLICIT_DEF INLINEASM INLINEASM_BR"), name.start)))
    facts->flags = UNMAPPED;
  if (generic && !opcode->row.start) {
    const bool *floating = mapper_fact(mapper, opcode->name);
    facts->flags = !floating ? UNKNOWN_OPCODE : *floating ? FLOATING : 0;
  }
  return opcode->meaning = facts;
}

// Names lack their "aarch64." and the "neon.", "sisd." or "crypto." after it.
static const struct {
  const char *names;
  unsigned flags;
} INTRINSICS[] = {
    {"uaddlv saddlv uaddv saddv umaxv smaxv uminv sminv faddv fmaxv fminv fmaxnmv fminnmv fmulx "
     "frecpe frecps frecpx frsqrte frsqrts facge facgt fabd sqrdmlah sqrdmlsh sqrdmulh sqadd sqsub "
     "srshl urshl sqshl uqshl sqrshl uqrshl ushl sshl sqshrn sqshrun sqrshrn sqrshrun uqshrn "
     "uqrshrn sha1h sha1c sha1p sha1m sisd.fcvtxn sisd.fabd",
     READS_FLOAT | WRITES_FLOAT},
    {"fcvtas fcvtau fcvtzs fcvtzu fcvtms fcvtmu fcvtns fcvtnu fcvtps fcvtpu", READS_FLOAT | ROUNDS},
    {"vcvtfxs2fp vcvtfxu2fp vcvtfp2fxs vcvtfp2fxu", FIXED_POINT},
    {"ld1x2 ld1x3 ld1x4 ld2 ld2lane ld2r ld3 ld3lane ld3r ld4 ld4lane ld4r", WRITES_FLOAT},
};

static unsigned intrinsic_flags(const Instruction *instruction) {
  Text rest = intrinsic_name(instruction);
  if (!text_skip(&rest, "aarch64.")) return 0;
  const char *start = rest.start;
  Text group = text_take(&rest, '.'), name = text_take(&rest, '.');
  if (text_is(group, "sisd"))
    name = text_between(start, text_end(name));
  else if (!text_is(group, "neon") && !text_is(group, "crypto"))
    return 0;
  if (text_starts_with(rest, "lane")) return 0; // another intrinsic, where types would follow
  if (text_is(name, "saddlv")) {
    if (instruction->operand_count < 3 || !operand_is_typed(&instruction->operands[2])) return 0;
    Type source = instruction->operands[2].reg->type;
    if (source.element_bits < 16 || source.lanes < 4) return 0;
  }
  for (unsigned i = 0; i < COUNT_OF(INTRINSICS); i++)
    for (Text names = text_of(INTRINSICS[i].names); names.length;)
      if (text_equal(text_take(&names, ' '), name)) return INTRINSICS[i].flags;
  return 0;
}

unsigned aarch64_flags(Mapper *mapper, const Instruction *instruction) {
  const OpcodeFacts *facts = aarch64_opcode(mapper, instruction);
  if (facts->flags & UNKNOWN_OPCODE)
    mapper->assumption = (Assumption){
        string_format(mapper->arena, "that %s, which LLVM 22 lacks, is no floating-point operation",
                      instruction->opcode->name.start),
        instruction->opcode->name, true};
  return facts->family == FAMILY_INTRINSIC ? intrinsic_flags(instruction) : facts->flags;
}

bool aarch64_well_formed(Mapper *mapper, const Instruction *instruction) {
  const OpcodeFacts *facts = aarch64_opcode(mapper, instruction);
  for (unsigned i = 0; facts->typed >> i; i++)
    if (facts->typed >> i & 1 &&
        (i >= instruction->operand_count || !operand_is_typed(&instruction->operands[i])))
      return false;
  return facts->family != FAMILY_COPY || instruction->operand_count >= 2;
}
