// Merges a cell's bits into runs, and spells them.
#include "insert/runs.h"

enum { MOST_RUNS_WRITTEN = 8, MOST_DIGITS = 8 };

static BitRun run_from(const Insert *insert, const Register *reg, const Bit *bits, uint32_t low,
                       uint32_t width) {
  Bit first = bits[low];
  BitRun run = {.kind = bit_is_constant(first) ? RUN_CONSTANT : RUN_TOP, .low = low, .high = low};
  if (first < FIRST_REFERENCE) {
    while (run.high + 1 < width && (run.kind == RUN_TOP ? bits[run.high + 1] == first
                                                        : bit_is_constant(bits[run.high + 1])))
      run.high++;
    return run;
  }
  run.origin = register_at(insert, insert->owners[first / BITS_PER_OWNER]);
  const Facts *origin = facts_of(insert, run.origin);
  run.kind = run.origin == reg ? RUN_OWN : RUN_REFERENCE;
  run.from = first - origin->own;
  run.repeated = low + 1 < width && bits[low + 1] == first;
  for (Bit next = first; run.high + 1 < width; run.high++) {
    next += !run.repeated;
    if (bits[run.high + 1] != next || next - origin->own == origin->width) break;
  }
  return run;
}

BitRuns runs_of(const Insert *insert, Arena *arena, const Register *reg, const Bit *bits,
                uint32_t start, uint32_t end) {
  BitRuns runs = {0};
  for (uint32_t low = start; low < end; low = VECTOR_LAST(&runs).high + 1)
    VECTOR_PUSH(arena, &runs,
                bits ? run_from(insert, reg, bits, low, end)
                     : (BitRun){.kind = RUN_TOP, .low = low, .high = end - 1});
  return runs;
}

static void write_constant(BitRun run, const Bit *bits, Buffer *out) {
  uint32_t count = run.high - run.low + 1, ones = 0;
  for (uint32_t i = run.low; i <= run.high; i++) ones += bits[i];
  if (count > 3 && (!ones || ones == count)) {
    buffer_format(out, "%u×%u", bits[run.low], count);
    return;
  }
  uint32_t digit_bits = count > MOST_DIGITS && count % 4 == 0 ? 4 : 1;
  buffer_add(out, digit_bits == 4 ? "0x" : "");
  for (uint32_t end = run.high + 1; end > run.low;) {
    uint32_t digit = 0;
    for (uint32_t i = 0; i < digit_bits; i++) digit = 2 * digit + bits[--end];
    buffer_format(out, "%x", digit);
  }
}

void write_run(BitRun run, const Bit *bits, Buffer *out) {
  uint32_t count = run.high - run.low + 1;
  if (run.kind == RUN_CONSTANT) {
    write_constant(run, bits, out);
    return;
  }
  if (run.kind == RUN_TOP)
    buffer_add(out, "⊤");
  else if (run.repeated || count == 1)
    buffer_format(out, "%%%.*s[%u]", TEXT_ARGS(run.origin->name), run.from);
  else
    buffer_format(out, "%%%.*s[%u:%u]", TEXT_ARGS(run.origin->name), run.from + count - 1,
                  run.from);
  if (count > 1 && (run.repeated || run.kind == RUN_TOP)) buffer_format(out, "×%u", count);
}

void write_cell(const Insert *insert, const Register *reg, const Bit *bits, uint32_t width,
                Buffer *out) {
  BitRuns runs = runs_of(insert, out->arena, reg, bits, 0, width);
  for (uint32_t written = 0; runs.count; written++) {
    buffer_add(out, written ? " " : "");
    if (written == MOST_RUNS_WRITTEN) {
      buffer_add(out, "…");
      return;
    }
    write_run(VECTOR_POP(&runs), bits, out);
  }
}
