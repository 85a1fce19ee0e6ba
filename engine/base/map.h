// A hash map from borrowed text to pointers. A zeroed map is empty. It has no order to iterate in.
#pragma once

#include "base/arena.h"
#include "base/text.h"

typedef struct {
  struct MapEntry *entries;
  uint32_t count, capacity;
} Map;

// The value for `key`, or NULL.
void *map_get(const Map *map, Text key);

// Where the value for `key` is kept, NULL at first. The next map_slot may move it.
void **map_slot(Arena *arena, Map *map, Text key);
