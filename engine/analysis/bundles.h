// Edge bundles, numbered as LLVM 22's EdgeBundles numbers them: a block's exit is in one bundle
// with the entries of all its successors.
#pragma once

#include "mir/function.h"

typedef enum { BORDER_ENTRY, BORDER_EXIT } Border;

typedef struct {
  uint32_t count;        // a block number that is missing below the highest owns two empty ones
  uint32_t (*at)[2];     // by block id and Border
  uint32_t *first_block; // by bundle, and one more: where its part of `blocks` starts
  const Block **blocks;  // those that touch each bundle, once each, by ascending number
} Bundles;

Bundles bundles_compute(Arena *arena, const Function *function);

static inline uint32_t bundle_size(const Bundles *bundles, uint32_t bundle) {
  return bundles->first_block[bundle + 1] - bundles->first_block[bundle];
}

static inline const Block **bundle_blocks(const Bundles *bundles, uint32_t bundle) {
  return bundles->blocks + bundles->first_block[bundle];
}
