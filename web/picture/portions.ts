// A whole picture in portions, each small enough to draw without holding up the page.

import type { Geometry } from "./contract.ts";
import { type Contents, contentsOf, type Frame } from "./geometry.ts";
import type { Site } from "./protocol.ts";

const LINES = 120;

/** Each block, row, edge and loop of the frame is in one portion. Edges go with their source. */
export function portionsOf({ layout, edgesFrom }: Geometry, frame: Frame): Contents[] {
  const whole = contentsOf(layout, frame);
  if (whole.visible.detail !== "rows") return [whole];
  const groups = new Map(whole.groups.map((group) => [group.instructions[0], group]));
  const portions: Contents[] = [];
  let room = 0;
  function withRoom(): Contents {
    const last = portions.at(-1);
    if (last && room > 0) return last;
    const visible = { ...whole.visible, blocks: [], instructions: [] };
    const next = { visible, blocks: [], edges: [], loops: last ? [] : whole.loops, groups: [] };
    portions.push(next);
    room = LINES;
    return next;
  }
  for (const block of whole.blocks) {
    const first = withRoom();
    first.blocks.push(block);
    first.visible.blocks.push(block.number);
    for (const edge of edgesFrom(block.number)) first.edges.push([edge]);
    const columns = groups.get(block.rows[0])?.columns;
    for (let row = 0; row < block.rows.length; row += LINES) {
      const portion = row ? withRoom() : first;
      const instructions = block.rows.slice(row, row + LINES);
      if (row) portion.visible.blocks.push(block.number);
      portion.groups.push({ columns, instructions });
      portion.visible.instructions.push(...instructions);
      room -= instructions.length;
    }
    room -= 2 + edgesFrom(block.number).length;
  }
  return portions;
}

export function holdsSite({ visible, blocks }: Contents, site: Site): boolean {
  if ("instruction" in site && visible.detail === "rows")
    return visible.instructions.includes(site.instruction);
  const number = "block" in site ? site.block : "from" in site ? site.from : undefined;
  return number === undefined || blocks.some((block) => block.number === number);
}
