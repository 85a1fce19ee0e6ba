// What the page asks about insert generation, and the command's warnings and timing.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { loadEngine, passlens } from "../support/engine.js";

const engine = await loadEngine();
const example = (name) => readFileSync(`examples/insert/${name}/input.mir`, "utf8");
const oddity = (name) => readFileSync(`tests/cases/insert/${name}.mir`, "utf8");

function record(text, options = {}) {
  return engine.withTables(() => {
    const run = engine.open(text).start({ pass: "insert", record: true, ...options });
    run.finish();
    return run;
  });
}

const UNUSED = oddity("hi_half").replace("    $r0 =", "    %7:intregs = A2_addi %0, 1\n    $r0 =");
const OPTNONE = example("set-field").replace("attributes #0 = {", "$& optnone");

test.each([
  ["an insert", example("set-field"), {}, "%5", "generate", "became %6 = insert(%2, %1, 9, 3)"],
  ["its result", example("set-field"), {}, "%6", "generate", "%5 got an insert"],
  ["a copy", example("set-field"), {}, "%0", "pass_over", "mere copy"],
  ["a load", example("set-field"), {}, "%2", "pass_over", "bits of its own"],
  ["no source", example("set-field"), {}, "%3", "pass_over", "as a source must"],
  ["no field", oddity("hi_half"), {}, "%3", "pass_over", "has `%1[39:32]` there"],
  ["a constant", example("constant"), {}, "%2", "pass_over", "only with the const option"],
  ["a small one", example("constant"), { const: true }, "%1", "pass_over", "small enough"],
  ["dead code", UNUSED, {}, "%7", "remove", "removed as dead code"],
  ["a dead block", oddity("dead_block"), {}, "%3", "unreached", "never reached bb.1"],
  ["optnone", OPTNONE, {}, "%5", "skip", "optnone"],
  ["a full map", example("silent-cap"), { "max-ifmap": 1 }, "%6", "full", "at the cap of 1"],
  ["a full list", example("set-field"), { "max-orl": 1 }, "%5", "pass_over", "had dropped some"],
  ["pruning", example("shared-use"), {}, "%5", "prune_no_benefit", "%3 has 1 other use"],
])("why not: %s", async (_, text, options, register, kind, words) => {
  const run = await record(text, options);
  const { sentence, step } = run.ask({ ask: "insert_why_not", register, at: 0 });
  expect(sentence).toContain(words);
  expect(run.ask({ ask: "step", at: step }).kind).toBe(kind);
});

test("the funnel and the lists agree with the steps", async () => {
  const run = await record(example("ranking"));
  const { stages } = run.ask({ ask: "insert_funnel" });
  const survivors = Object.fromEntries(stages.map((stage) => [stage.phase, stage.survivors]));
  expect(survivors).toMatchObject({
    collection: 5,
    empty: 3,
    covered: 2,
    ranking: 1,
    generation: 1,
  });
  for (const { phase, killed, first_step } of stages.filter((stage) => stage.killed)) {
    const { candidates } = run.ask({ ask: "insert_candidates", phase });
    expect(candidates).toHaveLength(killed);
    expect(candidates[0].settled_at).toBe(first_step);
    for (const { settled_at, found_at, form, cause } of candidates) {
      expect(run.ask({ ask: "step", at: settled_at }).sentence).toContain(
        `${form} is pruned: ${cause}`,
      );
      expect(run.ask({ ask: "step", at: found_at }).details.candidate.form).toBe(form);
    }
  }
});

test("seeking back undoes cells and inserts", async () => {
  const run = await record(example("set-field"));
  const labels = (at) =>
    run.ask({ ask: "insert_bits", register: "%5", at }).strips[0].runs.map(({ label }) => label);
  expect(labels(undefined)).toEqual(["%2[2:0]", "%1[8:0]", "%2[31:12]"]);
  expect(labels(0)).toEqual(["⊤×32"]);
  expect(run.ask({ ask: "result", at: 0 }).text).toBe(example("set-field"));
  expect(run.ask({ ask: "insert_diff", at: 0 }).lines).toEqual([]);
  expect(
    run
      .ask({ ask: "insert_diff" })
      .lines.map(({ sign }) => sign)
      .join(""),
  ).toBe(" -+-+ ");
});

test("a dump marks only its arguments as assumed, until they are set", async () => {
  const body = example("frees-nothing")
    .split(/^body:.*\n/m)[1]
    .replace("...\n", "");
  const dump = `# Machine code for function pack: IsSSA\n${body}# End machine code for function pack.\n`;
  expect((await record(dump)).ask({ ask: "notable" }).assumed).toEqual([2, 3, 4]);
  const told = await record(dump, { argument: ["%0=zext8", "%1=zext8", "%2=zext8"] });
  expect(told.ask({ ask: "notable" }).assumed).toEqual([]);
  expect(told.ask({ ask: "insert_funnel" }).stages[0].survivors).toBe(2);
});

test("a chain of 100,000 blocks fits the stack", async () => {
  const block = (n) => `  bb.${n}:\n    %${n + 1}:intregs = A2_tfr %${n}\n`;
  const text = `---\nname: chain\nbody: |\n  bb.0:\n    %0:intregs = COPY $r0\n    %1:intregs = COPY $r1
${Array.from({ length: 100_000 }, (_, n) => block(n + 1)).join("")}
    %200000:intregs = S4_andi_asl_ri 4080, %100001, 4
    %200001:intregs = S4_or_andix %200000, %0, -4081
    PS_jmpret $r31, implicit-def $pc, implicit %200001\n`;
  const options = { pass: "insert", "dist-cutoff": 1_000_000 };
  expect(await engine.withTables(() => engine.open(text).output(options))).toContain(
    "S2_insert %0",
  );
});

test.each(["physxor", "ps_fi"])("%s is shown as LLVM does it, with a warning", (name) => {
  const { status, stdout, stderr } = passlens(["insert", "-"], oddity(name));
  expect([status, stdout.includes("S2_insert")]).toEqual([0, true]);
  expect(stderr).toMatch(/:\d+:5: warning: LLVM changes the result here: %\d is 0x\w{8} before/);
});

test("timing goes to standard error and leaves the trace as it was", () => {
  const trace = (...flags) => passlens(["insert", "--trace", ...flags, "-"], example("set-field"));
  const timed = trace("--timing-detail");
  expect(timed.stdout).toBe(trace().stdout);
  expect(timed.stderr).toMatch(/ms +collection\n.*ms +total\n/s);
  expect(trace("--timing").stderr).toMatch(/^ *[\d.]+ ms +total\n$/);
});
