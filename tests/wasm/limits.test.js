// Large inputs work in wasm's small stack, and larger ones are refused under a cap on memory and time.
import { spawnSync } from "node:child_process";
import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadEngine } from "../support/engine.js";
import { inScratchFolder, PASSLENS } from "../support/programs.js";

const lines = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join("\n");

const DIALECTS = {
  regbank: { start: "%0:_(s32) = COPY $w0", each: "_(s32) = G_ADD", branch: "G_BRCOND %0," },
  insert: { start: "%0:intregs = COPY $r0", each: "intregs = A2_add", branch: "J2_jumpt $p0," },
  spill: { start: "%0:gpr32 = COPY $w0", each: "gpr32 = ADDWrr", branch: "CBZW %0," },
};

function chain({ start, each }, count) {
  const block = (i) => `bb.${i + 1}:\n  %${i + 1}:${each} %${i}, %0`;
  return `bb.0:\n  ${start}\n${lines(count - 1, block)}\n`;
}

function nest({ start, branch }, depth) {
  const latch = (i) => `bb.${depth + i + 1}:\n  ${branch} %bb.${depth - i}`;
  const headers = lines(depth, (i) => `bb.${i + 1}:`);
  return `bb.0:\n  ${start}\n${headers}\n${lines(depth, latch)}\nbb.${2 * depth + 1}:\n`;
}

const SHAPES = { "a chain of 100,000 blocks": [chain, 100_000], "loops 1,000 deep": [nest, 1000] };

for (const [pass, dialect] of Object.entries(DIALECTS)) {
  test.each(Object.entries(SHAPES))(
    `${pass} takes %s in wasm`,
    { timeout: 120_000 },
    async (_, [make, size]) => {
      const engine = await loadEngine();
      const text = make(dialect, size);
      const input = engine.open(text);
      const output = (name) => engine.withTables(() => input.output({ pass: name }));
      const blocks = text.match(/^bb\./gm).length;
      expect(JSON.parse(await output("frequencies")).frequencies).toHaveLength(blocks);
      const result = await output(pass);
      if (pass !== "spill") expect(result.match(/^ *bb\./gm)).toHaveLength(blocks);
    },
  );
}

// The caps are in KB of address space and seconds of processor time.
function capped(path, input) {
  const script = 'ulimit -v 1000000 -t 10; exec "$0" frequencies "$1"';
  return spawnSync("bash", ["-c", script, PASSLENS, path], { input, encoding: "utf8" });
}

test.each([
  ["250000 blocks", () => lines(250_001, (i) => `bb.${i}:`)],
  ["2000000 instructions", () => `bb.0:\n${"  G_FENCE\n".repeat(2_000_001)}`],
  ["5000", () => nest(DIALECTS.regbank, 5001)],
])("more than the limit of %s is refused", { timeout: 60_000 }, (limit, make) => {
  const { status, stderr } = capped("-", make());
  expect(stderr).toContain(`limit of ${limit}`);
  expect(status).toBe(1);
});

test("a file over the limit is refused unread", () =>
  inScratchFolder((folder) => {
    const path = join(folder, "huge.mir");
    writeFileSync(path, "");
    truncateSync(path, 2 ** 32);
    expect(capped(path).stderr).toContain("limit of 512 MB");
  }));
