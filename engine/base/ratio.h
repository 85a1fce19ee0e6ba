// Writing large numbers and ratios for people, without floating point.
#pragma once

#include "base/buffer.h"
#include "base/wide.h"

void buffer_add_wide(Buffer *buffer, Wide number);

// Writes amount / unit to three significant digits or the nearest whole, whichever says more, with
// no trailing zeros: "32", "0.625", "1024", "0.00312". Below a millionth it writes "<0.000001".
void buffer_add_ratio(Buffer *buffer, Wide amount, uint64_t unit);

const char *string_from_ratio(Arena *arena, Wide amount, uint64_t unit);
