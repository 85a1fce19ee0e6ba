// Edits, their printing, and their undoing.
#include "mir/edit.h"

#include "support.h"

static const char DIAMOND[] = "---\n"
                              "name: f\n"
                              "registers:\n"
                              "  - { id: 0, class: _ }\n"
                              "body: |\n"
                              "  bb.0.entry:\n"
                              "    liveins: $w0\n"
                              "    ; kept\n"
                              "    %0(s32) = COPY $w0 ; also kept\n"
                              "    %dead:_(s32) = G_ADD killed %0, %0\n"
                              "    G_BRCOND %0(s32), %bb.2\n"
                              "  bb.1:\n"
                              "  bb.2:\n"
                              "    %1:_(s32) = G_PHI %0(s32), %bb.0.entry, %0(s32), %bb.1\n"
                              "...\n";

static Register *named(const Function *function, const char *name) {
  return function_find_register(function, text_of(name));
}

static void untouched_text_is_printed_as_it_came(void **state) {
  assert_string_equal(fixture_print(*state, fixture_read(*state, DIAMOND)), DIAMOND);
}

static void edits_are_printed_undone_and_redone(void **state) {
  Fixture *fixture = *state;
  Function *function = fixture_read(fixture, DIAMOND);
  Block *entry = function->entry, *join = function->blocks.items[2];
  Symbol *gpr = vocabulary_intern(function->vocabulary, SYMBOL_CLASS, text_of("gpr"));
  edit_set_class(function, named(function, "%0"), gpr);
  edit_erase(function, register_definition(named(function, "%dead")));
  Block *middle = edit_split_edge(function, block_edge_to(entry, join));
  Register *copy = edit_new_register(function, named(function, "%0")->type, gpr);
  edit_insert(function, middle, NULL, "%%%.*s = COPY %%0(s32)", TEXT_ARGS(copy->name));
  edit_set_register(function, &block_first(join)->operands[1], copy);
  const char *edited = fixture_print(fixture, function);
  assert_string_equal(edited, "---\n"
                              "name: f\n"
                              "registers:\n"
                              "  - { id: 0, class: gpr }\n"
                              "body: |\n"
                              "  bb.0.entry:\n"
                              "    successors: %bb.3(0x40000000), %bb.1(0x40000000)\n"
                              "    liveins: $w0\n"
                              "    ; kept\n"
                              "    %0(s32) = COPY $w0 ; also kept\n"
                              "    G_BRCOND %0(s32), %bb.3\n"
                              "\n"
                              "  bb.3:\n"
                              "    successors: %bb.2(0x80000000)\n"
                              "    %2:gpr(s32) = COPY %0(s32)\n"
                              "  bb.1:\n"
                              "  bb.2:\n"
                              "    %1:_(s32) = G_PHI %2(s32), %bb.3, %0(s32), %bb.1\n"
                              "...\n");
  journal_seek(&fixture->journal, 0);
  assert_string_equal(fixture_print(fixture, function), DIAMOND);
  assert_null(copy->uses.first);
  journal_seek(&fixture->journal, fixture->journal.length);
  assert_string_equal(fixture_print(fixture, function), edited);
}

static void kill_flags_can_be_cleared(void **state) {
  Function *function = fixture_read(*state, DIAMOND);
  edit_clear_kills(function, named(function, "%0"));
  assert_contains(fixture_print(*state, function), "G_ADD %0, %0\n");
}

static void every_failed_allocation_is_an_error(void **state) {
  fixture_fail_each_allocation(*state, DIAMOND, "{\"pass\": \"frequencies\"}");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(untouched_text_is_printed_as_it_came),
      TEST(edits_are_printed_undone_and_redone),
      TEST(kill_flags_can_be_cleared),
      TEST(every_failed_allocation_is_an_error),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
