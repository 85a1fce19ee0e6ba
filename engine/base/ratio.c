#include "base/ratio.h"

enum { MOST_DECIMALS = 8 };

void buffer_add_wide(Buffer *buffer, Wide number) {
  const uint64_t nineteen_digits = 10000000000000000000U;
  if (number <= UINT64_MAX) {
    buffer_add_number(buffer, (uint64_t)number);
    return;
  }
  buffer_add_wide(buffer, number / nineteen_digits);
  buffer_format(buffer, "%019llu", (unsigned long long)(number % nineteen_digits));
}

void buffer_add_ratio(Buffer *buffer, Wide amount, uint64_t unit) {
  unit = MAX(unit, 1);
  int decimals = 0;
  uint32_t scale = 1;
  for (; amount && amount / unit < 100; decimals++, scale *= 10, amount *= 10)
    if (decimals == MOST_DECIMALS) {
      buffer_add(buffer, "<0.000001");
      return;
    }
  Wide digits = amount / unit + (amount % unit * 2 >= unit);
  for (; decimals && digits % 10 == 0; decimals--, scale /= 10) digits /= 10;
  buffer_add_wide(buffer, digits / scale);
  if (decimals) buffer_format(buffer, ".%0*u", decimals, (unsigned)(digits % scale));
}

const char *string_from_ratio(Arena *arena, Wide amount, uint64_t unit) {
  Buffer buffer = buffer_new(arena);
  buffer_add_ratio(&buffer, amount, unit);
  return buffer_text(&buffer).start;
}
