// Finding things in a layout: where each is, and which of them lie in a box.
import type { Geometry, Point, Site, Visible } from "./contract.ts";
import type { Box, LaidBlock, LaidEdge, LaidLoop, Layout, RowGroup } from "./protocol.ts";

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

function passesThrough(edge: LaidEdge, box: Box): boolean {
  for (let i = 1; 2 * i < edge.points.length; i++) {
    const [a, b] = [pointOf(edge, i - 1), pointOf(edge, i)];
    const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
    if (overlaps(box, { x, y, width: Math.abs(a.x - b.x), height: Math.abs(a.y - b.y) }))
      return true;
  }
  return false;
}

function grouped(edges: LaidEdge[], end: "from" | "to"): (block: number) => LaidEdge[] {
  const groups = new Map<number, LaidEdge[]>();
  for (const edge of edges) groups.get(edge[end])?.push(edge) ?? groups.set(edge[end], [edge]);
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
  const edgesFrom = grouped(layout.edges, "from");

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

  return { layout, block, row, edge, point, edgesFrom, edgesTo: grouped(layout.edges, "to") };
}

/** The part of the picture that is in the DOM, and the scale for which it is drawn. */
export interface Frame {
  box: Box;
  scale: number;
}

export interface Contents {
  visible: Visible;
  blocks: LaidBlock[];
  /** Hot ones last, so that they lie on top. */
  edges: LaidEdge[];
  loops: LaidLoop[];
  groups: RowGroup[];
}

const LEAST_SCALE_FOR_ROWS = 0.45;
const MOST_HEADERS = 350;

export function contentsOf(layout: Layout, { box, scale }: Frame): Contents {
  const { header, padding, row, gutter, column } = layout.metrics;
  const blocks = layout.blocks.filter((each) => overlaps(each, box));
  const detail =
    scale >= LEAST_SCALE_FOR_ROWS ? "rows" : blocks.length > MOST_HEADERS ? "shapes" : "headers";
  const groups = (detail === "rows" ? blocks : []).flatMap((each) => {
    const top = box.y - each.y - header - padding;
    const first = Math.max(0, Math.floor(top / row));
    const end = clamp(Math.ceil((top + box.height) / row), 0, each.rows.length);
    const columns = Math.floor((each.width - gutter - 2 * padding) / column);
    return first < end ? { columns, instructions: each.rows.slice(first, end) } : [];
  });
  const instructions = groups.flatMap((group) => group.instructions);
  return {
    visible: { box, detail, instructions, blocks: blocks.map((each) => each.number) },
    blocks,
    edges: layout.edges
      .filter((each) => passesThrough(each, box))
      .sort((a, b) => Number(!b.hot) - Number(!a.hot) || a.heat - b.heat),
    loops: layout.loops.filter((each) => overlaps(each, box)),
    groups,
  };
}
