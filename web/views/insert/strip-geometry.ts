// Where bits go in a row of strips, and which colour each source of bits takes.
import type { Strip } from "./protocol.ts";

const BYTE_GAP = 3;
const WIDEST_BIT = 26;
const SLOT_COUNT = 4;

/** The highest bit is at the left. */
export interface Scale {
  bits: number;
  /** Pixels to a bit. */
  unit: number;
  left(bit: number): number;
  right(bit: number): number;
}

/** A strip never wraps, so that a field and its ribbon are seen whole. */
export function scaleOf(bits: number, pixels: number): Scale {
  const gap = pixels / bits > 2 * BYTE_GAP ? BYTE_GAP : 0;
  const unit = Math.min(WIDEST_BIT, (pixels - gap * (bits / 8 - 1)) / bits);
  const left = (bit: number) => (bits - 1 - bit) * unit + Math.floor((bits - 1 - bit) / 8) * gap;
  return { bits, unit, left, right: (bit) => left(bit) + unit };
}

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
