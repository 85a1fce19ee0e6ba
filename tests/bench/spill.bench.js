// Whether `passlens spill` takes time in proportion to its recording, with each solver.
import { buildRecorder } from "../../scripts/recorder.js";
import { PASSLENS } from "../support/programs.js";
import { compileFor, dispatchSource, record } from "../support/spill-programs.js";
import { inputFile, printTable, processTime, times } from "./measure.js";

async function dispatch(ways) {
  const ir = await compileFor("x86_64-linux-gnu", { code: dispatchSource(ways), clang: "-O1" });
  // The default budget would end the larger function's problems before they had grown.
  const recording = JSON.parse(await record(ir, "-grow-region-complexity-budget=100000000"));
  return JSON.stringify({ ...recording, problems: recording.problems.slice(0, 24) });
}

/** One region that grows along a chain, a block for each `iterate`. */
function chain(length) {
  const numbers = Array.from({ length }, (_, number) => number);
  const blocks = numbers.map((number) => ({
    number,
    frequency: "8192",
    successors: number + 1 < length ? [number + 1] : [],
  }));
  const calls = [
    { call: "addConstraints", blocks: [{ block: 0, entry: "DontCare", exit: "PrefReg" }] },
    { call: "scanActiveBundles" },
    ...numbers
      .slice(1)
      .flatMap((block) => [{ call: "addLinks", blocks: [block] }, { call: "iterate" }]),
  ];
  const problems = [{ vreg: 0, physreg: "x0", calls }];
  const header = { format: "passlens-spill", version: 1, function: "f", entry_frequency: "8192" };
  return JSON.stringify({ ...header, blocks, problems });
}

export default async function measureSpill() {
  buildRecorder();
  const pairs = {
    "dispatch loop, 400 and 4,000 ways": [await dispatch(400), await dispatch(4000)],
    "chain, 10,000 and 100,000 blocks": [chain(10_000), chain(100_000)],
  };
  const rows = [];
  for (const [input, texts] of Object.entries(pairs))
    for (const solver of ["worklist", "sweep", "optimal"]) {
      const args = (text) => ["spill", `--solver=${solver}`, inputFile("spill.jsonl", text)];
      const small = processTime(PASSLENS, args(texts[0]));
      const large = processTime(PASSLENS, args(texts[1]));
      rows.push({
        input,
        solver,
        "small, ms": small,
        "large, ms": large,
        size: times(texts[1].length / texts[0].length),
        time: times(large / small),
      });
    }
  printTable("passlens spill: growth of the time with the recording's size", rows);
}
