// AArch64's rules on crowded generated MIR, and what the real llc makes of optimal mode's output.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { caseFiles, USUAL_OPTIONS } from "../support/cases.js";
import { corpus, csmithSource, needFiles, seeds } from "../support/corpus.js";
import { compileToMir, llcOnMir, llvmFrequencies, passFlags } from "../support/llvm.js";
import { bodies } from "../support/mir.js";
import { execute, inScratchFolder, output, PASSLENS } from "../support/programs.js";
import { punningProgram, randomBankModule } from "../support/random-banks.js";
import { tally, tallySameCode } from "./tally.js";

const crowded = () => seeds(3).map((seed) => randomBankModule(seed, 200));
const optimal = (mir) => output(PASSLENS, ["regbank", "--mode=optimal", "-"], mir);
const fast = (mir) => llcOnMir("regbank", mir, ...passFlags("regbank", []));

for (const options of USUAL_OPTIONS.regbank) {
  test(`regbank ${options} follows each of AArch64's rules`, () =>
    tallySameCode("regbank", options, crowded()));
}

/** What the moves between banks cost per call, from llc's printout and llc's frequencies. */
function crossingCost(lines, frequencies) {
  const banks = new Map(
    [...lines.join("\n").matchAll(/(%\w+):([a-z]\w*)/g)].map((match) => match.slice(1)),
  );
  const onFpr = (register) => /^(\$[bhsdqz]\d|fpr|zpr|dd|qq)/.test(banks.get(register) ?? register);
  const price = (from, to) => (onFpr(from) === onFpr(to) ? 0 : onFpr(to) ? 4 : 5);
  const blocks = lines.join("\n").split(/^bb\./m).slice(1);
  const share = (from, to) =>
    Number(blocks[from].match(new RegExp(`%bb\\.${to}\\((0x\\w+)\\)`))?.[1] ?? 0) / 2 ** 31;
  let total = 0;
  for (const [number, block] of blocks.entries()) {
    for (const [, to, opcode, rest] of block.matchAll(
      /^([%$]\w+)[^=\n]* = (?:[a-z-]+ )*(COPY|G_BITCAST|G_PHI) (.*)/gm,
    )) {
      if (opcode !== "G_PHI") total += frequencies[number] * price(rest.match(/[%$]\w+/)[0], to);
      for (const [, from, source] of rest.matchAll(/(%\w+)(?:\([^)]*\))?, %bb\.(\d+)/g)) {
        total += frequencies[source] * share(source, number) * price(from, to);
      }
    }
  }
  return total / frequencies[0];
}

async function costs(mir) {
  const frequencies = await llvmFrequencies(mir);
  return new Map(
    [...bodies(mir)].map(([name, lines]) => [name, crossingCost(lines, frequencies.get(name))]),
  );
}

const selected = async (mir) =>
  bodies(
    await llcOnMir(
      "regbank",
      mir,
      "-run-pass=instruction-select",
      "-global-isel-abort=2",
      "-verify-machineinstrs",
    ),
  );

test("llc selects optimal mode's output, which costs no more than Fast's", async () => {
  await tally(
    "regbank --mode=optimal",
    "functions selectable and no worse",
    await corpus("regbank"),
    async ({ mir }) => {
      const theirs = await fast(mir);
      const ours = await llcOnMir("regbank", await optimal(mir), "-run-pass=none");
      const [before, after, selectable, stillSelectable] = await Promise.all([
        costs(theirs),
        costs(ours),
        selected(theirs),
        selected(ours),
      ]);
      return [...before].map(([name, cost]) => {
        if (selectable.has(name) && !stillSelectable.has(name)) return `${name} cannot be selected`;
        // Splitting an edge shifts the rounding of llc's frequencies a little.
        if (!(after.get(name) <= cost * 1.001))
          return `${name} costs ${after.get(name)}, in Fast mode ${cost}`;
        return undefined;
      });
    },
  );
});

const assembly = (mir, ...flags) =>
  llcOnMir(
    "regbank",
    mir,
    "-global-isel",
    "-no-stack-coloring",
    "-start-after=regbankselect",
    ...flags,
  );

/** llc comments on each block that is in a loop. */
function movesInLoops(text) {
  const blocks = text
    .split(/^(?=\.LBB|\/\/ %bb\.|\.Lfunc_end)/m)
    .filter((block) => /Loop Header|in Loop/.test(block));
  return blocks.join("").match(/fmov\s+([wx]\d+, [sd]\d|[sd]\d+, [wx]\d)/g)?.length ?? 0;
}

test("the loops of our cases lose their moves between banks", async () => {
  const cases = caseFiles("regbank", "mir").filter(({ name }) =>
    /^(greedy|phi|load_global|select)_/.test(name),
  );
  for (const { name, code } of cases) {
    expect(movesInLoops(await assembly(await fast(code))), name).toBeGreaterThan(0);
    expect(movesInLoops(await assembly(await optimal(code))), name).toBe(0);
  }
  expect(cases.length).toBeGreaterThanOrEqual(6);
});

/** What the program prints, or undefined if it does not end soon, as some of csmith's do not. */
const runUnderQemu = (code, timeout) =>
  inScratchFolder(async (folder) => {
    const program = join(folder, "program");
    await writeFile(`${program}.s`, code);
    await output("aarch64-linux-gnu-gcc", ["-static", `${program}.s`, "-lm", "-o", program]);
    const { failed, stdout } = await execute("qemu-aarch64", [program], "", { timeout });
    return failed ? undefined : stdout;
  });

test("programs compiled from optimal mode's output give the same results", async () => {
  needFiles({
    "/usr/bin/qemu-aarch64": "qemu-user",
    "/usr/bin/aarch64-linux-gnu-gcc": "gcc-aarch64-linux-gnu",
  });
  const programs = await Promise.all([
    ...seeds(16).map((seed) => csmithSource(seed, "--float")),
    ...seeds(4).map(punningProgram),
  ]);
  await tally(
    "regbank --mode=optimal",
    "changed programs give the same result",
    programs,
    async (source) => {
      const mir = await compileToMir("regbank", source);
      const ours = await optimal(mir);
      if (
        /^failedISel: +true/m.test(mir) ||
        ours === (await output(PASSLENS, ["regbank", "-"], mir))
      )
        return [];
      const expected = await runUnderQemu(await assembly(await fast(mir)), 5000);
      if (!expected) return [];
      const actual = await runUnderQemu(await assembly(ours), 60_000);
      return [
        actual === expected ? undefined : `prints ${actual}, where LLVM's prints ${expected}`,
      ];
    },
  );
});
