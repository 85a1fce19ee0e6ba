// Growable arrays in an arena. A zeroed vector is empty. Growing moves the items.
#pragma once

#include "base/arena.h"

#define VECTOR(...)                                                                                \
  struct {                                                                                         \
    __VA_ARGS__ *items;                                                                            \
    uint32_t count, capacity;                                                                      \
  }

typedef VECTOR(uint32_t) IndexVector;

// Returns a copy of `items` with room for at least `needed`. The new room is zeroed.
void *vector_grow(Arena *arena, const void *items, uint32_t *capacity, uint64_t needed,
                  size_t item_size);

#define VECTOR_RESERVE(arena, vector, needed)                                                      \
  ((needed) > (vector)->capacity                                                                   \
       ? (void)((vector)->items = vector_grow(arena, (vector)->items, &(vector)->capacity, needed, \
                                              sizeof *(vector)->items))                            \
       : (void)0)

// The value must not read the vector's own count.
#define VECTOR_PUSH(arena, vector, ...)                                                            \
  (VECTOR_RESERVE(arena, vector, (uint64_t)(vector)->count + 1),                                   \
   (void)((vector)->items[(vector)->count++] = (__VA_ARGS__)))

#define VECTOR_POP(vector) ((vector)->items[--(vector)->count])
#define VECTOR_LAST(vector) ((vector)->items[(vector)->count - 1])

// qsort is not stable, and libcs differ: `compare` must break every tie.
#define VECTOR_SORT(vector, compare)                                                               \
  vector_sort((vector)->items, (vector)->count, sizeof *(vector)->items, compare)

void vector_sort(void *items, size_t count, size_t item_size,
                 int (*compare)(const void *, const void *));

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

int compare_indices(const void *a, const void *b);
