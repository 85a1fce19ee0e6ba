// What one engine's code shares: its allocator, its memory budget and its way out on failure.
//
// A failure unwinds to the nearest context_try. Arenas own all memory, so unwinding leaks nothing
// and no caller checks for NULL.
#pragma once

#include "passlens.h"

#include <setjmp.h>
#include <stdbool.h>

#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

typedef struct {
  pl_allocator allocator;
  size_t bytes_held;
  jmp_buf *trap;
  pl_error error;
  const char *error_at; // the offending character, which the API turns into a line and a column
} Context;

void context_init(Context *context, const pl_allocator *allocator);

// Runs `body`, and returns PL_OK or the status with which it failed.
pl_status context_try(Context *context, void (*body)(void *), void *argument);

// `at` points into the input, or is NULL.
_Noreturn void fail(Context *context, pl_status status, const char *at, const char *format, ...)
    PRINTF_LIKE(4);

// Refuses sound input of the wrong kind, and gives the command that makes the right kind.
_Noreturn void fail_with_command(Context *context, const char *at, const char *command,
                                 const char *format, ...) PRINTF_LIKE(4);

// Passes on the failure that context_try has just caught.
_Noreturn void fail_again(Context *context);
