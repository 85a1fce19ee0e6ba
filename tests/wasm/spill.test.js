// `passlens spill`: both ways in, the what-ifs, and the same steps natively and in wasm.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { loadEngine, passlens } from "../support/engine.js";
import { jsonLines } from "../support/spill-programs.js";

const engine = await loadEngine();
const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const RECORDING = read("tests/cases/spill/version-1.jsonl");
const RULES = read("tests/cases/spill/liveness.mir");
const LOOP = read("examples/spill/calling-loop/input.mir");

function spill(text, ...options) {
  const { status, stdout, stderr } = passlens(["spill", ...options, "-"], text);
  expect(status, stderr).toBe(0);
  return jsonLines(stdout);
}

function changed(change) {
  const recording = JSON.parse(RECORDING);
  change(recording);
  return JSON.stringify(recording);
}

/** The recording as it would be with only what the format requires. */
const BARE = changed((recording) => {
  recording.mir = recording.ranges = undefined;
  for (const block of recording.blocks) block.probabilities = undefined;
  recording.problems = recording.problems
    .filter(({ answer }) => answer)
    .map(({ vreg, physreg, calls }) => ({ vreg, physreg, calls }));
});

const places = ({ spill_code }) => spill_code.map(({ kind, block }) => `${kind} bb.${block}`);

describe("a recording of format 1", () => {
  const answers = JSON.parse(RECORDING).problems.map(({ answer }) => answer);

  test("gives LLVM's answers, with or without its optional parts", () => {
    expect(spill(RECORDING)).toMatchObject(answers.map((each) => each ?? { ending: "abandoned" }));
    expect(spill(BARE)).toMatchObject(answers.filter(Boolean));
  });

  test("has its calls made anew by the driver, which notices other interference", () => {
    expect(spill(RECORDING, "--drive").map((each) => each.same_calls)).toEqual(
      answers.map(() => true),
    );
    const freed = changed(({ problems }) => problems[0].interference.splice(0));
    expect(spill(freed, "--drive")[0].same_calls).toBe(false);
  });

  test("takes a new probability even where the others have to be inferred", () => {
    const options = ["--register=%17", "--probability=bb.6:bb.3=0.5"];
    const costs = (text) =>
      spill(text, ...options).find(({ candidate }) => candidate === "$xmm1").cost;
    expect([costs(RECORDING), costs(BARE)]).toEqual(["1.56", "1.56"]);
    expect(passlens(["spill", ...options, "-"], BARE).stderr).toContain("inferred");
  });

  test.each([
    [(r) => Object.assign(r, { version: 2 }), "format version 2"],
    [(r) => r.blocks[0].successors.push(99), "no such block"],
    [(r) => r.blocks.push(r.blocks[0]), "an earlier block"],
    [(r) => Object.assign(r.problems[0], { range: 99 }), "problems[0].range"],
    [(r) => Object.assign(r.problems[0].calls[0], { call: "x" }), "calls[0].call must be one of"],
    [(r) => r.ranges[0].through.reverse(), "out of layout order"],
    [(r) => r.ranges[0].used[0].segments.pop(), "must not be empty"],
  ])("is refused when damaged: %#", (change, message) => {
    const { status, stderr } = passlens(["spill", "-"], changed(change));
    expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
  });
});

test("the gap to the optimum is the difference of two itemised costs", () => {
  const [line] = spill(read("examples/spill/missed-optimum/input.jsonl"), "--compare");
  const total = ({ spill_code }) => spill_code.reduce((sum, { cost }) => sum + Number(cost), 0);
  expect([line.cost, line.optimum.cost, line.gap]).toEqual(["32", "2", "30"]);
  expect([total(line), total(line.optimum)]).toEqual([32, 2]);
});

describe("plain MIR", () => {
  const wishes = (register, ...options) =>
    spill(RULES, `--register=${register}`, "--trace", ...options)
      .flatMap(({ details }) => details.terms ?? [])
      .map(({ block, border, kind }) => `${block} ${border ?? "through"} ${kind}`);

  test("lists first the registers that live across a call, and none that stays in a block", () => {
    expect(spill(RULES).map(({ register }) => register)).toEqual(["%0", "%1", "%3", "%4", "%2"]);
  });

  test("charges a call between two uses as static cost", () => {
    const [{ spill_code }] = spill(RULES, "--register=%0");
    expect(spill_code).toMatchObject([
      { kind: "spill", instruction: 9, after: false, static: true },
      { kind: "reload", instruction: 9, after: true, static: true },
    ]);
  });

  test("follows the driver's rules at each border", () => {
    expect(wishes("%1")).toEqual(["2 entry PrefReg", "1 entry PrefSpill", "1 exit PrefSpill"]);
    expect(wishes("%2")).toEqual([
      "0 exit PrefReg",
      "1 entry PrefReg",
      "1 exit PrefReg",
      "2 entry PrefReg",
    ]);
    expect(wishes("%3")).toEqual(["0 exit PrefReg", "1 entry PrefSpill"]);
    expect(wishes("%4")).toContain("1 exit MustSpill");
  });

  test("says so when it cannot tell a return from a fall-through", () => {
    const warnings = (text) => passlens(["spill", "-"], text).stderr;
    expect(warnings(RULES)).toBe("");
    expect(warnings(RULES.replace("exposesReturnsTwice: false", ""))).toContain(
      "assumed to fall through",
    );
  });

  test("takes other interference", () => {
    expect(wishes("%3", "--interference=bb.1:3=free")).toEqual([
      "0 exit PrefReg",
      "1 entry PrefReg",
    ]);
    expect(wishes("%3", "--interference=bb.1:entry=busy")).toContain("1 entry MustSpill");
    expect(wishes("%3", "--interference=bb.0:7=busy")).toContain("0 exit MustSpill");
    expect(wishes("%3", "--interference=bb.0:5=busy")).toContain("0 exit PrefSpill");
  });

  test("moves the spill code for a probability or a constraint", () => {
    const codeWith = (...options) => places(spill(LOOP, "--register=%0", ...options)[0]);
    expect(codeWith()).toEqual(["spill bb.0", "reload bb.3"]);
    expect(codeWith("--probability=bb.0:bb.1=0.01")).toEqual(["spill bb.2", "reload bb.2"]);
    expect(codeWith("--constraint=bb.2:entry=DontCare", "--constraint=bb.2:exit=PrefBoth")).toEqual(
      [],
    );
  });

  test.each([
    "--interference=bb.1:8=busy",
    "--constraint=bb.1=PrefReg",
    "--register=%5",
    "--problem=5",
  ])("refuses %s", (option) => expect(passlens(["spill", option, "-"], RULES).status).toBe(2));
});

describe.each(["worklist", "sweep", "optimal"])("the %s solver", (solver) => {
  test.each([RECORDING, BARE, RULES].map((text) => ({ text })))(
    "steps alike everywhere: %#",
    async ({ text }) => {
      const input = engine.open(text);
      const trace = await engine.withTables(() =>
        input.output({ pass: "spill", solver, trace: true }),
      );
      expect(trace).toBe(passlens(["spill", `--solver=${solver}`, "--trace", "-"], text).stdout);

      const run = input.start({ pass: "spill", solver, record: true });
      const view = () => [
        run.ask({ ask: "step" }),
        run.ask({ ask: "spill_marks", blocks: [0, 1, 2, 3] }),
      ];
      const seen = [];
      while (run.step()) seen.push(view());
      expect(seen.length).toBeGreaterThan(3);
      for (let step = seen.length - 1; step > 0; step--) {
        run.seek(step);
        expect(view()).toEqual(seen[step - 1]);
      }
      input.close();
    },
  );
});
