#include "base/journal.h"

#include <assert.h>

// `other` holds the value that is not in place, so undoing and redoing are the same swap.
typedef struct JournalEntry {
  char *address;
  char other[8];
  uint8_t size;
} JournalEntry;

enum { PAGE_ENTRIES = 1024 };

static JournalEntry *entry_at(const Journal *journal, uint32_t index) {
  return &journal->pages.items[index / PAGE_ENTRIES][index % PAGE_ENTRIES];
}

void journal_record(Journal *journal, void *address, size_t size) {
  assert(journal->position == journal->length);
  for (size_t done = 0; done < size; journal->position = ++journal->length) {
    if (journal->length % PAGE_ENTRIES == 0) {
      JournalEntry *page = arena_uninitialized(journal->arena, sizeof *page * PAGE_ENTRIES);
      VECTOR_PUSH(journal->arena, &journal->pages, page);
    }
    JournalEntry *entry = entry_at(journal, journal->length);
    entry->address = (char *)address + done;
    entry->size = (uint8_t)MIN(size - done, sizeof entry->other);
    memcpy(entry->other, entry->address, entry->size);
    done += entry->size;
  }
}

static void swap(JournalEntry *entry) {
  for (unsigned i = 0; i < entry->size; i++) {
    char in_place = entry->address[i];
    entry->address[i] = entry->other[i];
    entry->other[i] = in_place;
  }
}

void journal_seek(Journal *journal, uint32_t position) {
  assert(position <= journal->length);
  while (journal->position > position) swap(entry_at(journal, --journal->position));
  while (journal->position < position) swap(entry_at(journal, journal->position++));
}
