#include "cli/files.h"

#include "base/limits.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

static void close_file(void *file) { fclose(file); }

static void require_within_limit(Arena *arena, const char *path, uint64_t size) {
  if (size > (uint64_t)LIMIT_INPUT_MEGABYTES << 20)
    fail(arena->context, PL_LIMIT, NULL, "%s is over the limit of %d MB", path,
         LIMIT_INPUT_MEGABYTES);
}

Text file_read(Arena *arena, const char *path) {
  enum { PIECE = 64 << 10 };
  void **opened = arena_own(arena, close_file);
  FILE *file = strcmp(path, "-") != 0 ? (*opened = fopen(path, "rb")) : stdin;
  if (!file) fail(arena->context, PL_BAD_INPUT, NULL, "cannot open %s: %s", path, strerror(errno));
  struct stat facts;
  uint64_t expected = !stat(path, &facts) && S_ISREG(facts.st_mode) ? (uint64_t)facts.st_size : 0;
  require_within_limit(arena, path, expected);
  Buffer text = buffer_new(arena);
  buffer_reserve(&text, expected + PIECE);
  while (!feof(file)) {
    char *end = buffer_reserve(&text, PIECE);
    text.length += fread(end, 1, text.capacity - text.length - 1, file);
    if (ferror(file))
      fail(arena->context, PL_BAD_INPUT, NULL, "cannot read %s: %s", path, strerror(errno));
    require_within_limit(arena, path, text.length);
  }
  return buffer_text(&text);
}
