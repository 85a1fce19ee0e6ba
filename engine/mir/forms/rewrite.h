// Editing a module's text while remembering where each character came from, so that errors keep
// the user's own lines and columns. Nothing is copied unless something is replaced.
#pragma once

#include "base/buffer.h"
#include "mir/module.h"

// From this offset on, the copy follows the source from that one.
typedef struct {
  uint32_t copy, source;
} Anchor;

typedef struct Rewrite {
  Text source;
  const char *copied; // how far the source has been dealt with
  Buffer copy;
  VECTOR(Anchor) anchors;
  struct Rewrite *earlier; // the one that made `source`
} Rewrite;

Rewrite rewrite_begin(const Module *module);

// Parts must be replaced in order.
void rewrite_replace(Rewrite *rewrite, Text part, const char *replacement);

// Makes the result the module's text.
void rewrite_finish(Rewrite *rewrite, Module *module);

// The character of the source behind the copy's at `offset`.
const char *rewrite_origin(const Rewrite *rewrite, size_t offset);
