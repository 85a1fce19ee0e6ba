// The native command against llc, whole process and text to text, and the wasm API against native.
import { bitFieldProgram } from "../support/bit-fields.js";
import { caseFiles } from "../support/cases.js";
import { csmithSource } from "../support/corpus.js";
import { loadEngine } from "../support/engine.js";
import { compileToMir, llcArguments, passFlags } from "../support/llvm.js";
import { PASSLENS } from "../support/programs.js";
import {
  inputFile,
  leastTime,
  libraryMir,
  peakMemory,
  printTable,
  processTime,
  times,
} from "./measure.js";

const library = (pass, name) => [name, () => libraryMir(pass, name)];
const ourCase = (pass, name) => [
  name,
  () => caseFiles(pass, "mir").find((each) => each.name === name).code,
];
const csmith = (pass, seed, ...flags) => [
  `csmith-${seed}`,
  async () => compileToMir(pass, await csmithSource(seed, ...flags)),
];
const bitFields = (pass, count) => [
  `bits-${count}`,
  () => compileToMir(pass, { code: bitFieldProgram(77, count) }),
];

/** One word, of which each write changes a field: nearly every earlier value is a candidate's source. */
function fieldWrites(count) {
  const write = (_, index) => {
    const [mask, offset] = [(8 << (index % 5)) - 1, (index + 1) % 24];
    return `w = (w & ~(${mask}u << ${offset})) | (p[${index + 1}] & ${mask}u) << ${offset}; o[${index}] = w;`;
  };
  const body = Array.from({ length: count }, write).join("\n");
  const code = `void f(unsigned *o, const unsigned *p) { unsigned w = p[0];\n${body} }`;
  return [`writes-${count}`, () => compileToMir("insert", { code })];
}

const INPUTS = {
  regbank: [
    ourCase("regbank", "phi_bits_seed"),
    csmith("regbank", 101, "--float"),
    ...["stb_vorbis", "stb_truetype-O0", "xxhash", "duktape"].map((name) =>
      library("regbank", name),
    ),
    bitFields("regbank", 300),
    bitFields("regbank", 3000),
  ],
  insert: [
    ourCase("insert", "rgb565"),
    csmith("insert", 101),
    csmith("insert", 103, "--bitfields", "--max-funcs", "30"),
    ...["stb_vorbis", "xxhash", "duktape"].map((name) => library("insert", name)),
    bitFields("insert", 300),
    bitFields("insert", 3000),
    fieldWrites(400),
  ],
};

async function measure(engine, pass, name, mir) {
  const path = inputFile(`${pass}-${name}.mir`, mir);
  const llc = (...options) => ["llc-22", llcArguments(pass, [...passFlags(pass, options), path])];
  const ours = (...options) => [PASSLENS, [pass, ...options, path]];
  const [theirTime, ourTime] = [processTime(...llc()), processTime(...ours())];
  const bytes = new TextEncoder().encode(mir);
  const inWasm = () => {
    const input = engine.open(bytes);
    try {
      input.start({ pass }, () => {}).finish();
    } finally {
      input.close();
    }
  };
  await engine.withTables(inWasm);
  const row = {
    input: name,
    MB: mir.length / 1e6,
    "llc, ms": theirTime,
    "ours, ms": ourTime,
    speed: times(theirTime / ourTime),
  };
  if (pass === "regbank") {
    const greedy = "--mode=greedy";
    row["Greedy speed"] = times(processTime(...llc(greedy)) / processTime(...ours(greedy)));
    row["optimal / Fast"] = processTime(...ours("--mode=optimal")) / ourTime;
  }
  row["memory / llc's"] = peakMemory(...ours()) / peakMemory(...llc());
  row["wasm / native"] = (await leastTime(inWasm, 8)) / ourTime;
  return row;
}

export default async function () {
  const engine = await loadEngine();
  for (const [pass, inputs] of Object.entries(INPUTS)) {
    const rows = [];
    for (const [name, make] of inputs) rows.push(await measure(engine, pass, name, await make()));
    printTable(`passlens ${pass}`, rows);
  }
}
