// HexagonGenInsert beyond its usual options: every register's cell, other cutoffs and caps, and
// opcodes that compilers seldom emit.
import { expect, test } from "vitest";
import { buildLlvmTool } from "../../scripts/llvm-tool.js";
import { corpus, seeds } from "../support/corpus.js";
import { llcOnMir } from "../support/llvm.js";
import { execute, output, PASSLENS, remembered } from "../support/programs.js";
import { randomHexagon, scalarOpcodes } from "../support/random-hexagon.js";
import { tally, tallySameCode } from "./tally.js";

const CELLS = buildLlvmTool("tools/cells/cells.cpp", ["hexagoncodegen", "mirparser"]);
const opcodes = scalarOpcodes(await output(CELLS, ["opcodes"]));
const random = seeds(4).map((seed) => ({
  name: `random-${seed}`,
  mir: randomHexagon(seed, 250, opcodes),
}));
const compiled = await corpus("insert");

const times = (count, bit) => Array.from({ length: count }, (_, i) => bit(i));

/** From `[0-7]:v3[0-7] [8-31]:0` to one word a bit. */
function theirBits(cell) {
  const runs = cell.matchAll(/\[(\d+)(?:-(\d+))?\]:(?:v(\d+)\[(\d+)(-\d+)?\]|(.))/g);
  return [...runs].flatMap(([, low, high = low, origin, from, rising, constant]) =>
    times(high - low + 1, (i) => constant ?? `%${origin}[${Number(from) + (rising ? i : 0)}]`),
  );
}

function ourBits({ runs }) {
  return runs.flatMap(({ low, high, digits, origin, from, repeated }) =>
    times(high - low + 1, (i) =>
      origin ? `${origin}[${from + (repeated ? 0 : i)}]` : (digits?.at(-1 - i) ?? "T"),
    ),
  );
}

async function theirCells(mir) {
  const printed = await remembered(["cells", mir], async () => {
    const { failed, stderr } = await execute(CELLS, [], mir);
    if (failed) throw new Error(stderr.slice(0, 600));
    return stderr;
  });
  const cells = new Map();
  let name;
  for (const line of printed.split("\n")) {
    const [register, cell] = line.split(" -> ");
    if (line.startsWith("# ")) name = line.slice(2);
    else if (cell) cells.set(`${name} ${register}`, theirBits(cell).join(" "));
  }
  return cells;
}

async function ourCells(mir) {
  const trace = await output(PASSLENS, ["insert", "--trace", "--max-ifmap=0", "-"], mir);
  const steps = trace
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  const tracked = steps.filter(({ kind }) => kind === "track");
  return new Map(
    tracked.map((step) => [
      `${step.function} ${step.register}`,
      ourBits(step.details.strips.at(-1)).join(" "),
    ]),
  );
}

test("every register has LLVM's cell", () =>
  tally("insert cells", "registers", [...compiled, ...random], async ({ mir }) => {
    // With no room for candidates, the pass only removes dead code.
    const living = await llcOnMir("insert", mir, "-run-pass=hexinsert", "-insert-max-ifmap=0");
    const [theirs, ours] = await Promise.all([theirCells(living), ourCells(living)]);
    return [...new Set([...theirs.keys(), ...ours.keys()])].map((key) =>
      theirs.get(key) === ours.get(key)
        ? undefined
        : `${key}: LLVM has ${theirs.get(key)}, Passlens ${ours.get(key)}`,
    );
  }));

test.each([[[]], [["--has0"]], [["--const"]]])("random opcodes with %j", (options) =>
  tallySameCode("insert", options, random),
);

test.each([
  "--dist-cutoff=4",
  "--dist-cutoff=200 --has0 --const",
  "--vreg-cutoff=25 --all0",
  "--max-ifmap=3",
  "--max-orl=6",
  "--max-orl=24 --max-ifmap=12 --has0",
])("%s makes the code that llc makes", (options) =>
  tallySameCode("insert", options.split(" "), [...compiled, random[0]]),
);

test("the checker objects to no insert in compiled code", async () => {
  const oddities = /physxor|ps_fi/;
  for (const { name, mir } of compiled) {
    const { stderr } = await execute(PASSLENS, ["insert", "--has0", "--const", "-"], mir);
    expect(stderr.includes("LLVM changes the result"), `${name}: ${stderr}`).toBe(
      oddities.test(name),
    );
  }
});
