// Reading JSON with cJSON. A value of the wrong shape fails with its path, as in
// "target.banks[1].size must be a whole number from 1 to 4096".
#pragma once

#include "base/buffer.h"

#include <cJSON.h>

typedef struct {
  Arena *arena;
  const cJSON *root;
  const char *name;  // starts each path; may be empty
  pl_status status;  // what a wrong value fails with
  const char *start; // the position that such a failure gives
} JsonDocument;

// A value that may be missing. Every accessor but json_present and json_*_or then fails.
typedef struct {
  const JsonDocument *document;
  const cJSON *node;
  const cJSON *parent;
  const char *key;
} JsonValue;

// The arena owns the tree. A syntax error fails with `status` and its position.
JsonValue json_parse(Arena *arena, Text text, const char *name, pl_status status);

// False for a missing value and for null.
static inline bool json_present(JsonValue value) { return value.node && !cJSON_IsNull(value.node); }

// Missing if `object` lacks the key or is missing itself.
JsonValue json_member(JsonValue object, const char *key);

// A missing array or object is empty. A member's name is its `key`.
JsonValue json_first(JsonValue array);
JsonValue json_first_member(JsonValue object);
JsonValue json_next(JsonValue item);
uint32_t json_count(JsonValue array);

#define FOR_EACH_ELEMENT(each, array)                                                              \
  for (JsonValue each = json_first(array); (each).node; (each) = json_next(each))
#define FOR_EACH_MEMBER(each, object)                                                              \
  for (JsonValue each = json_first_member(object); (each).node; (each) = json_next(each))

bool json_bool(JsonValue value);
const char *json_string(JsonValue value);
int64_t json_integer(JsonValue value, int64_t lowest, int64_t highest);
// From a decimal string, or from a number that a double holds exactly.
uint64_t json_unsigned(JsonValue value);
// The position of the string among `choices`, which are written "fast|greedy".
unsigned json_choice(JsonValue value, const char *choices);

static inline bool json_bool_or(JsonValue value, bool fallback) {
  return json_present(value) ? json_bool(value) : fallback;
}
static inline const char *json_string_or(JsonValue value, const char *fallback) {
  return json_present(value) ? json_string(value) : fallback;
}
static inline uint32_t json_index_or(JsonValue value, uint32_t fallback) {
  return json_present(value) ? (uint32_t)json_integer(value, 0, UINT32_MAX) : fallback;
}

// Fails with the value's path followed by the message.
_Noreturn void json_reject(JsonValue value, const char *format, ...) PRINTF_LIKE(2);
