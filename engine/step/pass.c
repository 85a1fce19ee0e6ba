#include "step/pass.h"

void job_warn(Job *job, const char *at, const char *format, ...) {
  Arena *arena = job->function->vocabulary->arena; // warnings outlast the function
  Buffer message = buffer_new(arena);
  va_list arguments;
  va_start(arguments, format);
  buffer_format_list(&message, format, arguments);
  va_end(arguments);
  VECTOR_PUSH(arena, job->warnings, (Warning){at, buffer_text(&message).start});
}
