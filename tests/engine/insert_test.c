// Insert generation where llc cannot be the judge: the checker, missing facts, and unsound input.
#include "base/buffer.h"
#include "targets/hexagon/semantics.h"

#include "support.h"

#define EXPLAIN "{\"pass\": \"insert\", \"explain\": true"

static const char *explain_file(Fixture *fixture, const char *name) {
  const char *path = string_format(&fixture->arena, "tests/cases/insert/%s.mir", name);
  return fixture_run(fixture, fixture_file(fixture, path), EXPLAIN "}").output;
}

// `more` is further options, each after a comma.
static Outcome explain_body(Fixture *fixture, const char *body, const char *more) {
  const char *text = string_format(&fixture->arena,
                                   "---\nname: f\nbody: |\n  bb.0:\n    %%0:intregs = COPY $r0\n"
                                   "%s\n    PS_jmpret $r31, implicit-def $pc, implicit %%9\n",
                                   body);
  return fixture_run(fixture, text, string_format(&fixture->arena, EXPLAIN "%s}", more));
}

static void checker_finds_the_false_belief(void **state) {
  assert_contains(explain_file(*state, "physxor"), "of %2 is always 0, but A2_xor gives 0x");
  assert_contains(explain_file(*state, "ps_fi"), "It believes that bit 3 of %1 is always 0");
}

static void checker_passes_sound_inserts(void **state) {
  static const char *const NAMES[] = {"fields", "dead_block", "from_pair", "insert64", "const_ext"};
  for (unsigned i = 0; i < COUNT_OF(NAMES); i++) {
    const char *steps = explain_file(*state, NAMES[i]);
    assert_contains(steps, "The checker finds no difference");
    assert_null(strstr(steps, "LLVM changes"));
  }
}

static void undefined_bits_are_survived(void **state) {
  const char *body =
      "    %1:intregs = COPY undef %8:intregs\n    %9:intregs = A2_combine_ll %0, %1";
  assert_contains(explain_body(*state, body, "").output, "The cell of %9 is `%0[15:0] ⊤×16`");
}

static void an_unknown_opcode_can_be_given_a_meaning(void **state) {
  const char *body = "    %1:intregs = X9_shift %0, 4\n    %9:intregs = X9_shift %0, 8";
  const char *steps = explain_body(*state, body, "").output;
  assert_contains(steps, "the unknown X9_shift is assumed to have effects");
  assert_contains(steps, "its own, since its opcode is unknown");
  steps = explain_body(*state, body, ", \"opcode\": [\"X9_shift=S2_asl_i_r\"]").output;
  assert_contains(steps, "Nothing uses %1, so the X9_shift is removed");
  assert_contains(steps, "The cell of %9 is `%0[23:0] 0×8`");
}

static void arguments_and_alignments_can_be_set(void **state) {
  const char *body = "    %1:intregs = PS_fi %stack.3.name, 0\n    %9:intregs = A2_or %0, %1";
  assert_contains(explain_body(*state, body, "").output, "assuming that the slot has no alignment");
  const char *steps =
      explain_body(*state, body, ", \"argument\": [\"%0=sext8\"], \"alignment\": [\"%stack.3=16\"]")
          .output;
  assert_contains(steps, "Passlens's own decisions");
  assert_contains(steps, "The cell of %0 is `%0[7]×24 %0[7:0]`");
  assert_contains(steps, "The cell of %1 is `%1[31:4] 0×4`");
}

static void wrong_options_are_refused(void **state) {
  static const char *const OPTIONS[] = {", \"all0\": true, \"has0\": true",
                                        ", \"argument\": [\"%0=zext\"]",
                                        ", \"argument\": [\"%77=none\"]",
                                        ", \"alignment\": [\"%stack.0=3\"]",
                                        ", \"opcode\": [\"A2_or=A2_and\"]",
                                        ", \"opcode\": [\"X9_a=X9_b\"]",
                                        ", \"dist-cutoff\": -1"};
  for (unsigned i = 0; i < COUNT_OF(OPTIONS); i++)
    assert_int_equal(explain_body(*state, "    %9:intregs = COPY %0", OPTIONS[i]).error.status,
                     PL_BAD_USAGE);
}

// Under the sanitizers, this shows that no formula trusts an operand's kind, width or value.
static void formulas_take_any_operands(void **state) {
  static const char *const OPCODES[] = {
      "S2_insertp",   "S4_extract", "A2_combine_lh", "S2_packhl", "V6_vcombine",
      "C2_mux",       "C2_mask",    "S2_clb",        "M2_mpy_up", "PS_fi",
      "A4_bitspliti", "C2_any8",    "REG_SEQUENCE",  "COPY",      "S2_asr_i_r_rnd_goodsyntax"};
  static const char *const OPERANDS[] = {"%0",         "%1",       "%1.isub_hi", "%2", "%2.wsub_hi",
                                         "$d0",        "$usr_ovf", "0",          "-1", "64",
                                         "9999999999", "%stack.0", "$noreg"};
  static const char *const CLASSES[] = {"intregs", "doubleregs", "hvxvqr", "usrbits"};
  Fixture *fixture = *state;
  unsigned finished = 0;
  for (unsigned round = 0; round < 1500; round++) {
    Buffer body = buffer_new(&fixture->arena);
    buffer_format(&body,
                  "    %%1:doubleregs = A2_combinew 255, %%0\n    %%2:hvxvqr = IMPLICIT_DEF\n"
                  "    %%9:%s = %s",
                  CLASSES[fixture_random(fixture, COUNT_OF(CLASSES))],
                  OPCODES[round % COUNT_OF(OPCODES)]);
    for (unsigned i = 0, count = fixture_random(fixture, 6); i < count; i++)
      buffer_format(&body, "%s %s", i ? "," : "",
                    OPERANDS[fixture_random(fixture, COUNT_OF(OPERANDS))]);
    pl_status status =
        explain_body(fixture, buffer_text(&body).start, ", \"const\": true").error.status;
    assert_true(status == PL_OK || status == PL_BAD_INPUT);
    finished += status == PL_OK;
  }
  assert_true(finished > 500);
}

static void each_function_has_its_own_vector_length(void **state) {
#define BODY "body: |\n  bb.0:\n    %0:hvxvr = COPY $v0\n    $v1 = COPY %0\n...\n"
  Outcome outcome =
      fixture_run(*state,
                  "--- |\n  target triple = \"hexagon\"\n"
                  "  define void @short() #0 { ret void }\n  define void @long() #1 { ret void }\n"
                  "  attributes #0 = { \"target-features\"=\"+hvxv68,+hvx-length64b\" }\n"
                  "  attributes #1 = { \"target-features\"=\"+hvxv68,+hvx-length128b\" }\n...\n"
                  "---\nname: short\n" BODY "---\nname: long\n" BODY,
                  "{\"pass\": \"insert\", \"explain\": true}");
  assert_contains(outcome.output, "its 512 bits");
  assert_contains(strstr(outcome.output, "its 512 bits"), "its 1024 bits");
}

static void patterns_match_whole_names(void **state) {
  (void)state;
  assert_string_equal(hexagon_formula(text_of("S2_asl_i_p")), "shl($1, $2)");
  assert_string_equal(hexagon_formula(text_of("L4_loadrub_rr")), "zxt(own, 8)");
  assert_null(hexagon_formula(text_of("S2_asl_i_r_sat")));
  assert_null(hexagon_formula(text_of("S2_asl_i_")));
}

static void each_allocation_may_fail(void **state) {
  fixture_fail_each_allocation(*state, fixture_file(*state, "tests/cases/insert/ps_fi.mir"),
                               "{\"pass\": \"insert\", \"record\": true}");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(checker_finds_the_false_belief),      TEST(checker_passes_sound_inserts),
      TEST(undefined_bits_are_survived),         TEST(an_unknown_opcode_can_be_given_a_meaning),
      TEST(arguments_and_alignments_can_be_set), TEST(each_function_has_its_own_vector_length),
      TEST(wrong_options_are_refused),           TEST(formulas_take_any_operands),
      TEST(patterns_match_whole_names),          TEST(each_allocation_may_fail),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
