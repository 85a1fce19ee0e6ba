// What the engine's tests share. Include it after the engine's own headers.
#pragma once

#include "mir/function.h"

#include <stdarg.h>

// cmocka has a macro named fail too; the tests use its fail_msg and assertions.
#include <cmocka.h>

// A test with a fixture, which it gets as *state.
#define TEST(name) cmocka_unit_test_setup_teardown(name, fixture_set_up, fixture_tear_down)

typedef struct {
  Context context;
  Arena arena;
  TableSet tables;
  Journal journal; // recording
  uint64_t seed;
} Fixture;

int fixture_set_up(void **state);
int fixture_tear_down(void **state);

// Reads the text's first function, as AArch64 unless it says otherwise. The test fails if it
// cannot.
Function *fixture_read(Fixture *fixture, const char *text);

const char *fixture_print(Fixture *fixture, const Function *function);

// A file's contents, by its path in the project.
const char *fixture_file(Fixture *fixture, const char *path);

// The next of a fixed sequence of numbers below `bound`.
uint32_t fixture_random(Fixture *fixture, uint32_t bound);

typedef struct {
  const char *output;
  pl_error error; // its status is PL_OK if all went well
} Outcome;

// Runs a pass to its end through the public API.
Outcome fixture_run(Fixture *fixture, const char *text, const char *options);

// Runs it again and again with each allocation failing in turn. Each must end in PL_OUT_OF_MEMORY
// with nothing leaked.
void fixture_fail_each_allocation(Fixture *fixture, const char *text, const char *options);

#define assert_contains(text, part)                                                                \
  do {                                                                                             \
    if (!strstr(text, part)) fail_msg("`%s` is not in:\n%s", part, text);                          \
  } while (0)
