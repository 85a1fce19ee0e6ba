#include "base/vector.h"

#include <stdlib.h>

void *vector_grow(Arena *arena, const void *items, uint32_t *capacity, uint64_t needed,
                  size_t item_size) {
  uint64_t doubled = MAX((uint64_t)*capacity * 2, 2);
  uint64_t grown = MAX(doubled, needed);
  char *copy =
      arena_uninitialized(arena, grown * item_size); // the memory limit keeps it in 32 bits
  size_t kept = *capacity * item_size;
  if (kept) memcpy(copy, items, kept);
  memset(copy + kept, 0, grown * item_size - kept);
  *capacity = (uint32_t)grown;
  return copy;
}

void vector_sort(void *items, size_t count, size_t item_size,
                 int (*compare)(const void *, const void *)) {
  if (count > 1) qsort(items, count, item_size, compare);
}

int compare_indices(const void *a, const void *b) {
  return COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}
