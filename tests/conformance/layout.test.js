// The layout's promises on compiled programs. LLVM has no say here: the corpus is what is needed.
import { expect, test } from "vitest";
import { overlaps } from "../../web/picture/geometry.ts";
import { corpus } from "../support/corpus.js";
import { layoutOf } from "../support/drawing.js";
import { loadEngine } from "../support/engine.js";

function* faults({ blocks, edges }) {
  const insides = blocks.map(({ x, y, width, height }) => ({
    x,
    y: y + 1,
    width,
    height: height - 2,
  }));
  for (const [index, box] of insides.entries())
    if (insides.findIndex((other) => overlaps(box, other)) < index)
      yield `bb.${blocks[index].number} overlaps another block`;
  for (const { from, to, points } of edges)
    for (let i = 0; i + 2 < points.length; i += 2) {
      const [x1, y1, x2, y2] = points.slice(i, i + 4);
      const [x, y] = [Math.min(x1, x2), Math.min(y1, y2)];
      const part = { x, y, width: Math.abs(x1 - x2), height: Math.abs(y1 - y2) };
      if (insides.some((box) => overlaps(box, part)))
        yield `bb.${from} -> bb.${to} passes through a block`;
    }
}

test("no blocks overlap, and no edge passes through one", async () => {
  const engine = await loadEngine();
  let checked = 0;
  for (const { mir } of await corpus("regbank")) {
    const input = engine.open(mir);
    for (const [, name] of mir.matchAll(/^name: +([\w.]+)$/gm)) {
      const { run, layout } = await engine.withTables(() => layoutOf(input, name));
      expect([...faults(layout)], name).toEqual([]);
      run.stop();
      checked++;
    }
    input.close();
  }
  expect(checked).toBeGreaterThan(0);
});
