// The shapes that go with the palette's colours, and labels made of them. They are paths, since a
// font's own ● and ★ may be missing or of any width.
import type { Label, Point, Slot, Tone } from "./contract.ts";

const CIRCLE = "m-2.8 0a2.8 2.8 0 1 0 5.6 0a2.8 2.8 0 1 0-5.6 0";
const SHAPES = [
  CIRCLE,
  "m0-3.3l3.3 6h-6.6z",
  "m-2.6-2.6h5.2v5.2h-5.2z",
  "m0-3.8l1.1 2.4 2.6.3-2 1.8.6 2.6-2.3-1.3-2.3 1.3.6-2.6-2-1.8 2.6-.3z",
];

export const slotClass = (slot: Slot) => `ink-${slot === "none" ? slot : slot % SHAPES.length}`;

/** A path's commands, from the shape's middle. */
export const outlineOf = (slot: Slot) => (slot === "none" ? CIRCLE : SHAPES[slot % SHAPES.length]);

/** For use inside an SVG, centred on the point. */
export function Shape({ slot, x, y }: { slot: Slot } & Point) {
  return <path class={`cfg-shape ${slotClass(slot)}`} d={`M${x} ${y}${outlineOf(slot)}`} />;
}

const COLUMN = 6.3;

const partsOf = (label: Label) => (typeof label === "string" ? [label] : label);
const textOf = (part: Label[number]) => (typeof part === "string" ? part : ` ${part.text}`);
export const labelWidth = (label: Label) =>
  partsOf(label).map(textOf).join("").length * COLUMN + 10;

/** A label in a rounded box, whose left side's middle is at the point. */
export function Pill({ label, tone, x, y }: { label: Label; tone?: Tone | undefined } & Point) {
  let next = x + 5;
  return (
    <g class={`cfg-pill ink-${tone ?? "muted"}`}>
      <rect x={x} y={y - 7.5} width={labelWidth(label)} height={15} rx={4} />
      {partsOf(label).map((part) => {
        const [text, start] = [textOf(part), next];
        const slot = typeof part === "string" ? undefined : part.slot;
        next += text.length * COLUMN;
        return (
          <g key={start} class={slot === undefined ? undefined : slotClass(slot)}>
            {slot !== undefined && <Shape slot={slot} x={start + 3} y={y} />}
            <text x={start} y={y + 3.6} textLength={next - start} lengthAdjust="spacingAndGlyphs">
              {text}
            </text>
          </g>
        );
      })}
    </g>
  );
}
