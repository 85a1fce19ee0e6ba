#include "analysis/mass.h"

#include "mir/probability.h"

enum { MOST_SORTED = 128 };

static int compare_targets(const void *a, const void *b) {
  return COMPARE(((const Share *)a)->target, ((const Share *)b)->target);
}

static void merge_in_target_order(Shares *shares) {
  VECTOR_SORT(shares, compare_targets); // ties are summed, so their order is lost anyway
  uint32_t kept = 0;
  for (uint32_t i = 0; i < shares->count; i++) {
    Share share = shares->items[i];
    if (kept && shares->items[kept - 1].target == share.target)
      share.amount = saturating_add(share.amount, shares->items[--kept].amount);
    shares->items[kept++] = share;
  }
  shares->count = kept;
}

static uint32_t power_of_two_above(uint64_t number) { return 1U << (64 - __builtin_clzll(number)); }

// The size of a DenseMap that has reserved room for `count`, and where a key's search starts in it.
static uint32_t bucket_count(uint64_t count) { return power_of_two_above(count * 4 / 3 + 1); }
static uint32_t first_bucket(uint32_t key, uint32_t size) { return key * 37 % size; }

static void take_from_buckets(Shares *shares, const Share *buckets, uint32_t size) {
  shares->count = 0;
  for (uint32_t at = 0; at < size; at++)
    if (buckets[at].amount) shares->items[shares->count++] = buckets[at];
}

// LLVM merges a long list in a DenseMap and, if anything merged, takes it back in bucket order.
static void merge_in_bucket_order(Arena *arena, Shares *shares) {
  uint64_t reserved = power_of_two_above(2 * (uint64_t)shares->count);
  uint32_t size = bucket_count(reserved), distinct = 0;
  Share *buckets = NEW_ARRAY(arena, Share, size);
  for (uint32_t i = 0; i < shares->count; i++) {
    Share share = shares->items[i];
    uint32_t at = first_bucket(share.target, size);
    for (uint32_t stride = 1; buckets[at].amount && buckets[at].target != share.target; stride++)
      at = (at + stride) % size;
    distinct += !buckets[at].amount;
    buckets[at] = (Share){share.target, saturating_add(buckets[at].amount, share.amount)};
  }
  if (distinct < shares->count) take_from_buckets(shares, buckets, size);
}

void mass_shuffle_headers(Arena *arena, Shares *shares) {
  if (shares->count <= MOST_SORTED) return;
  uint32_t size = bucket_count(shares->count);
  Share *buckets = NEW_ARRAY(arena, Share, size);
  for (uint32_t i = 0; i < shares->count; i++) buckets[first_bucket(i, size)] = shares->items[i];
  take_from_buckets(shares, buckets, size);
}

// Scales the weights down until their total fits in 32 bits, keeping each above 0.
static uint64_t shrink(Shares *shares, Wide total) {
  if (total <= UINT32_MAX) return (uint64_t)total;
  int shift = total > UINT64_MAX ? 33 : 33 - __builtin_clzll((uint64_t)total);
  uint64_t shrunk = 0;
  for (uint32_t i = 0; i < shares->count; i++) {
    uint64_t amount = shares->items[i].amount,
             rounded = (amount >> shift) + (amount >> (shift - 1) & 1);
    shrunk += shares->items[i].amount = MAX(rounded, 1);
  }
  return shrunk;
}

void mass_divide(Arena *arena, Shares *shares, uint64_t mass) {
  Wide total = 0;
  for (uint32_t i = 0; i < shares->count; i++) total += shares->items[i].amount;
  if (shares->count > MOST_SORTED)
    merge_in_bucket_order(arena, shares);
  else
    merge_in_target_order(shares);
  // Each takes its part of what is left, so rounding loses nothing.
  uint64_t weight_left = shrink(shares, total);
  for (uint32_t i = 0; i < shares->count; i++) {
    uint64_t weight = shares->items[i].amount;
    shares->items[i].amount = probability_scale(mass, probability_of(weight, weight_left));
    mass -= shares->items[i].amount;
    weight_left -= weight;
  }
}
