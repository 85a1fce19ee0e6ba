// The network, drawn on the CFG. A bundle is a ribbon along all of its edges, with a capsule under
// each exit. A link runs beside its transparent block, from the entry round to the capsule.
import { useMemo } from "preact/hooks";
import type { Scene, Visible } from "../../picture/contract.ts";
import { edgePath } from "../../picture/Edges.tsx";
import { clamp, grown } from "../../picture/geometry.ts";
import type { LaidEdge } from "../../picture/protocol.ts";
import { Memo } from "../../ui/Memo.tsx";
import type { BlockMarks, Bundle, State, Term } from "./protocol.ts";
import { Bar, Capsule, capsuleWidth, Lock } from "./shapes.tsx";

export const ROOM = { above: 4, below: 30, beside: 48, badge: 5 };
const CAPSULE_DROP = 14;
const RAIL_RISE = 11;
const LINK_OFFSET = 12;
/** A dash and its gap, as spill.css has them. */
const DASH = 8;

export interface Drawn {
  blocks: ReadonlyMap<number, BlockMarks>;
  bundles: ReadonlyMap<number, Bundle>;
  /** The bundle being updated, the selected one, and those where LLVM misses the optimum. */
  current: number | undefined;
  selected: number | undefined;
  differing: ReadonlySet<number>;
  onSelect(bundle: number): void;
}

/** Dashes are worked out along a whole path, so what lies far off is drawn in to the frame. */
function ribbonOf(edge: LaidEdge, { box, detail }: Visible): string {
  if (detail === "shapes") return `M${edge.points.join(" ")}`;
  // Cut at whole dashes, so that they stay where they are from one frame to the next.
  const snap = (length: number) => Math.round(length / DASH) * DASH;
  const { x, y, width, height } = grown(box, 4 * DASH);
  const points = edge.points.map((at, index) =>
    index % 2 ? clamp(at, snap(y), snap(y + height)) : clamp(at, snap(x), snap(x + width)),
  );
  return edgePath({ ...edge, points });
}

export function Wiring({ scene, drawn }: { scene: Scene; drawn: Drawn }) {
  const paths = new Map<State | "current", Set<string>>();
  const ribbons = useMemo(() => new Map<LaidEdge, string>(), [scene.visible]);
  const bundleOn = ({ from, to }: LaidEdge) =>
    drawn.blocks.get(from)?.bundles[1] ?? drawn.blocks.get(to)?.bundles[0];
  for (const group of scene.edges) {
    // Edges that run together share an end, and so a bundle.
    const edge = group.find((each) => bundleOn(each) !== undefined);
    const bundle = edge && bundleOn(edge);
    const state = drawn.bundles.get(bundle ?? -1)?.state;
    if (!edge || !state) continue;
    const line = ribbons.get(edge) ?? ribbonOf(edge, scene.visible);
    ribbons.set(edge, line);
    const add = (key: State | "current") =>
      paths.set(key, (paths.get(key) ?? new Set<string>()).add(line));
    add(state);
    if (bundle === (drawn.selected ?? drawn.current)) add("current");
  }
  // Thousands of wide or dashed strokes take many frames to paint; hairlines do not.
  const far = scene.visible.detail !== "rows";
  const focused = drawn.bundles.get(drawn.selected ?? drawn.current ?? -1)?.state;
  return (
    <g class={far ? "far" : undefined} stroke-width={far ? 1 / scene.scale : 8}>
      {[...paths].map(([key, lines]) => (
        <path
          key={key}
          class="ribbon"
          data-state={key === "current" ? focused : key}
          d={[...lines].join("")}
        />
      ))}
      {[...drawn.blocks.values()].map((marks) => (
        <Memo
          key={marks.block}
          inputs={[marks, scene.block(marks.block), scene.visible.detail]}
          draw={() => <Link scene={scene} marks={marks} />}
        />
      ))}
    </g>
  );
}

const SHORT_NAMES = { PrefReg: "register", PrefSpill: "stack" };

function Wish({ term, x, y }: { term: Term; x: number; y: number }) {
  const side = term.kind === "PrefReg" || term.kind === "PrefSpill" ? SHORT_NAMES[term.kind] : null;
  const forced = term.kind === "MustSpill";
  return (
    <text class="wish" data-state={forced ? "stack" : side} x={x} y={y + 3.5}>
      <title>{`The ${term.border} of bb.${term.block}: ${term.reason}`}</title>
      {side || forced ? `${term.kind} ${term.weight}` : term.kind}
    </text>
  );
}

/** Where a block's marks go: the capsule among the edges that leave, the port at the last to arrive. */
function anchorsOf(scene: Scene, { block, bundles, live }: BlockMarks) {
  const box = scene.block(block);
  if (!box || !live || scene.visible.detail === "shapes") return undefined;
  const middle = [box.x + box.width / 2];
  const leaving = scene.edgesFrom(block).flatMap(({ points }) => points.slice(0, 1));
  const arriving = scene.edgesTo(block).flatMap(({ points }) => points.slice(-2, -1));
  const stubs = leaving.length ? leaving : middle;
  const [left, right] = [Math.min(...stubs), Math.max(...stubs)];
  const [x, y] = [(left + right) / 2, box.y + box.height + CAPSULE_DROP];
  const port = Math.max(...(arriving.length ? arriving : middle));
  const end = Math.max(right, x + capsuleWidth(bundles[1]) / 2);
  return { box, left, right, x, y, port, end, leaves: leaving.length > 0 };
}

function Link({ scene, marks }: { scene: Scene; marks: BlockMarks }) {
  const anchors = marks.link && marks.bundles[0] !== marks.bundles[1] && anchorsOf(scene, marks);
  if (!anchors) return null;
  const { box, port: from, end: to } = anchors;
  const [top, bottom] = [box.y - RAIL_RISE, box.y + box.height + CAPSULE_DROP];
  const side = box.x + box.width + LINK_OFFSET;
  const width = Math.min(5, Math.max(1, 1.8 + (marks.link_doublings ?? 0) * 0.35));
  return (
    <g class="tie">
      <title>{`bb.${marks.block} links EB#${marks.bundles[0]} and EB#${marks.bundles[1]}`}</title>
      <path
        stroke-width={width}
        d={`M${from} ${top}H${side - 8}q8 0 8 8V${bottom - 8}q0 8-8 8H${Math.min(to, side - 8)}`}
      />
      <circle cx={from} cy={top} r={width / 2 + 2} />
      <text class="tie-weight" x={side + 6} y={box.y + 10}>
        {marks.link?.weight}
      </text>
    </g>
  );
}

function Knot({ bundle, drawn, x, y }: { bundle: number; drawn: Drawn; x: number; y: number }) {
  const active = drawn.bundles.get(bundle);
  const half = capsuleWidth(bundle) / 2;
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the panels have a button for each bundle
    <g
      class="knot"
      transform={`translate(${x} ${y})`}
      data-own-click
      data-bundle={bundle}
      data-selected={bundle === drawn.selected || undefined}
      onClick={() => drawn.onSelect(bundle)}
    >
      <title>{`EB#${bundle}: ${active?.state ?? "not active"}${active?.queued ? ", on the worklist" : ""}`}</title>
      <Capsule
        bundle={bundle}
        state={active?.state}
        ring={[drawn.current, drawn.selected].includes(bundle)}
      />
      {active && (
        <g transform="translate(0 15)">
          <rect class="pull-ground" x={2 - half} y={-4} width={2 * half - 4} height={8} rx={3} />
          <Bar bar={active.bar} half={half - 4} thickness={4} />
        </g>
      )}
      {active?.forced && <Lock x={-half - 10} />}
      {drawn.differing.has(bundle) && (
        <g class="differs" transform={`translate(${half - 2} -8)`}>
          <circle r={7} />
          <text class="differs-sign" y={4}>
            ≠
          </text>
        </g>
      )}
    </g>
  );
}

function Borders({ scene, drawn, marks }: { scene: Scene; drawn: Drawn; marks: BlockMarks }) {
  const anchors = anchorsOf(scene, marks);
  if (!anchors) return null;
  const { box, left, right, x, y, port, end, leaves } = anchors;
  const exit = marks.bundles[1];
  const state = drawn.bundles.get(exit)?.state;
  return (
    <g>
      {state && <path class="rail" data-state={state} d={`M${left} ${y}H${right}`} />}
      {marks.entry && <Wish term={marks.entry} x={port + 10} y={box.y - 8} />}
      {marks.exit && <Wish term={marks.exit} x={end + 10} y={y} />}
      {(state || leaves) && <Knot bundle={exit} drawn={drawn} x={x} y={y} />}
    </g>
  );
}

export function Network({ scene, drawn }: { scene: Scene; drawn: Drawn }) {
  const borders = [...drawn.blocks.values()].map((marks) => {
    const exit = marks.bundles[1];
    const standing = [exit === drawn.current, exit === drawn.selected, drawn.differing.has(exit)];
    const place = [scene.block(marks.block), scene.visible.detail];
    return (
      <Memo
        key={marks.block}
        inputs={[marks, drawn.bundles.get(exit), standing, place]}
        draw={() => <Borders scene={scene} drawn={drawn} marks={marks} />}
      />
    );
  });
  return <g>{borders}</g>;
}
