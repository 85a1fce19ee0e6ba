// Finding things in a layout: where each is, and which of them lie in a box.
import { Recent } from "../model/recent.ts";
import type { Geometry, Point, Visible } from "./contract.ts";
import type { Box, LaidBlock, LaidEdge, LaidLoop, Layout, RowGroup, Site } from "./protocol.ts";

export const overlaps = (a: Box, b: Box) =>
  a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;

export const contains = (outer: Box, inner: Box) =>
  outer.x <= inner.x &&
  outer.y <= inner.y &&
  inner.x + inner.width <= outer.x + outer.width &&
  inner.y + inner.height <= outer.y + outer.height;

export const grown = ({ x, y, width, height }: Box, by: number): Box => ({
  x: x - by,
  y: y - by,
  width: width + 2 * by,
  height: height + 2 * by,
});

export const middle = (box: Box): Point => ({
  x: box.x + box.width / 2,
  y: box.y + box.height / 2,
});

export const clamp = (value: number, lowest: number, highest: number) =>
  Math.max(lowest, Math.min(value, highest));

/** A negative index counts from the end. */
export const pointOf = ({ points }: LaidEdge, index: number): Point => ({
  x: points.at(2 * index) ?? 0,
  y: points.at(2 * index + 1) ?? 0,
});

/** The edge's way through the box, as text: empty if it misses, and equal if two look alike there. */
function wayThrough({ points }: LaidEdge, { x, y, width, height }: Box): string {
  let way = "";
  for (let i = 0; i + 2 < points.length; i += 2) {
    const x1 = clamp(points[i] ?? 0, x, x + width) | 0;
    const y1 = clamp(points[i + 1] ?? 0, y, y + height) | 0;
    const x2 = clamp(points[i + 2] ?? 0, x, x + width) | 0;
    const y2 = clamp(points[i + 3] ?? 0, y, y + height) | 0;
    const inside = x1 === x2 ? y1 !== y2 && x1 === points[i] : y1 === points[i + 1];
    if (inside) way += `${x1} ${y1} ${x2} ${y2},`;
  }
  return way;
}

function grouped<Key>(
  edges: LaidEdge[],
  keyOf: (edge: LaidEdge) => Key | undefined,
): Map<Key, LaidEdge[]> {
  const groups = new Map<Key, LaidEdge[]>();
  for (const edge of edges) {
    const key = keyOf(edge);
    if (key !== undefined && !groups.get(key)?.push(edge)) groups.set(key, [edge]);
  }
  return groups;
}

function edgesBy(layout: Layout, end: "from" | "to"): (block: number) => LaidEdge[] {
  const groups = grouped(layout.edges, (edge) => edge[end]);
  return (block) => groups.get(block) ?? [];
}

export function geometryOf(layout: Layout): Geometry {
  const { header, padding, row: rowHeight, gutter } = layout.metrics;
  const blocks = new Map(layout.blocks.map((each) => [each.number, each]));
  const owners: LaidBlock[] = [];
  const indices: number[] = [];
  for (const each of layout.blocks)
    each.rows.forEach((instruction, index) => {
      owners[instruction] = each;
      indices[instruction] = index;
    });
  const block = (number: number) => blocks.get(number);
  const edgesFrom = edgesBy(layout, "from");

  function row(instruction: number) {
    const owner = owners[instruction];
    if (!owner) return undefined;
    const y = owner.y + header + padding + (indices[instruction] ?? 0) * rowHeight;
    return { x: owner.x, y, width: owner.width, height: rowHeight, block: owner.number };
  }

  function edge(from: number, to: number): LaidEdge | undefined {
    const edges = edgesFrom(from);
    return (
      edges.find((each) => each.to === to) ??
      edges.find((each) => block(each.to)?.added && edge(each.to, to))
    );
  }

  function point(site: Site): Point | undefined {
    if ("instruction" in site) {
      const box = row(site.instruction);
      const share = { before: 0, on: 0.5, after: 1 }[site.side];
      return box && { x: box.x + gutter / 2, y: box.y + share * rowHeight };
    }
    if ("block" in site) {
      const box = block(site.block);
      return (
        box && { x: box.x + gutter / 2, y: box.y + (site.side === "end" ? box.height : header) }
      );
    }
    const found = edge(site.from, site.to);
    const split = found && block(found.to);
    if (split?.added) return { x: split.x + gutter / 2, y: split.y + header };
    // Further on it may share its way with other edges.
    const start = found && pointOf(found, 0);
    return start && { x: start.x, y: start.y + 10 };
  }

  return { layout, block, row, edge, point, edgesFrom, edgesTo: edgesBy(layout, "to") };
}

/** The part of the picture that is in the DOM, and the scale for which it is drawn. */
export interface Frame {
  box: Box;
  scale: number;
  /** The width of a rim that has no rows, only blocks, since labels hang beside those. */
  rim?: number;
}

export interface Contents {
  visible: Visible;
  blocks: LaidBlock[];
  /** In groups that run together all through the frame; hot ones last, so that they lie on top. */
  edges: LaidEdge[][];
  loops: LaidLoop[];
  groups: RowGroup[];
}

export const LEAST_SCALE_FOR_ROWS = 0.45;
const MOST_HEADERS = 350;

function edgesIn(layout: Layout, box: Box): LaidEdge[][] {
  const weight = (edge?: LaidEdge) => (edge?.hot ? 1000 : 0) + (edge?.heat ?? 0);
  const groups = grouped(layout.edges, (edge) => wayThrough(edge, box) || undefined);
  return [...groups.values()]
    .map((group) => group.sort((a, b) => weight(b) - weight(a)))
    .sort((a, b) => weight(a[0]) - weight(b[0]));
}

export function contentsOf(layout: Layout, { box, scale, rim = 0 }: Frame): Contents {
  const { header, padding, row, gutter, column } = layout.metrics;
  const blocks = layout.blocks.filter((each) => overlaps(each, box));
  const detail =
    scale >= LEAST_SCALE_FOR_ROWS ? "rows" : blocks.length > MOST_HEADERS ? "shapes" : "headers";
  const inner = grown(box, -rim);
  const groups = blocks.flatMap((each) => {
    if (detail !== "rows" || !overlaps(each, inner)) return [];
    const top = inner.y - each.y - header - padding;
    const first = Math.max(0, Math.floor(top / row));
    const end = clamp(Math.ceil((top + inner.height) / row), 0, each.rows.length);
    const columns = Math.floor((each.width - gutter - 2 * padding) / column);
    return first < end ? { columns, instructions: each.rows.slice(first, end) } : [];
  });
  const instructions = groups.flatMap((group) => group.instructions);
  return {
    visible: { box, detail, instructions, blocks: blocks.map((each) => each.number) },
    blocks,
    edges: edgesIn(layout, box),
    loops: layout.loops.filter((each) => overlaps(each, box)),
    groups,
  };
}

/** The frame on screen, and those of the steps on either side, are each worked out once. */
export function contentsFinder(layout: Layout): (frame: Frame | null) => Contents | null {
  const recent = new Recent<Contents>(4);
  return (frame) => {
    const key = JSON.stringify(frame);
    return frame && (recent.get(key) ?? recent.set(key, contentsOf(layout, frame)));
  };
}
