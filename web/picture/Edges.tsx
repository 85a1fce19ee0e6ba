// The edges: wider the more often they are taken, and darkest along the hot path.

import { Memo } from "../ui/Memo.tsx";
import { thickness } from "./Blocks.tsx";
import type { EdgeMark, Marks, Point, Scene } from "./contract.ts";
import { clamp, pointOf } from "./geometry.ts";
import type { LaidEdge } from "./protocol.ts";

const RADIUS = 7;

/** The point a little way from `corner` toward another. */
function toward(corner: Point, other: Point): string {
  const near = (from: number, to: number) => from + clamp((to - from) / 2, -RADIUS, RADIUS);
  return `${near(corner.x, other.x)} ${near(corner.y, other.y)}`;
}

/** With rounded corners, ending `short` of the block. */
export function edgePath(edge: LaidEdge, short = 0): string {
  const start = pointOf(edge, 0);
  let path = `M${start.x} ${start.y}`;
  for (let i = 1; 2 * i + 2 < edge.points.length; i++) {
    const corner = pointOf(edge, i);
    const [before, after] = [pointOf(edge, i - 1), pointOf(edge, i + 1)];
    path += `L${toward(corner, before)}Q${corner.x} ${corner.y} ${toward(corner, after)}`;
  }
  return `${path}V${pointOf(edge, -1).y - short}`;
}

const widthOf = ({ heat, hot }: LaidEdge) => (hot ? 1.5 : 1) + 1.75 * (heat / 100) ** 2;

function describe({ from, to, back, probability, frequency }: LaidEdge): string {
  const facts = [back && "back edge", probability, frequency && `×${frequency}`];
  return [`bb.${from} → bb.${to}`, ...facts.filter(Boolean)].join(", ");
}

interface Look {
  mark: EdgeMark | undefined;
  selected: boolean;
  /** It goes on through a block that is still pending. */
  open: boolean;
  /** A diamond has the place of its probability. */
  covered: boolean;
}

function drawEdge(edge: LaidEdge, { mark, selected, open, covered }: Look, scene: Scene) {
  const thick = thickness(scene.scale);
  const width = Math.max(widthOf(edge), mark?.highlight ? 2.5 : 0);
  const end = pointOf(edge, -1);
  const wing = (3 + width * 0.7) * Math.min(thick, 1.6);
  const d = edgePath(edge, open ? -(scene.block(edge.to)?.height ?? 0) : wing);
  const ink = mark?.highlight ? `ink-${mark.highlight}` : edge.hot ? "cfg-hot" : "cfg-cold";
  return (
    <g
      class={`cfg-edge ${ink}${mark?.faded ? " cfg-faded" : ""}`}
      data-from={edge.from}
      data-to={edge.to}
    >
      <title>{describe(edge)}</title>
      <path class={selected ? "cfg-reach cfg-halo" : "cfg-reach"} d={d} />
      <path
        class="cfg-line"
        d={d}
        stroke-width={width * thick}
        stroke-dasharray={mark?.dashed ? "6 4" : undefined}
      />
      {!open && <path d={`M${end.x} ${end.y}l${-wing} ${-1.7 * wing}h${2 * wing}z`} />}
      {edge.label && !covered && scene.visible.detail === "rows" && (
        <text class="cfg-probability" x={edge.label[0]} y={edge.label[1]}>
          {edge.probability}
        </text>
      )}
    </g>
  );
}

/** Thousands of edges as two paths of straight lines. */
function drawCrowd(edges: LaidEdge[], scale: number) {
  return [false, true].map((hot) => (
    <path
      key={hot}
      class={`cfg-line ${hot ? "cfg-hot" : "cfg-cold"}`}
      d={edges.map((edge) => (edge.hot === hot ? `M${edge.points.join(" ")}` : "")).join("")}
      stroke-width={(hot ? 1.5 : 0.5) / scale}
    />
  ));
}

interface Props {
  scene: Scene;
  marks: Marks;
  selected: { from?: number; to?: number };
  pending: readonly number[];
}

export function Edges({ scene, marks, selected, pending }: Props) {
  const { scale, visible, edges } = scene;
  const crowded = visible.detail === "shapes";
  const covered = new Set(
    marks.diamonds?.map(({ site }) => "from" in site && scene.edge(site.from, site.to)),
  );
  const marked: [LaidEdge, Look][] = [];
  const plain: typeof marked = [];
  const isSelected = (edge: LaidEdge) => edge.from === selected.from && edge.to === selected.to;
  const standsOut = (edge: LaidEdge) =>
    isSelected(edge) || marks.edge?.(edge.from, edge.to)?.highlight;
  // Hundreds of edges may share a lane, and one of them stands for all.
  for (const group of edges) {
    const special = group.find(standsOut);
    const edge = special ?? group[0];
    if (!edge || (crowded && !special)) continue;
    const look = {
      mark: marks.edge?.(edge.from, edge.to),
      selected: isSelected(edge),
      open: pending.includes(edge.to),
      covered: covered.has(edge) && !scene.block(edge.to)?.added,
    };
    (special ? marked : plain).push([edge, look]);
  }
  return (
    <g>
      {crowded && (
        <Memo
          inputs={[edges, scale]}
          draw={() =>
            drawCrowd(
              edges.flatMap(([edge]) => edge ?? []),
              scale,
            )
          }
        />
      )}
      {[...plain, ...marked].map(([edge, look]) => (
        <Memo
          key={edge}
          inputs={[edge, thickness(scale), visible.detail, look]}
          draw={() => drawEdge(edge, look, scene)}
        />
      ))}
    </g>
  );
}
