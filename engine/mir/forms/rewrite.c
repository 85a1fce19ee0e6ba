#include "mir/forms/rewrite.h"

Rewrite rewrite_begin(const Module *module) {
  return (Rewrite){.source = module->text,
                   .copied = module->text.start,
                   .copy = buffer_new(module->arena),
                   .earlier = module->rewrite};
}

void rewrite_replace(Rewrite *rewrite, Text part, const char *replacement) {
  if (!part.length && !*replacement) return;
  Buffer *copy = &rewrite->copy;
  if (!copy->capacity) buffer_reserve(copy, rewrite->source.length + rewrite->source.length / 8);
  buffer_add_text(copy, text_between(rewrite->copied, part.start));
  buffer_add(copy, replacement);
  rewrite->copied = text_end(part);
  if (strlen(replacement) == part.length) return;
  Anchor anchor = {(uint32_t)copy->length, (uint32_t)(rewrite->copied - rewrite->source.start)};
  if (rewrite->anchors.count && VECTOR_LAST(&rewrite->anchors).copy == anchor.copy)
    rewrite->anchors.count--;
  VECTOR_PUSH(copy->arena, &rewrite->anchors, anchor);
}

void rewrite_finish(Rewrite *rewrite, Module *module) {
  if (!rewrite->copy.capacity) return;
  buffer_add_text(&rewrite->copy, text_between(rewrite->copied, text_end(rewrite->source)));
  Text text = buffer_text(&rewrite->copy);
  module->rewrite = arena_copy(module->arena, rewrite, sizeof *rewrite);
  module->text = text;
}

const char *rewrite_origin(const Rewrite *rewrite, size_t offset) {
  const Anchor *anchors = rewrite->anchors.items;
  uint32_t low = 0, high = rewrite->anchors.count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (anchors[middle].copy <= offset)
      low = middle + 1;
    else
      high = middle;
  }
  if (low) offset = offset - anchors[low - 1].copy + anchors[low - 1].source;
  // A replacement may be longer than what it replaced.
  size_t limit = low < rewrite->anchors.count ? anchors[low].source : rewrite->source.length;
  return rewrite->source.start + MIN(offset, limit);
}
