// The marks of a bundle, drawn around the origin. The picture, the panels and the legend share them.
import type { ComponentChildren } from "preact";
import type { Bundle, State } from "./protocol.ts";

export const CAPSULE_HEIGHT = 18;
const LETTERS = { register: "R", stack: "S", undecided: "0" };
const COLUMN = 6.6;

const labelOf = (bundle: number | undefined, state: State | undefined) =>
  [state && LETTERS[state], bundle !== undefined && `EB#${bundle}`].filter(Boolean).join(" ");

export const capsuleWidth = (bundle: number | undefined) =>
  Math.ceil(labelOf(bundle, "stack").length * COLUMN) + 20;

/** Without a state, the bundle is not active. */
export function Capsule(props: { bundle?: number; state?: State | undefined; ring?: boolean }) {
  const { bundle, state, ring } = props;
  const half = capsuleWidth(bundle) / 2;
  const radius = CAPSULE_HEIGHT / 2;
  const pill = (grow: number) => ({
    x: -half - grow,
    y: -radius - grow,
    width: 2 * (half + grow),
    height: 2 * (radius + grow),
    rx: radius + grow,
  });
  let hatch = "";
  for (let x = 3 - half; state === "stack" && x < half - 11; x += 5) hatch += `M${x} 7l8-14`;
  return (
    <g class="capsule" data-state={state}>
      {ring && <rect class="capsule-ring" {...pill(3.5)} />}
      <rect class="capsule-body" {...pill(0)} />
      {hatch && <path class="capsule-hatch" d={hatch} />}
      <text y={4}>{labelOf(bundle, state)}</text>
    </g>
  );
}

/** The pull toward the stack goes left, and toward a register right; neighbours' is striped. */
export function Bar(props: { bar: Bundle["bar"]; half: number; thickness: number }) {
  const { bar, half, thickness } = props;
  const pull = (state: State, kind: string, from: number, length: number) =>
    length !== 0 && <path class={kind} data-state={state} d={`M${from} 0h${length}`} />;
  const side = (state: State, bias: number, neighbours: number, unit: number) => [
    pull(state, "pull", 0, bias * unit),
    pull(state, "pull pull-striped", bias * unit, neighbours * unit),
  ];
  return (
    <g stroke-width={thickness}>
      <path class="pull-track" d={`M${-half} 0H${half}`} />
      {side("stack", bar[0], bar[1], -half / 100)}
      {side("register", bar[2], bar[3], half / 100)}
      <path class="pull-zero" d={`M0 ${-thickness / 2 - 1.5}v${thickness + 3}`} />
    </g>
  );
}

export function Lock({ x }: { x: number }) {
  return (
    <g class="lock" transform={`translate(${x})`}>
      <path d="M-2.5-1v-2a2.5 2.5 0 0 1 5 0v2" />
      <rect x={-4} y={-1} width={8} height={6} rx={1} />
    </g>
  );
}

/** A mark as an element of the page. Text beside it must say what it shows. */
export function Inline(props: { width: number; height?: number; children: ComponentChildren }) {
  const { width, height = CAPSULE_HEIGHT + 2, children } = props;
  const box = `${-width / 2} ${-height / 2} ${width} ${height}`;
  return (
    <svg class="spill-inline" width={width} height={height} viewBox={box} aria-hidden="true">
      {children}
    </svg>
  );
}
