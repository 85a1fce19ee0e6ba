// A log of writes that can be undone and redone, which is how a run seeks.
//
// Whatever a viewer can see of a pass is changed through JOURNAL_SET, in memory that never moves:
// not in a vector that may still grow. What only the pass itself reads needs no journal, because a
// run always returns to its newest step before it makes another.
#pragma once

#include "base/vector.h"

typedef struct {
  Arena *arena;
  bool recording; // when false, JOURNAL_SET is a plain assignment
  VECTOR(struct JournalEntry *) pages;
  uint32_t length, position;
} Journal;

// Notes the `size` bytes at `address`, which are about to change.
void journal_record(Journal *journal, void *address, size_t size);

static inline void journal_save(Journal *journal, void *address, size_t size) {
  if (journal->recording) journal_record(journal, address, size);
}

// `place` is evaluated twice.
#define JOURNAL_SET(journal, place, ...)                                                           \
  (journal_save(journal, &(place), sizeof(place)), (void)((place) = (__VA_ARGS__)))

// Puts memory as it was when the journal's length was `position`.
void journal_seek(Journal *journal, uint32_t position);
