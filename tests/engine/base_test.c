#include "base/json.h"
#include "base/json_read.h"
#include "base/ratio.h"

#include "support.h"

static void ratios_have_three_significant_digits(void **state) {
  Arena *arena = &((Fixture *)*state)->arena;
  assert_string_equal(string_from_ratio(arena, 0, 8), "0");
  assert_string_equal(string_from_ratio(arena, 5, 8), "0.625");
  assert_string_equal(string_from_ratio(arena, 1, 320), "0.00313");
  assert_string_equal(string_from_ratio(arena, 99999, 100000), "1");
  assert_string_equal(string_from_ratio(arena, 20495, 10), "2050");
  assert_string_equal(string_from_ratio(arena, 1, 1ULL << 54), "<0.000001");
  assert_string_equal(string_from_ratio(arena, (Wide)1 << 70, 1), "1180591620717411303424");
}

static void numbers_that_overflow_are_refused(void **state) {
  (void)state;
  uint64_t value = 0;
  assert_true(text_to_unsigned(text_of("18446744073709551615"), &value) && value == UINT64_MAX);
  assert_false(text_to_unsigned(text_of("18446744073709551616"), &value));
  assert_false(text_to_unsigned(text_of("0x10000000000000000"), &value));
  assert_false(text_to_unsigned(text_of("0x"), &value));
}

static void every_row_of_a_table_is_found(void **state) {
  const Fixture *fixture = *state;
  for (uint32_t i = 0; i < fixture->tables.count; i++) {
    const Table *table = &fixture->tables.tables[i];
    for (Text rows = table->rows; rows.length;) {
      Text row = text_take(&rows, '\n'), name = text_take(&row, '\t');
      const char *kind = string_from_text(&((Fixture *)*state)->arena, text_take(&name, ':'));
      assert_ptr_equal(tables_find(&fixture->tables, table->name, kind, name).start, row.start);
    }
    assert_null(tables_find(&fixture->tables, table->name, "opcode", text_of("G_AD")).start);
  }
}

static void json_is_printed_however_much_needs_escaping(void **state) {
  Arena *arena = &((Fixture *)*state)->arena;
  Json object = json_new_object(arena);
  char controls[200] = {0};
  memset(controls, 1, sizeof controls - 1);
  json_add_string(object, "text", controls);
  json_add_integer(object, "least", INT64_MIN);
  Buffer out = buffer_new(arena);
  json_print(object, &out);
  assert_contains(buffer_text(&out).start, "\\u0001\",\"least\":-9223372036854775808}");
}

static void read_a_size(void *arena) {
  JsonValue root =
      json_parse(arena, text_of("{\"banks\": [{}, {\"size\": 1.5}]}"), "target", PL_BAD_INPUT);
  json_integer(json_member(json_next(json_first(json_member(root, "banks"))), "size"), 1, 64);
}

static void a_wrong_json_value_is_named_by_its_path(void **state) {
  Fixture *fixture = *state;
  assert_int_equal(context_try(&fixture->context, read_a_size, &fixture->arena), PL_BAD_INPUT);
  assert_string_equal(fixture->context.error.message,
                      "target.banks[1].size must be a whole number from 1 to 64");
}

static void take_four_gigabytes(void *arena) { arena_zeroed(arena, 4ULL << 30); }

static void memory_past_the_limit_is_refused(void **state) {
  Fixture *fixture = *state;
  assert_int_equal(context_try(&fixture->context, take_four_gigabytes, &fixture->arena), PL_LIMIT);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(ratios_have_three_significant_digits),
      TEST(numbers_that_overflow_are_refused),
      TEST(every_row_of_a_table_is_found),
      TEST(json_is_printed_however_much_needs_escaping),
      TEST(a_wrong_json_value_is_named_by_its_path),
      TEST(memory_past_the_limit_is_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
