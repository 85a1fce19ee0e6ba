#include "base/context.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static void *allocate_from_libc(void *user, size_t size) {
  (void)user;
  return malloc(size);
}

static void release_to_libc(void *user, void *memory) {
  (void)user;
  free(memory);
}

void context_init(Context *context, const pl_allocator *allocator) {
  const pl_allocator libc = {allocate_from_libc, release_to_libc, NULL};
  *context = (Context){.allocator = allocator ? *allocator : libc};
}

// Kept out of line: in wasm, every call made by a function that holds a setjmp is slow.
__attribute__((noinline)) pl_status context_try(Context *context, void (*body)(void *),
                                                void *argument) {
  jmp_buf trap;
  jmp_buf *outer = context->trap;
  context->trap = &trap;
  if (setjmp(trap)) {
    context->trap = outer;
    return context->error.status;
  }
  body(argument);
  context->trap = outer;
  return PL_OK;
}

static void note(Context *context, pl_status status, const char *at, const char *format,
                 va_list arguments) {
  pl_error error = {.status = status}; // the arguments may quote the error that this one replaces
  vsnprintf(error.message, sizeof error.message, format, arguments);
  context->error = error;
  context->error_at = at;
}

void fail(Context *context, pl_status status, const char *at, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  note(context, status, at, format, arguments);
  va_end(arguments);
  fail_again(context);
}

void fail_with_command(Context *context, const char *at, const char *command, const char *format,
                       ...) {
  va_list arguments;
  va_start(arguments, format);
  note(context, PL_UNSUPPORTED, at, format, arguments);
  va_end(arguments);
  snprintf(context->error.command, sizeof context->error.command, "%s", command);
  fail_again(context);
}

void fail_again(Context *context) { longjmp(*context->trap, 1); }
