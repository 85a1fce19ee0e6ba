// RegBankSelect's steps, what-ifs and questions, and target files.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { loadEngine, passlens } from "../support/engine.js";

const file = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const DECAY = file("tests/cases/regbank/phi_bits_seed.mir");
const example = (name) => [
  file(`examples/targets/${name}.mir`),
  JSON.parse(file(`examples/targets/${name}.json`)),
];
const engine = await loadEngine();

async function finished(text, { target, ...more } = {}) {
  const options = {
    pass: "regbank",
    record: true,
    target: target && JSON.stringify(target),
    ...more,
  };
  const run = await engine.withTables(() => {
    const started = engine.open(text).start(options);
    started.finish();
    return started;
  });
  const ask = (name, takes) => run.ask({ ask: name, ...takes });
  const steps = Array.from({ length: ask("run").steps }, (_, i) => ask("step", { at: i + 1 }));
  run.seek(steps.length);
  const about = (register) => steps.findLast((step) => step.register === register);
  return { ask, steps, about, result: ask("result").text };
}

const body = (...lines) => `bb.0:\n${lines.map((line) => `  ${line}\n`).join("")}`;

test("a rule says what it looked at, and a repair where it goes", async () => {
  const { about, steps, ask } = await finished(DECAY);
  expect(about("%8").sentence).toMatch(/^G_PHI puts %8 on GPR, because its first input, %0 /);
  const { details, step, instruction } = about("%10");
  expect(details.alternatives[0].operands[1]).toMatchObject({
    register: "%8",
    repair: "insert",
    from: "gpr",
    to: "fpr",
    cost: 4,
    points: [{ site: { instruction, side: "before" }, split: false }],
  });
  expect(steps.filter((each) => each.notable)).toHaveLength(3);
  const marks = (at) => ask("regbank_marks", { at, blocks: [about("%10").block] });
  expect(marks(step - 1)).toMatchObject({ repairs: [{ applied: false, step }], crossings: [] });
  expect(marks(step).crossings.map(({ kind }) => kind)).toEqual(["phi", "copy"]);
  expect(ask("regbank_decided", { register: "%8" }).step).toBe(about("%8").step);
});

test("a crossing leads back through the decisions behind it", async () => {
  const { ask, about } = await finished(DECAY);
  const { crossings, avoidable } = ask("regbank_crossings");
  expect(avoidable).toBe(crossings.length);
  const { links } = ask("regbank_why", { instruction: crossings[0].instruction, operand: 1 });
  expect(crossings[0]).toMatchObject({ kind: "copy", register: "%8" });
  expect(links.map(({ step }) => step)).toEqual(
    ["%10", "%8", "%0"].map((name) => about(name).step),
  );
  expect(links[2].sentence).toMatch(/comes in \$w0/);
  const best = (await finished(DECAY, { mode: "optimal" })).ask("regbank_crossings");
  expect(best).toMatchObject({ count: 2, avoidable: 0, proven: true });
});

test("the modes are compared, and functions ranked by what is avoidable", async () => {
  const { modes, differences } = (await finished(DECAY)).ask("regbank_compare");
  expect(modes.map(({ cost, splits }) => [cost, splits])).toEqual([
    ["184", 0],
    ["184", 0],
    ["4", 1],
  ]);
  expect(differences[0]).toMatchObject({ register: "%8", banks: { fast: "gpr", optimal: "fpr" } });
  expect(passlens(["report", "-"], DECAY).stdout).toMatch(
    /avoidable crossings of 4; cost 184 a call, at best 4/,
  );
});

test("what-ifs change the result and disown LLVM", async () => {
  const pinned = await finished(DECAY, { pin: ["%8=fpr"] });
  expect(pinned.about("%8").sentence).toMatch(/on FPR, because you pinned it/);
  expect(pinned.ask("run").origin).toBe("passlens");
  expect((await finished(DECAY, { pin: ["%13=fpr"] })).result).toMatch(/%13:fpr\(s64\) = COPY/);
  const [add, target] = example("two-banks");
  const dear = await finished(add, { target, mode: "greedy", "copy-cost": ["a:b=2"] });
  expect(dear.result).toMatch(/%2:a\(s32\) = G_ADD/);
  const cost = async (probability) =>
    (await finished(DECAY, { probability })).ask("regbank_compare").modes[0].cost;
  expect(await cost(["bb.4:bb.4=0.5"])).not.toBe(await cost([]));
  await expect(finished(DECAY, { pin: ["%8=xmm"] })).rejects.toThrow(/`xmm`, which is no bank/);
  await expect(finished(DECAY, { pin: ["%99=fpr"] })).rejects.toThrow(/no generic register/);
});

test("without the IR, only the steps that would read it are assumed", async () => {
  const text = body(
    "%0:_(p0) = COPY $x0",
    "%1:_(s32) = G_LOAD %0(p0) :: (load (s32) from %ir.p)",
    "%2:_(s32) = G_LOAD %0(p0) :: (load (s32) from %ir.q)",
    "%3:_(s32) = G_FNEG %2",
    "%4:_(s64) = G_FPTOSI %3(s32)",
    "$d0 = COPY %4(s64)",
    "%5:_(s32) = G_FNEW %1",
  );
  const { steps } = await finished(text);
  const assumed = steps.filter((step) => step.assumed);
  expect(assumed.map(({ register }) => register)).toEqual(["%1", "%4", "%5"]);
  const assume = assumed.map(({ details }) => details.assumption.choices[1].setting);
  const told = await finished(text, { assume });
  expect(told.steps.some((step) => step.assumed)).toBe(false);
  expect(told.result).toMatch(/%1:fpr.*%4:fpr.*%5:fpr/s);
});

test("a failed function passes through, and optnone forces Fast", async () => {
  const failed = DECAY.replace("legalized:", "failedISel: true\nlegalized:");
  expect(passlens(["regbank", "-"], failed).stdout.replace("regBankSelected: true\n", "")).toBe(
    failed,
  );
  const or = file("tests/cases/regbank/greedy_wins_or.mir");
  const output = (text, mode) => passlens(["regbank", "--mode", mode, "-"], text).stdout;
  const optnone = or.replace("i64 %n) {", "i64 %n) noinline optnone {");
  expect(output(or, "greedy")).not.toBe(output(or, "fast"));
  expect(output(optnone, "greedy")).toBe(output(optnone, "fast"));
});

test("Greedy shows its alternatives before one wins", async () => {
  const [text, target] = example("two-banks");
  const { steps, ask } = await finished(text, { target, mode: "greedy" });
  const weigh = steps.find(({ kind }) => kind === "weigh");
  expect(weigh.details.alternatives).toMatchObject([
    { sum: "5", total: "5", chosen: false },
    { sum: "1 + 1 + 1", total: "3", chosen: true },
  ]);
  expect(ask("result", { at: weigh.step }).text).toMatch(/%2:_/);
});

test("a breakdown is unmerged, repeated and merged, or given to a replacement", async () => {
  const [text, target] = example("vector-add");
  const { result, about } = await finished(text, { target, mode: "greedy" });
  expect(result.match(/G_\w+/g).join()).toBe(
    "G_ADD,G_UNMERGE_VALUES,G_UNMERGE_VALUES,G_ADD,G_ADD,G_BUILD_VECTOR",
  );
  expect(about("%4").details.alternatives[1].outcome).toBe("cut-off");
  target.mappings[1].replacement = "ADD_PAIR";
  expect((await finished(text, { target, mode: "greedy" })).result).toMatch(
    /%6:gpr\(s8\), %7:gpr\(s8\) = ADD_PAIR %8\(s8\), %9/,
  );
});

test("a terminator's result splits its edge, with phis, branches and probabilities", async () => {
  const [text, target] = example("dsp");
  const { result } = await finished(text, { target });
  expect(result).toContain("successors: %bb.3(0x70000000), %bb.2(0x10000000)");
  expect(result).toContain("G_PHI %1(s32), %bb.0, %7(s32), %bb.3");
  expect(result).toMatch(/LOOP %8\(s32\), %bb.3\s+G_BR %bb.2\s+bb.3:.*%7:data\(s32\) = COPY %6/s);
  const greedy = await finished(text, { target, mode: "greedy" });
  expect(greedy.about("%6").details.alternatives[0].sum).toBe("1 + 3 × 0.875 + 2");
  const dear = await finished(text, { target, mode: "greedy", "copy-cost": ["count:data=60000"] });
  expect(dear.about("%6").details.alternatives[0].outcome).toBe("saturated");
});

test("a physical result of a terminator is repaired on every edge", async () => {
  const [text, target] = example("dsp");
  const physical = text.replace("%6:_(s32) = LOOP", "$r1 = LOOP").replace("%6(s32)", "%3(s32)");
  const { steps, result } = await finished(physical, { target });
  const { points } = steps.find(({ notable }) => notable).details.alternatives[0].operands[0];
  expect(points.map(({ site }) => site)).toEqual([
    { from: 1, to: 1 },
    { block: 2, side: "start" },
  ]);
  expect(result.match(/\$r1 = COPY/g)).toHaveLength(2);
});

test("a phi's input from a terminator avoids the split", async () => {
  const [text, target] = example("dsp");
  const exit = text.replace(
    "$r0 = COPY %5(s32)",
    "%7:data(s32) = G_PHI %6(s32), %bb.1\n    $r0 = COPY %7(s32)",
  );
  expect((await finished(exit, { target })).about("%7").sentence).toMatch(
    /%6 gets no COPY: .* need not be split/,
  );
});

test.each([
  ["an indirect branch", ({ opcodes }) => opcodes.LOOP.traits.push("indirect"), /cannot be split/],
  [
    "a missing copy",
    ({ copy_costs }) => Object.assign(copy_costs[0], { cost: "impossible" }),
    /cannot copy from DATA to COUNT/,
  ],
  [
    "a small bank",
    ({ banks }) => Object.assign(banks[1], { size: 16, types: [] }),
    /%6 needs 32 bits, and COUNT holds 16/,
  ],
])("%s fails as a step", async (_, change, reason) => {
  const [text, target] = example("dsp");
  change(target);
  const { steps, result, ask } = await finished(text, { target });
  expect(steps.at(-1)).toMatchObject({ kind: "fail", sentence: expect.stringMatching(reason) });
  expect(result).toContain("failedISel: true");
  expect(ask("run").warnings).toHaveLength(1);
});

test("a debug instruction with a result gives optimal mode no choice", async () => {
  const text = body("%0:_(s32) = DBG_VALUE 1", "%1:_(s32) = G_FNEG %0");
  expect((await finished(text, { mode: "optimal" })).result).toMatch(/%2:fpr\(s32\) = COPY %0/);
});

test("three banks are no cut", async () => {
  const [text, target] = example("dsp");
  target.banks.push({ name: "third", size: 32 });
  const { steps } = await finished(text, { target, mode: "optimal" });
  expect(steps[0]).toMatchObject({ kind: "solve", details: { proven: false, cost: "28" } });
  expect(steps[0].sentence).toContain("not proven optimal");
});

test.each([
  ['"version": 1', '"version": 2', "target.version is newer than 1"],
  ['"size": 16', '"size": 0', "target.banks[0].size must be a whole number"],
  ['"breakdown_cost"', '"breakdown"', "target.breakdown is no key here"],
  ['["vpr"]', '["xmm"]', "target.mappings[0].operands[0] is `xmm`, which is not in `banks`"],
  ['"start": 8', '"start": 4', "target.mappings[1].operands[0] has two parts at bit 4"],
  ['"start": 8', '"start": 9', "has no part at bit 8"],
  ['"name": "gpr"', '"name": "g r"', "target.banks[0].name must be a letter"],
  ['"version": 1,', '"version": 1', "target is not valid JSON at line 4, column 3"],
])("a target with %s changed to %s is refused", (from, to, message) => {
  const target = file("examples/targets/vector-add.json").replace(from, to);
  expect(() => engine.open(example("vector-add")[0]).start({ pass: "regbank", target })).toThrow(
    message,
  );
});

test("the schema has the keys that the engine takes", () => {
  const schema = JSON.parse(file("docs/target.schema.json"));
  const { banks, copy_costs, opcodes, mappings } = schema.properties;
  const places = [
    [schema, (target) => target],
    [banks.items, (target) => target.banks[0]],
    [copy_costs.items, (target) => target.copy_costs[0]],
    [opcodes.additionalProperties, (target) => target.opcodes.RET],
    [mappings.items, (target) => target.mappings[0]],
    [schema.$defs.part, (target) => target.mappings[1].operands[0][0]],
  ];
  for (const [{ properties }, find] of places) {
    const [text, target] = example("vector-add");
    find(target).stray = 1;
    expect(() =>
      engine.open(text).start({ pass: "regbank", target: JSON.stringify(target) }),
    ).toThrow(`the keys are: ${Object.keys(properties).join(" ")}`);
  }
});
