// Where bits go in a row of strips, and which colour each source of bits takes.
import type { Span, Strip } from "./protocol.ts";

const BYTE_GAP = 3;
const NARROWEST_BIT = 9.5;
const WIDEST_BIT = 22;
const SLOT_COUNT = 4;

/** Some bits of every strip, highest at the left. */
export interface Band extends Span {
  /** Pixels to a bit. */
  unit: number;
  left(bit: number): number;
  right(bit: number): number;
}

/** As few bands as leave a bit room for its digit. A vector is squeezed into one. */
export function bandsOf(bits: number, pixels: number): Band[] {
  const gap = bits > 64 ? 0 : BYTE_GAP;
  const unitFor = (count: number) => Math.min(WIDEST_BIT, (pixels - gap * (count / 8 - 1)) / count);
  let count = bits;
  while (gap && count > 16 && unitFor(count) < NARROWEST_BIT) count /= 2;
  const unit = unitFor(count);
  return Array.from({ length: bits / count }, (_, index) => {
    const high = bits - 1 - index * count;
    const left = (bit: number) => (high - bit) * unit + Math.floor((high - bit) / 8) * gap;
    return { low: high - count + 1, high, unit, left, right: (bit) => left(bit) + unit };
  });
}

export function clip(span: Span, to: Span): Span | null {
  const clipped = { low: Math.max(span.low, to.low), high: Math.min(span.high, to.high) };
  return clipped.low <= clipped.high ? clipped : null;
}

export const shifted = ({ low, high }: Span, by: number): Span => ({
  low: low + by,
  high: high + by,
});

/** A register keeps the colour of its number from step to step, unless another here has it. */
export function slotsOf(strips: readonly Strip[]): Map<string, number> {
  const slots = new Map<string, number>();
  const resultFirst = strips.toSorted(
    (a, b) => Number(b.role === "result") - Number(a.role === "result"),
  );
  for (const run of resultFirst.flatMap((strip) => strip.runs)) {
    if (!("origin" in run) || slots.has(run.origin)) continue;
    const taken = new Set(slots.values());
    let slot = (Number(run.origin.slice(1)) || 0) % SLOT_COUNT;
    while (taken.has(slot) && taken.size < SLOT_COUNT) slot = (slot + 1) % SLOT_COUNT;
    slots.set(run.origin, slot);
  }
  return slots;
}
