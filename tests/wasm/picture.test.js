// The picture's questions, through the wasm build and its small stack.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { askLayout, chain, layoutOf, nest, shaped } from "../support/drawing.js";
import { loadEngine } from "../support/engine.js";

const engine = await loadEngine();

async function withLayout(text, check) {
  const input = engine.open(text);
  try {
    check((await engine.withTables(() => layoutOf(input))).layout);
  } finally {
    input.close();
  }
}

async function finished(text, options) {
  const input = engine.open(text);
  return engine.withTables(() => {
    const run = input.start({ pass: "regbank", record: true, ...options });
    run.finish();
    return run;
  });
}

const SUM = `---
name: sum
legalized: true
body: |
  bb.0.entry:
    successors: %bb.7(0x60000000), %bb.2(0x20000000)
    %1:_(s32) = COPY $w0
    DBG_VALUE %1(s32), $noreg
    G_BRCOND %1(s32), %bb.2
  bb.7.adding:
    successors: %bb.2
    %12:_(s32) = G_FADD %1, %1
  bb.2:
    RET_ReallyLR
...
`;

test("a chain of 100,000 blocks is one straight line", { timeout: 120_000 }, () =>
  withLayout(chain(100_000), ({ blocks, edges }) => {
    expect(blocks).toHaveLength(100_000);
    expect(edges.every(({ points, hot }) => hot && points.length === 4)).toBe(true);
  }),
);

test("loops nest 1,000 deep", { timeout: 120_000 }, () =>
  withLayout(nest(1000), ({ loops }) => {
    expect(loops.map((loop) => loop.depth)).toEqual(Array.from({ length: 1000 }, (_, i) => i + 1));
    expect(loops.every((loop, i) => !i || loop.width < loops[i - 1].width)).toBe(true);
  }),
);

test("edges with too many parts are refused", { timeout: 120_000 }, async () => {
  const [depth, width] = [1000, 6000];
  const cases = Array.from({ length: width }, (_, i) => 2 * depth + 2 + i);
  // Each case leaves all the loops at once.
  const text = shaped(2 * depth + 2 + width, (number) => {
    if (number > 2 * depth + 1) return [depth + 1, 2 * depth + 1];
    if (number > depth) return number > 2 * depth ? [] : [2 * depth + 1 - number, number + 1];
    return number === depth ? cases : [number + 1];
  });
  await expect(withLayout(text, () => {})).rejects.toThrow("parts to draw");
});

test("a switch with 20,000 cases that fall through is laid out", { timeout: 120_000 }, () => {
  const cases = Array.from({ length: 20_000 }, (_, i) => i + 1);
  const text = shaped(20_001, (number) => (number ? cases.slice(number, number + 1) : cases));
  return withLayout(text, ({ edges }) => expect(edges).toHaveLength(39_999));
});

test("frequencies are relative to the entry, and debug instructions have no row", async () => {
  const { blocks, edges } = askLayout(await finished(SUM));
  expect(blocks.map(({ number, name, frequency }) => [number, name, frequency])).toEqual([
    [0, "entry", "1"],
    [7, "adding", "0.75"],
    [2, "", "1"],
  ]);
  expect(blocks[0].rows).toEqual([0, 2]);
  expect(edges.map((edge) => edge.probability).sort()).toEqual(["25%", "75%", null]);
});

test("rows follow the step while the layout stays", async () => {
  const run = await finished(SUM);
  const groups = [{ instructions: askLayout(run).blocks[1].rows }];
  const rowsAt = (at) => run.ask({ ask: "rows", at, groups }).rows;
  const { steps } = run.ask({ ask: "run" });
  const defined = (row) => row.tokens.find((token) => token.defines);
  expect(rowsAt(0).map((row) => row.presence)).toEqual(["pending", "pending", "present"]);
  expect(defined(rowsAt(0)[2])).toMatchObject({ register: "%12", class: null });
  expect(rowsAt(steps).map((row) => row.presence)).toEqual(["present", "present", "present"]);
  expect(defined(rowsAt(steps)[2])).toMatchObject({ register: "%12", class: "fpr" });
  expect(askLayout(run, { at: 0 })).toEqual(askLayout(run, { at: steps }));
  expect(() => run.ask({ ask: "rows", groups: [{ instructions: [99] }] })).toThrow("whole number");
});

test("a view may show only some instructions", async () => {
  const { blocks } = askLayout(await finished(SUM), { only: [2, 99] });
  expect(blocks.map((block) => block.rows)).toEqual([[2], [], []]);
  expect(blocks.map((block) => block.hidden)).toEqual([1, 3, 1]);
});

test("a split block has its place from the start, and the frequency of its edge", async () => {
  const file = (ending) => readFileSync(`examples/targets/dsp.${ending}`, "utf8");
  const run = await finished(file("mir"), { target: file("json") });
  const { blocks, edges } = askLayout(run, { at: 0 });
  const split = blocks.find((block) => block.added);
  expect(split.frequency).toBe(edges.find((edge) => edge.to === split.number).frequency);
  expect(run.ask({ ask: "rows", at: 0, groups: [] }).pending_blocks).toContain(split.number);
  expect(run.ask({ ask: "rows", groups: [] }).pending_blocks).toEqual([]);
});

test("search puts whole names first, and a register has its places", async () => {
  const run = await finished(SUM);
  const found = (text) => run.ask({ ask: "search", at: 0, text }).matches.map((each) => each.label);
  expect(found("%1")).toEqual(["%1", "%12"]);
  expect(found("bb.7")).toEqual(["bb.7.adding"]);
  expect(found("ADD")).toEqual(["bb.7.adding", "G_FADD"]);
  expect(found("$w0")).toEqual(["COPY"]);
  expect(found("nothing")).toEqual([]);
  const { definitions, uses } = run.ask({ ask: "register", at: 0, register: "%1" });
  expect(definitions).toEqual([{ block: 0, instruction: 0 }]);
  expect(uses.map((use) => use.block)).toEqual([0, 7, 7]);
});

test.each([
  "01_stop_before.mir",
  "08_print_before.txt",
  "10_print_after_all.txt",
  "12_print_changed_diff.txt",
  "15_issue_comment.md",
  "16_crlf_quoted.txt",
])("each instruction and block of %s knows its line", async (name) => {
  const text = readFileSync(`tests/forms/${name}`, "utf8");
  const run = await finished(text);
  const lineAt = (line) => text.split("\n")[line - 1];
  const { instructions, blocks } = run.ask({ ask: "lines" });
  const { rows } = run.ask({ ask: "rows", groups: [{ instructions: [...instructions.keys()] }] });
  expect(rows.length).toBeGreaterThan(10);
  for (const { instruction, added, tokens } of rows)
    expect(lineAt(instructions[instruction])).toContain(
      added ? "" : tokens.find(({ kind }) => kind === "opcode").text,
    );
  for (const { block, line } of blocks) expect(lineAt(line)).toContain(`bb.${block}`);
});
