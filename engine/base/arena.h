// Memory that is handed out zeroed, never moves, and is released all at once.
#pragma once

#include "base/context.h"

#include <string.h>

typedef struct {
  Context *context;
  char *next, *end;
  struct ArenaChunk *chunks;
  struct ArenaCleanup *cleanups;
} Arena;

static inline Arena arena_new(Context *context) { return (Arena){.context = context}; }

// Runs the cleanups and frees everything; the arena can be used again.
void arena_release(Arena *arena);

// Like arena_release, but keeps the newest chunk for the next function or question.
void arena_reset(Arena *arena);

// Has `release(slot's value)` called when the arena goes, unless the slot is NULL by then. The slot
// comes first so that no failure can fall between acquiring a thing and owning it.
void **arena_own(Arena *arena, void (*release)(void *));

void *arena_refill(Arena *arena, uint64_t size);

enum { ARENA_ALIGNMENT = 16 };

static inline void *arena_uninitialized(Arena *arena, uint64_t size) {
  uint64_t rounded = (size + ARENA_ALIGNMENT - 1) & ~(uint64_t)(ARENA_ALIGNMENT - 1);
  if (rounded >= (uintptr_t)arena->end - (uintptr_t)arena->next) return arena_refill(arena, size);
  arena->next += rounded;
  return arena->next - rounded;
}

static inline void *arena_zeroed(Arena *arena, uint64_t size) {
  return memset(arena_uninitialized(arena, size), 0, size);
}

static inline void *arena_copy(Arena *arena, const void *source, uint64_t size) {
  void *copy = arena_uninitialized(arena, size);
  return size ? memcpy(copy, source, size) : copy;
}

#define NEW(arena, Type) ((Type *)arena_zeroed(arena, sizeof(Type)))
#define NEW_ARRAY(arena, Type, count)                                                              \
  ((Type *)arena_zeroed(arena, (uint64_t)sizeof(Type) * (count)))
