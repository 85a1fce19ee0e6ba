#include "base/arena.h"

#include "base/limits.h"

typedef struct ArenaChunk {
  struct ArenaChunk *older;
  size_t size;
  _Alignas(ARENA_ALIGNMENT) char bytes[];
} ArenaChunk;

typedef struct ArenaCleanup {
  struct ArenaCleanup *older;
  void (*release)(void *);
  void *owned;
} ArenaCleanup;

// Under the sanitizers each allocation is a chunk of its own, so that they see its bounds and the
// tests can fail each one in turn.
#ifdef PASSLENS_SANITIZE
enum { SMALLEST_CHUNK = 0, LARGEST_CHUNK = 0 };
#else
enum { SMALLEST_CHUNK = 16 << 10, LARGEST_CHUNK = 4 << 20 };
#endif

static ArenaChunk *allocate_chunk(Context *context, uint64_t size) {
  if (context->bytes_held + size > (uint64_t)LIMIT_MEMORY_MEGABYTES << 20)
    fail(context, PL_LIMIT, NULL, "this needs more than the limit of %d MB of memory",
         LIMIT_MEMORY_MEGABYTES);
  // malloc in wasm aligns to 8 only, which is all that wasm's loads need.
  ArenaChunk *chunk = context->allocator.allocate(context->allocator.user, sizeof *chunk + size);
  if (!chunk) fail(context, PL_OUT_OF_MEMORY, NULL, "out of memory");
  chunk->size = size;
  context->bytes_held += size;
  return chunk;
}

void *arena_refill(Arena *arena, uint64_t size) {
  ArenaChunk *newest = arena->chunks;
  uint64_t doubled = newest ? (uint64_t)newest->size * 2 : SMALLEST_CHUNK;
  uint64_t usual = doubled > LARGEST_CHUNK ? LARGEST_CHUNK : doubled;
  bool alone = size + ARENA_ALIGNMENT > usual / 2;
  ArenaChunk *chunk = allocate_chunk(arena->context, alone ? size : usual);
  // A large allocation goes behind the newest chunk, whose free room stays in use.
  ArenaChunk **place = alone && arena->next ? &newest->older : &arena->chunks;
  chunk->older = *place;
  *place = chunk;
  if (!alone) {
    arena->next = chunk->bytes + ((size + ARENA_ALIGNMENT - 1) & ~(uint64_t)(ARENA_ALIGNMENT - 1));
    arena->end = chunk->bytes + (usual & ~(uint64_t)(ARENA_ALIGNMENT - 1));
  }
  return chunk->bytes;
}

void **arena_own(Arena *arena, void (*release)(void *)) {
  ArenaCleanup *cleanup = NEW(arena, ArenaCleanup);
  *cleanup = (ArenaCleanup){arena->cleanups, release, NULL};
  arena->cleanups = cleanup;
  return &cleanup->owned;
}

static void release_from(Arena *arena, ArenaChunk **first) {
  for (; arena->cleanups; arena->cleanups = arena->cleanups->older)
    if (arena->cleanups->owned) arena->cleanups->release(arena->cleanups->owned);
  Context *context = arena->context;
  while (*first) {
    ArenaChunk *chunk = *first;
    *first = chunk->older;
    context->bytes_held -= chunk->size;
    context->allocator.release(context->allocator.user, chunk);
  }
}

void arena_release(Arena *arena) {
  release_from(arena, &arena->chunks);
  arena->next = arena->end = NULL;
}

void arena_reset(Arena *arena) {
  release_from(arena, arena->next ? &arena->chunks->older : &arena->chunks);
  if (arena->next) arena->next = arena->chunks->bytes;
}
