// Text under construction, in an arena.
#pragma once

#include "base/arena.h"
#include "base/text.h"

#include <stdarg.h>

typedef struct {
  Arena *arena;
  char *bytes;
  size_t length, capacity; // the capacity always leaves room for a NUL
} Buffer;

static inline Buffer buffer_new(Arena *arena) { return (Buffer){.arena = arena}; }

void buffer_grow(Buffer *buffer, size_t more);

// Makes room for `more` bytes, and returns where they go.
static inline char *buffer_reserve(Buffer *buffer, size_t more) {
  if (more >= buffer->capacity - buffer->length) buffer_grow(buffer, more);
  return buffer->bytes + buffer->length;
}

static inline void buffer_add_text(Buffer *buffer, Text text) {
  if (!text.length) return;
  memcpy(buffer_reserve(buffer, text.length), text.start, text.length);
  buffer->length += text.length;
}

static inline void buffer_add(Buffer *buffer, const char *string) {
  buffer_add_text(buffer, text_of(string));
}

static inline void buffer_add_char(Buffer *buffer, char c) {
  *buffer_reserve(buffer, 1) = c;
  buffer->length++;
}

static inline uint32_t digit_count(uint64_t number) {
  uint32_t count = 1;
  for (uint64_t power = 10; count < 20 && number >= power; power *= 10) count++;
  return count;
}

void buffer_add_number(Buffer *buffer, uint64_t number);
void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_format_list(Buffer *buffer, const char *format, va_list arguments);

// The text so far, followed by a NUL. Adding more may move it.
static inline Text buffer_text(Buffer *buffer) {
  *buffer_reserve(buffer, 0) = '\0';
  return (Text){buffer->bytes, buffer->length};
}

// New NUL-terminated strings.
const char *string_from_text(Arena *arena, Text text);
const char *string_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2);
