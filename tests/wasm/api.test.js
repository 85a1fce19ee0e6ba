import { expect, test } from "vitest";
import { loadEngine, passlens } from "../support/engine.js";

const LOOP = `---
name: spin
body: |
  bb.0:
  bb.1:
    successors: %bb.1(3), %bb.2(1)
  bb.2:
    RET_ReallyLR
`;

test("a table is fetched when an opcode needs it, and only that one", async () => {
  const engine = await loadEngine();
  const input = engine.open(LOOP);
  const frequencies = () => input.output({ pass: "frequencies" });
  expect(frequencies).toThrow(/^aarch64$/);
  await engine.loadTable("aarch64");
  expect(frequencies()).toBe(passlens(["frequencies", "-"], LOOP).stdout);
});

test("a failure carries its position, and the engine goes on working", async () => {
  const engine = await loadEngine();
  const run = (text) => engine.withTables(() => engine.open(text).output({ pass: "frequencies" }));
  await expect(run(LOOP.replace("%bb.2(1)", "%bb.9(1)"))).rejects.toMatchObject({
    failure: { status: "bad-input", line: 6, column: 27, message: "there is no block bb.9" },
  });
  expect(JSON.parse(await run(LOOP)).function).toBe("spin");
});

test("closing an input stops its runs", async () => {
  const engine = await loadEngine();
  const input = engine.open(LOOP);
  const run = await engine.withTables(() => input.start({ pass: "frequencies" }));
  input.close();
  expect(() => run.step()).toThrow("freed");
});
