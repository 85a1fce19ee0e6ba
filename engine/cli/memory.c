// A run is so short that page faults can be a third of its time. So blocks are put on huge
// pages, and what one function frees is kept for the next rather than given back to the kernel.
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): how glibc is asked for madvise
#include "cli/memory.h"

#include <stdint.h>
#include <stdlib.h>

#if defined(__GLIBC__) && !defined(PASSLENS_SANITIZE)
#include <malloc.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20, LARGEST_KEPT = 32 << 20, WORTH_SHARING = 128 << 10, CACHE_LINE = 64 };

// One huge page that the first middling blocks share. It lasts as long as the process.
typedef struct {
  char *start;
  size_t used;
} SharedPage;

static size_t round_up(size_t size, size_t unit) { return (size + unit - 1) / unit * unit; }

static void *huge_pages(size_t size) {
  size = round_up(size, HUGE_PAGE);
  void *memory = aligned_alloc(HUGE_PAGE, size);
  if (memory) madvise(memory, size, MADV_HUGEPAGE); // only advice, so it may fail
  return memory;
}

static void *allocate(void *user, size_t size) {
  SharedPage *shared = user;
  if (size >= WORTH_SHARING && size < HUGE_PAGE && !shared->start)
    shared->start = huge_pages(HUGE_PAGE);
  if (shared->start && size < HUGE_PAGE - shared->used) {
    char *memory = shared->start + shared->used;
    shared->used += round_up(size, CACHE_LINE);
    return memory;
  }
  return size < HUGE_PAGE / 4 ? malloc(size) : huge_pages(size);
}

static void release(void *user, void *memory) {
  const SharedPage *shared = user;
  if (!shared->start || (uintptr_t)memory - (uintptr_t)shared->start >= HUGE_PAGE) free(memory);
}

const pl_allocator *memory_allocator(void) {
  static SharedPage shared;
  static const pl_allocator ALLOCATOR = {allocate, release, &shared};
  mallopt(M_MMAP_THRESHOLD, LARGEST_KEPT);
  mallopt(M_TRIM_THRESHOLD, 4 * LARGEST_KEPT);
  return &ALLOCATOR;
}
#else
const pl_allocator *memory_allocator(void) { return NULL; }
#endif
