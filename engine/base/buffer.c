#include "base/buffer.h"

#include <stdio.h>

void buffer_grow(Buffer *buffer, size_t more) {
  uint64_t needed = (uint64_t)buffer->length + more + 1;
  uint64_t doubled = MAX((uint64_t)buffer->capacity * 2, 32);
  uint64_t capacity = MAX(needed, doubled);
  char *bytes = arena_uninitialized(buffer->arena, capacity);
  if (buffer->length) memcpy(bytes, buffer->bytes, buffer->length);
  buffer->bytes = bytes;
  buffer->capacity = capacity;
}

void buffer_add_number(Buffer *buffer, uint64_t number) {
  uint32_t count = digit_count(number);
  char *digit = buffer_reserve(buffer, count) + count;
  buffer->length += count;
  // Dividing 64 bits is slow in wasm.
  for (; number > UINT32_MAX; number /= 10) *--digit = (char)('0' + number % 10);
  uint32_t rest = (uint32_t)number;
  do *--digit = (char)('0' + rest % 10);
  while (rest /= 10);
}

void buffer_format_list(Buffer *buffer, const char *format, va_list arguments) {
  va_list again;
  va_copy(again, arguments);
  char *end = buffer_reserve(buffer, strlen(format));
  size_t room = buffer->capacity - buffer->length;
  size_t length = (size_t)vsnprintf(end, room, format, arguments);
  if (length >= room) vsnprintf(buffer_reserve(buffer, length), length + 1, format, again);
  va_end(again);
  buffer->length += length;
}

void buffer_format(Buffer *buffer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  buffer_format_list(buffer, format, arguments);
  va_end(arguments);
}

const char *string_from_text(Arena *arena, Text text) {
  char *copy = arena_uninitialized(arena, (uint64_t)text.length + 1);
  if (text.length) memcpy(copy, text.start, text.length);
  copy[text.length] = '\0';
  return copy;
}

const char *string_format(Arena *arena, const char *format, ...) {
  Buffer buffer = buffer_new(arena);
  va_list arguments;
  va_start(arguments, format);
  buffer_format_list(&buffer, format, arguments);
  va_end(arguments);
  return buffer_text(&buffer).start;
}
