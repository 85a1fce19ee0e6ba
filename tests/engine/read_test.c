// The reader on wrong input, on input cut off anywhere, and on failed allocations.
#include "mir/print.h"

#include "support.h"

#define FREQUENCIES "{\"pass\": \"frequencies\"}"
#define COPY_W0 "bb.0:\n  %0:_(s32) = COPY $w0\n"

static void wrong_input_gets_its_position(void **state) {
  static const struct {
    const char *text, *message;
    uint32_t line, column;
  } CASES[] = {
      {"", "the input is empty", 1, 1},
      {COPY_W0 "  $w0 = COPY killed %1\n", "%1 is used but never defined", 3, 21},
      {COPY_W0 "  %0:_(s32) = COPY $w1\n", "%0 is defined a second time", 3, 3},
      {"name: f\nisSSA: true\nbody: |\n bb.0:\n  %0:gpr32 = COPY $w0\n  %0 = COPY $w1\n",
       "%0 is defined a second time", 6, 3},
      {COPY_W0 "  %1:_ = G_ADD %0, %0\n", "%1 needs a type", 3, 3},
      {COPY_W0 "  %1:gpr = G_ADD %0, %0\n", "%1 needs a type", 3, 3},
      {COPY_W0 "  $w0 = COPY 5 %0(s32)\n", "expected `,` before this register", 3, 16},
      {COPY_W0 "  G_BR %bb.4\n", "there is no block bb.4", 3, 8},
      {COPY_W0 "bb.1:\n  %1:_(s32) = G_PHI %0, %bb.1\n", "no predecessor of bb.1", 4, 25},
      {COPY_W0 "bb.1:\n  %1:_(s32) = G_PHI %0\n", "come in pairs", 4, 21},
      {COPY_W0 "bb.1:\n  G_PHI %0, %bb.0\n", "defines one virtual register", 4, 3},
      {COPY_W0 "bb.1:\n  %1:_(s32) = G_PHI %0, %bb.0\n  G_BR %bb.1\n",
       "no input for its predecessor bb.1", 4, 3},
      {COPY_W0 "bb.1:\n  $w0 = COPY %0\n  %1:_(s32) = G_PHI %0, %bb.0\n", "must come before", 5, 3},
      {"# Machine code for function f: IsSSA\n" COPY_W0, "this dump is cut off", 3, 23},
      {"--- |\n  define void @f() {", "may be cut off", 2, 21},
      {"name: f\nbody: |\n  bb.0:\nname: g\nbody: |\n  bb.0:\n", "a second `body:`", 5, 1},
  };
  for (unsigned i = 0; i < COUNT_OF(CASES); i++) {
    pl_error error = fixture_run(*state, CASES[i].text, FREQUENCIES).error;
    assert_contains(error.message, CASES[i].message);
    assert_int_equal(error.status, PL_BAD_INPUT);
    assert_int_equal(error.line, CASES[i].line);
    assert_int_equal(error.column, CASES[i].column);
  }
}

static void what_llc_takes_is_printed_as_it_came(void **state) {
  const char *text = "name: \"gr\\xF6\\u00DFe\"\nbody: |\n"
                     "  bb.0 (%ir-block.\"a;b\"): liveins: $w0\n"
                     "    liveins: $w1\n"
                     "    /* undefined, but only for the debugger */\n"
                     "    DBG_VALUE %7, $noreg\n"
                     "    %0:_(<2 x s32> ) = COPY undef %8\n"
                     "    BUNDLE {\n"
                     "      $w0 = COPY $w1 ; in a bundle\n"
                     "    }\n"
                     "    %1:_(<2 x s32>), %2:_ = G_SDIVREM %0, %0\n";
  const Function *function = fixture_read(*state, text);
  assert_string_equal(fixture_print(*state, function), text);
  assert_true(text_is(function->source->name, "größe"));
  assert_true(text_is(function->entry->liveins, "$w0, $w1"));
  assert_int_equal(function_find_register(function, text_of("%2"))->type.lanes, 2);
}

static void a_dump_gives_the_keys_of_a_document(void **state) {
  const char *printed = fixture_print(
      *state,
      fixture_read(*state, "# Machine code for function f: IsSSA, Legalized\n"
                           "Frame Objects:\n"
                           "  fi#-1: size=4, align=16, fixed, at location [SP+8]\n"
                           "  fi#0: dead\n"
                           "  fi#1: size=16, align=4, at location [SP]\n"
                           "Constant Pool:\n"
                           "  cp#0: <i32 1, i32 2>, align=8\n"
                           "bb.0.entry:\n"
                           "  BL &g, <regmask $fp $lr>\n"
                           "  %0:_(p0) = G_FRAME_INDEX %stack.1.buffer\n"
                           "  G_STORE %0:_(p0), %0:_ :: (store 8 into %ir.p + 8, !tbaa !1)\n"
                           "# End machine code for function f.\n"));
  assert_contains(printed, "legalized: true\n");
  assert_contains(printed, "fixedStack:\n  - { id: 0, alignment: 16, size: 4, offset: 8 }\n");
  assert_contains(printed, "\nstack:\n  - { id: 1, alignment: 4, size: 16 }\n");
  assert_contains(printed, "value: '<2 x i32> <i32 1, i32 2>'");
  assert_contains(printed, "CustomRegMask($fp,$lr)\n");
  assert_contains(printed, "%stack.1\n");
  assert_contains(printed, "G_STORE %0(p0), %0 :: (store (s64) into unknown-address + 8)\n");
}

static void a_target_without_tables_has_its_returns_and_calls(void **state) {
  const Function *function = fixture_read(*state, "# RUN: llc -mtriple=sparc\n---\nname: f\n"
                                                  "exposesReturnsTwice: false\nbody: |\n"
                                                  "  bb.0:\n    CALL @csr, rtcsr\n    RETL 8\n"
                                                  "  bb.1:\n    RETL 8\n");
  assert_int_equal(function->entry->successors.count, 0);
  assert_int_equal(function->entry->first->operands[0].kind, OPERAND_OTHER);
  assert_int_equal(function->entry->first->operands[1].kind, OPERAND_REGISTER_MASK);
}

static void a_file_may_be_cut_off_anywhere(void **state) {
  static const char *const FORMS[] = {"02_simplify.mir", "06_lit_registers_list.mir",
                                      "08_print_before.txt", "15_issue_comment.md",
                                      "16_crlf_quoted.txt"};
  Fixture *fixture = *state;
  for (unsigned i = 0; i < COUNT_OF(FORMS); i++) {
    const char *whole =
        fixture_file(fixture, string_format(&fixture->arena, "tests/forms/%s", FORMS[i]));
    const char *last_line = strstr(whole, "# End machine code");
    for (size_t length = 0; length < strlen(whole); length++) {
      const char *text = string_from_text(&fixture->arena, (Text){whole, length});
      pl_error error = fixture_run(fixture, text, "{\"pass\": \"regbank\"}").error;
      if (last_line && whole + length < last_line) assert_int_not_equal(error.status, PL_OK);
      if (error.status != PL_OK && !error.line) fail_msg("no position for `%s`", error.message);
    }
  }
}

static void any_allocation_may_fail(void **state) {
  fixture_fail_each_allocation(*state, fixture_file(*state, "tests/forms/16_crlf_quoted.txt"),
                               FREQUENCIES);
  fixture_fail_each_allocation(*state,
                               fixture_file(*state, "tests/forms/24_hexagon_colour_diff.txt"),
                               "{\"pass\": \"insert\"}");
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(wrong_input_gets_its_position),
                                     TEST(what_llc_takes_is_printed_as_it_came),
                                     TEST(a_dump_gives_the_keys_of_a_document),
                                     TEST(a_file_may_be_cut_off_anywhere),
                                     TEST(a_target_without_tables_has_its_returns_and_calls),
                                     TEST(any_allocation_may_fail)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
