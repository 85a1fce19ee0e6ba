// Whatever people paste gives the same answer, or an error at their own line and column.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { root } from "../../scripts/shell.js";
import { loadEngine } from "../support/engine.js";

const engine = await loadEngine();
const folder = join(root, "tests/forms");
const names = readdirSync(folder).filter((name) => /^\d/.test(name));
const form = (number) => readFileSync(join(folder, names[number - 1]), "utf8");

function using(text, work) {
  return engine.withTables(() => {
    const input = engine.open(text);
    try {
      return work(input);
    } finally {
      input.close();
    }
  });
}

const run = (text, pass = "regbank", more = {}) =>
  using(text, (input) => input.output({ pass, ...more }));
const ask = (text, question) => using(text, (input) => input.ask(question));
const failure = (text, pass) =>
  run(text, pass).then(
    () => undefined,
    (error) => error.failure,
  );

/** LLVM 14 legalizes with more G_TRUNCs, and puts its constants elsewhere. */
function banks(mir) {
  const found = mir
    .replace("G_GEP", "G_PTR_ADD")
    .matchAll(/^ *%(\w+)(?::(\w+))?\([^)]*\) = (?:[a-z]+ )*(\w+)/gm);
  const listed = (id) => mir.match(new RegExp(`id: ${id}, class: (\\w+)`))[1];
  return [...found]
    .map(([, id, bank, opcode]) => `${bank ?? listed(id)} ${opcode}`)
    .filter((each) => !/G_TRUNC|G_CONSTANT/.test(each));
}

const ANSWER = banks(form(21));

test.each(names.slice(0, 19).map((name, i) => [name, i + 1]))("%s", async (_, number) => {
  expect(banks(await run(form(number)))).toEqual(ANSWER);
  expect((await ask(form(number), { ask: "describe" })).pass).toBe("regbank");
});

test("a later release's types are read, with a warning", async () => {
  const { warnings } = await using(form(20), (input) =>
    input.start({ pass: "regbank" }).ask({ ask: "run" }),
  );
  expect(warnings).toMatchObject([{ message: expect.stringContaining("are 22's") }]);
  expect(await run(form(20))).toContain("%8:fpr(f32) = G_FADD");
});

const eachLine = (change) => (text) => text.split("\n").map(change).join("\n");

// Each keeps the line of a position, but for the lines that it adds above.
const PASTES = {
  "a byte-order mark": [(text) => `\ufeff${text}`],
  CRLF: [(text) => text.replaceAll("\n", "\r\n")],
  "CR alone": [(text) => text.replaceAll("\n", "\r")],
  tabs: [eachLine((line) => line.replace(/^( {2})+/, (s) => "\t".repeat(s.length / 2)))],
  "no-break spaces": [(text) => text.replaceAll(" ", "\u00a0")],
  colours: [eachLine((line) => `\x1b[1;32m${line}\x1b[0m`)],
  "mail quoted twice": [eachLine((line) => `> > ${line}`)],
  indentation: [eachLine((line) => `    ${line}`)],
  "trailing blanks": [eachLine((line) => `${line}  `)],
  "a prompt above and below": [(text) => `$ llc -O2 größe.ll -o -\n${text}$ `, 1],
  "a Markdown comment": [
    (text) => `Why?\n\n---\n\n~~~c\nint f();\n~~~\n\`\`\`\n${text}\`\`\`\nThanks, A\n`,
    8,
  ],
};

describe.each([1, 5, 8, 12, 14])("form %i with", (number) => {
  test.each(Object.entries(PASTES))("%s", async (_, [paste, linesAbove = 0]) => {
    expect(banks(await run(paste(form(number))))).toEqual(ANSWER);
    const broken = form(number).replaceAll("G_FADD ", "G_FADD %404, ");
    const pasted = paste(broken);
    const { line, column, message } = await failure(pasted);
    expect(message).toBe("%404 is used but never defined");
    expect(line).toBe((await failure(broken)).line + linesAbove);
    expect(pasted.split(/\r\n|\r|\n/)[line - 1].slice(column - 1)).toMatch(/^%404/);
  });
});

test("the IR is found after a YAML formatter has moved its `|`", async () => {
  const extract = (text) => ask(text, { ask: "extract", pass: "regbank", function: "blend" });
  expect(await extract(form(1).replace("--- |", "---\n|"))).toEqual(await extract(form(1)));
});

test("a body needs no label, and may come with only its key", async () => {
  const lines = "%0:_(s32) = COPY $s0\n%1:_(s32) = G_FADD %0, %0\n";
  for (const text of [lines, `body: |\n  bb.0:\n${lines}`, `Look:\n${lines}\n\nTIA`])
    expect(banks(await run(text))).toEqual(["fpr COPY", "fpr G_FADD"]);
  expect(banks(await run(form(14).replace(/^.*\n/, "")))).toEqual(ANSWER);
});

test("a mistyped line inside a bare body is an error, not its end", async () => {
  expect(await failure(form(14).replace("G_BR %bb.3", "go to 3"))).toMatchObject({ line: 24 });
});

test("a listing's result has no reference to what is not there", async () => {
  expect(await run(form(9))).not.toMatch(/%ir|!\d|DBG_|bb\.\d+\.\w|--- \|/);
});

test("a block of a dump has only the successors that it lists", async () => {
  const dump = `# Machine code for function f: IsSSA, Legalized
bb.0:
  successors: %bb.1(0x40000000), %bb.2(0x40000000)
bb.1:
  BL &abort
bb.2:
  RET_ReallyLR
# End machine code for function f.`;
  const [, aborts, returns] = JSON.parse(await run(dump, "frequencies")).frequencies;
  expect(returns).toBe(aborts);
});

test("a log gives each pass its own dump", async () => {
  const described = await ask(form(10), { ask: "describe" });
  expect(described).toMatchObject({ form: "log", passes: ["regbank", "spill"], has_result: true });
  const beforeGreedy = await ask(form(10), { ask: "extract", pass: "spill", function: "blend" });
  expect(beforeGreedy).toEqual(
    await ask(form(22).replace(", TracksDebugUserValues", ""), {
      ask: "extract",
      pass: "spill",
      function: "blend",
    }),
  );
  expect(await ask(form(24), { ask: "describe" })).toMatchObject({
    target: "hexagon",
    passes: ["insert", "spill"],
  });
  expect((await run(form(24), "insert")).match(/S2_insert/g)).toHaveLength(1);
});

test("a log that ends before the pass gets a warning", async () => {
  const log = form(10).split("# *** IR Dump After AArch64PostLegalizerCombiner")[0];
  const { warnings } = await using(log, (input) =>
    input.start({ pass: "regbank" }).ask({ ask: "run" }),
  );
  expect(warnings).toMatchObject([{ message: expect.stringContaining("After Legalizer") }]);
});

const IR = 'target triple = "x86_64-linux-gnu"\ndefine void @f() {\n  ret void\n}\n';
const ALLOCATED = "bb.0:\n  renamable $w0 = MOVi32imm 1\n  RET_ReallyLR implicit $w0\n";

test.each([
  ["int f(int x) { return x; }", "insert", "C or C++", "--target=hexagon"],
  [IR, "regbank", "LLVM IR", "-mtriple=aarch64-linux-gnu -global-isel"],
  [IR, "spill", "LLVM IR", "-O2 -stop-before=greedy input.ll"],
  ["f:\n\tfmov\ts0, w0\n\tret\n", "regbank", "assembly", "-stop-before=regbankselect"],
  [form(21), "regbank", "already has its banks", "-stop-before=regbankselect"],
  [form(8).replace(", Legalized", ""), "regbank", "not been legalized", "=regbankselect"],
  [form(22), "regbank", "out of SSA form", "=regbankselect"],
  [form(1), "spill", "generic MIR", "-stop-before=greedy"],
  [form(1), "insert", "MIR for AArch64", "-stop-before=hexinsert"],
  [form(22).replace("Dump Before", "Dump After"), "spill", "past register allocation", "=greedy"],
  [ALLOCATED, "spill", "past register allocation", "=greedy"],
  ["%0:_(s32) = COPY $edi\n", "regbank", "MIR for x86", "--target=aarch64"],
])("refusal %#", async (text, pass, what, command) => {
  expect(await failure(text, pass)).toMatchObject({
    status: "unsupported",
    message: expect.stringContaining(what),
    command: expect.stringContaining(command),
  });
});

test("the description of an input that suits no pass holds the refusal", async () => {
  expect(await ask(form(21), { ask: "describe" })).toMatchObject({
    passes: [],
    refusal: { message: expect.stringContaining("already has its banks"), line: 54 },
  });
});

test("UTF-16 is named as the cause, with or without its mark", async () => {
  for (const mark of ["\ufeff", ""])
    expect((await failure(Buffer.from(mark + form(14), "utf16le"))).message).toContain("UTF-16");
});

test("a test may preset every bank and state no property", async () => {
  const test =
    "name: f\nbody: |\n  bb.0:\n    %0:gpr(s32) = COPY $w0\n    %1:fpr(s32) = G_FNEG %0\n";
  expect(banks(await run(test))).toEqual(["gpr COPY", "fpr COPY", "fpr G_FNEG"]);
});

test("the report goes in batches, and one bad function hides no other", async () => {
  const text = form(7).replace("RET_ReallyLR\n", "RET_ReallyLR implicit %9\n");
  const report = (more) => ask(text, { ask: "report", options: { pass: "regbank" }, ...more });
  const { total, functions } = await report();
  expect(total).toBe(3);
  expect(functions.map((each) => each.error?.line)).toEqual([10, undefined, undefined]);
  expect(functions[1].score).toBeGreaterThan(functions[2].score);
  expect((await report({ first: 1, count: 1 })).functions).toEqual([functions[1]]);
});

test.each([1, 3, 6, 7, 9, 12])("form %i gives the same steps once extracted", async (number) => {
  const { text } = await ask(form(number), { ask: "extract", pass: "regbank", function: "blend" });
  const steps = (each) => run(each, "regbank", { function: "blend", explain: true });
  expect(await steps(text)).toBe(await steps(form(number)));
  expect(text.length).toBeLessThan(form(number).length);
});

const compare = (text, result, pass = "regbank", more = {}) =>
  using(text, (input) => {
    const made = input.start({ pass, record: true, ...more });
    made.finish();
    const comparison = made.ask({ ask: "compare", text: result });
    const at = comparison.difference?.step;
    return { ...comparison, sentenceThere: at && made.ask({ ask: "step", at }).sentence };
  });

test("LLVM's result agrees, whether it is pasted or in the log", async () => {
  for (const number of [1, 5, 9, 14])
    expect((await compare(form(number), form(21))).agrees).toBe(true);
  for (const number of [10, 11, 12]) expect((await compare(form(number))).agrees).toBe(true);
  expect((await compare(form(24), undefined, "insert", { function: "set_field" })).agrees).toBe(
    true,
  );
});

test("a comparison leads to the step behind the first difference", async () => {
  const otherBank = await compare(form(1), form(21).replace(/(id: 7, class: |%7:)fpr/g, "$1gpr"));
  expect(otherBank.sentence).toBe("In bb.2, Passlens has %7 on fpr, where LLVM has it on gpr.");
  expect(otherBank.sentenceThere).toContain("%7");
  const unrepaired = form(21)
    .replace(/.*= COPY %3.*\n/, "")
    .replace(/G_FADD %\d+/, "G_FADD %3");
  const { difference, sentenceThere } = await compare(form(1), unrepaired);
  expect(difference.ours).toContain("COPY %3");
  expect(unrepaired.split("\n")[difference.line - 1]).toContain("G_FADD");
  expect(sentenceThere).toContain("COPY");
});

test("an error in LLVM's result has its position in that text", async () => {
  await expect(compare(form(1), "bb.0:\n  G_BR %bb.7\n")).rejects.toThrow(/^2:8: in LLVM's result/);
});
