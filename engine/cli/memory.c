// A run is so short that page faults can be a third of its time. So large blocks ask for huge
// pages, and what one function frees is kept for the next rather than given back to the kernel.
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): how glibc is asked for madvise
#include "cli/memory.h"

#include <stdlib.h>

#if defined(__GLIBC__) && !defined(PASSLENS_SANITIZE)
#include <malloc.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20, LARGEST_KEPT = 32 << 20 };

static void *allocate(void *user, size_t size) {
  (void)user;
  if (size < HUGE_PAGE / 4) return malloc(size);
  size_t rounded = (size + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;
  void *memory = aligned_alloc(HUGE_PAGE, rounded);
  if (memory) madvise(memory, rounded, MADV_HUGEPAGE); // only advice, so it may fail
  return memory;
}

static void release(void *user, void *memory) {
  (void)user;
  free(memory);
}

const pl_allocator *memory_allocator(void) {
  static const pl_allocator ALLOCATOR = {allocate, release, NULL};
  mallopt(M_MMAP_THRESHOLD, LARGEST_KEPT);
  mallopt(M_TRIM_THRESHOLD, 4 * LARGEST_KEPT);
  return &ALLOCATOR;
}
#else
const pl_allocator *memory_allocator(void) { return NULL; }
#endif
