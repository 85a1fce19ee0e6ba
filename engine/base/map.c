#include "base/map.h"

typedef struct MapEntry {
  Text key;
  void *value;
} MapEntry;

static uint32_t hash_of(Text key) {
  const uint64_t multiplier = 0x9E3779B97F4A7C15;
  uint64_t hash = key.length, word = 0;
  size_t i = 0;
  for (; i + sizeof word <= key.length; i += sizeof word) {
    memcpy(&word, key.start + i, sizeof word);
    hash = (hash ^ word) * multiplier;
    hash ^= hash >> 29;
  }
  for (word = 0; i < key.length; i++) word = word << 8 | (unsigned char)key.start[i];
  hash = (hash ^ word) * multiplier;
  return (uint32_t)((hash ^ hash >> 32) * multiplier >> 32);
}

static MapEntry *find(const Map *map, Text key) {
  for (uint32_t i = hash_of(key);; i++) {
    MapEntry *entry = &map->entries[i & (map->capacity - 1)];
    if (!entry->key.start || text_equal(entry->key, key)) return entry;
  }
}

static void grow(Arena *arena, Map *map) {
  uint32_t capacity = map->capacity ? map->capacity * 2 : 16;
  Map grown = {NEW_ARRAY(arena, MapEntry, capacity), map->count, capacity};
  for (uint32_t i = 0; i < map->capacity; i++)
    if (map->entries[i].key.start) *find(&grown, map->entries[i].key) = map->entries[i];
  *map = grown;
}

void *map_get(const Map *map, Text key) { return map->count ? find(map, key)->value : NULL; }

void **map_slot(Arena *arena, Map *map, Text key) {
  if (map->count * 2 >= map->capacity) grow(arena, map);
  MapEntry *entry = find(map, key);
  if (!entry->key.start) {
    entry->key = key.start ? key : text_of("");
    map->count++;
  }
  return &entry->value;
}
