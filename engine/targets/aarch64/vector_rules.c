// The rules for instructions that take wide values apart or put vectors together.
#include "targets/aarch64/case.h"

void map_narrowing(const Case *c) {
  static const Rule RULE = {
      "Part of 128 bits",
      "A part of a 128-bit value is taken on FPR, unless the value is in a pair of GPRs."};
  bool extracts = c->instruction->operand_count > 2;
  if (bits_at(c, 1) != 128 || (!extracts && type_at(c, 1).lanes)) return;
  const Symbol *class = reg_at(c, 1)->class;
  bool paired = extracts && class && text_is(class->name, "xseqpairsclass");
  put_all(c, paired ? GPR : FPR);
  settle(c, &RULE, 0, paired ? GPR : FPR,
         paired ? "its source is a pair of GPRs" : "its source is 128 bits wide");
}

void map_unmerge(const Case *c) {
  static const Rule RULE = {"Unmerge", "An unmerge works on FPR if its source is a vector or an "
                                       "s128, or its first result has a floating-point user."};
  uint32_t last = c->instruction->operand_count - 1;
  if (!is_mapped_to_gpr(c, 0) || !operand_is_typed(&c->instruction->operands[last])) return;
  bool wide = type_at(c, last).lanes || bits_at(c, last) == 128;
  const Instruction *evidence = NULL, *user = wide ? NULL : case_float_user(c, &evidence);
  settle(c, &RULE, 0, GPR, "no user of it is floating point");
  if (!wide && !user) return;
  put_all(c, FPR);
  c->mapping->because = "its source is a vector or 128 bits wide";
  if (user) REASON(c, "it feeds %s", evidence_words(c->mapper, user, evidence));
}

static bool is_defined_by(const Register *reg, const char *opcode) {
  const Instruction *definition = register_definition(reg);
  return definition && text_is(definition->opcode->name, opcode);
}

void map_dup(const Case *c) {
  static const Rule RULE = {"Splat",
                            "G_DUP reads FPR if its scalar is loaded, or is wider than 8 "
                            "bits and floating point. From GPR it reads at least 32 bits."};
  bool byte = bits_at(c, 1) == 8;
  put(c, 0, FPR);
  if (is_defined_by(reg_at(c, 1), "G_LOAD")) {
    settle(c, &RULE, 1, FPR, "it is loaded, and the two can become an LD1R");
  } else if (!byte && is_on(c, 1, FPR)) {
    follow(c, &RULE, 1);
  } else if (byte || !case_comes_from_float(c, &RULE, 1)) {
    settle(c, &RULE, 1, GPR,
           byte ? "a byte is always splatted from there" : "it is not floating point");
    c->mapping->widens = bits_at(c, 1) < 32 && is_on(c, 1, GPR);
  }
}

static const Rule LANE = {"Lane", "A lane is read to FPR. It is written from the bank that the "
                                  "element is on, and from GPR as at least 32 bits."};

void map_read_lane(const Case *c) {
  settle(c, &LANE, 0, FPR, "it is taken from a SIMD register");
  put(c, 1, FPR);
  put(c, 2, GPR);
}

void map_insert_lane(const Case *c) {
  put(c, 1, FPR);
  put(c, 3, GPR);
  if (is_on(c, 2, FPR)) {
    follow(c, &LANE, 2);
    return;
  }
  settle(c, &LANE, 2, GPR, "it is not on FPR");
  if (bits_at(c, 2) == 8 || bits_at(c, 2) == 16) c->mapping->widens = 2;
}

void map_build_vector(const Case *c) {
  static const Rule RULE = {
      "Vector from scalars",
      "Constants are read from GPR. Other elements "
      "are read from FPR if the first is floating point or narrower than 32 bits."};
  if (!is_mapped_to_gpr(c, 1)) return;
  bool constant = true;
  FOR_EACH_OPERAND (operand, c->instruction)
    constant &= operand_defines(operand) ||
                (operand->kind == OPERAND_VIRTUAL && is_defined_by(operand->reg, "G_CONSTANT"));
  const Instruction *definition = register_definition(reg_at(c, 1));
  bool floating = definition && (aarch64_flags(c->mapper, definition) & FLOATING) == FLOATING;
  if (constant || !(floating || bits_at(c, 1) < 32 || is_on(c, 1, FPR))) {
    settle(c, &RULE, 1, GPR,
           constant ? "all its elements are constants"
                    : "it is the first element and is not floating point");
    return;
  }
  put_all(c, FPR);
  if (is_on(c, 1, FPR))
    follow(c, &RULE, 1);
  else
    settle(c, &RULE, 1, FPR, floating ? "it is floating point" : "it is narrower than any GPR");
}

void map_reduction(const Case *c) {
  put_all(c, FPR);
  settle(c, &FLOATING_POINT, 0, FPR, "a reduction leaves its result in a SIMD register");
}
