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
  for (; amount && amount < (Wide)unit * 100; decimals++, scale *= 10, amount *= 10)
    if (decimals == MOST_DECIMALS) {
      buffer_add(buffer, "<0.000001");
      return;
    }
  Wide rounded = amount / unit;
  rounded += (amount - rounded * unit) * 2 >= unit;
  if (!decimals) {
    buffer_add_wide(buffer, rounded);
    return;
  }
  uint32_t digits = (uint32_t)rounded; // at most 1,000
  buffer_add_number(buffer, digits / scale);
  digits %= scale;
  if (digits) buffer_add_char(buffer, '.');
  for (; digits; digits %= scale) {
    scale /= 10;
    buffer_add_char(buffer, (char)('0' + digits / scale));
  }
}

const char *string_from_ratio(Arena *arena, Wide amount, uint64_t unit) {
  Buffer buffer = buffer_new(arena);
  buffer_add_ratio(&buffer, amount, unit);
  return buffer_text(&buffer).start;
}
