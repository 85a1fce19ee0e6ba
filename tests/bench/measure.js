// What the benchmarks share. Each *.bench.js exports one async function that prints its tables.
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/shell.js";
import { librarySources, needFiles } from "../support/corpus.js";
import { compileToMir } from "../support/llvm.js";

/** The least of several timings of `work`, in milliseconds. It stops early once that has taken long. */
export async function leastTime(work, rounds = 5) {
  const times = [];
  while (times.length < rounds && times.reduce((sum, time) => sum + time, 0) < 4000) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return Math.min(...times);
}

function runSilently(program, args) {
  const { status, stderr } = spawnSync(program, args, {
    stdio: ["ignore", "ignore", "pipe"],
    encoding: "utf8",
  });
  if (status !== 0) throw new Error(`${program} ${args.join(" ")}: ${stderr}`);
  return stderr;
}

/** The whole process's least time, in milliseconds. Timing it from Node would add Node's own fork. */
export function processTime(program, args) {
  needFiles({ "/usr/bin/hyperfine": "hyperfine" });
  const report = inputFile("times.json", "");
  const command = [program, ...args].map((word) => JSON.stringify(word)).join(" ");
  const least = (runs) => {
    runSilently("hyperfine", ["--shell=none", `--runs=${runs}`, "--export-json", report, command]);
    return JSON.parse(readFileSync(report, "utf8")).results[0].min * 1000;
  };
  const first = least(1);
  return first > 4000 ? first : Math.min(first, least(first > 500 ? 2 : 10));
}

/** The process's peak resident memory, in megabytes. */
export function peakMemory(program, args) {
  needFiles({ "/usr/bin/time": "time" });
  return (
    Number(
      runSilently("/usr/bin/time", ["-f", "%M", program, ...args])
        .trim()
        .split("\n")
        .at(-1),
    ) / 1024
  );
}

/** Writes an input under build/bench, and returns its path. */
export function inputFile(name, text) {
  mkdirSync(join(root, "build/bench"), { recursive: true });
  const path = join(root, "build/bench", name);
  writeFileSync(path, text);
  return path;
}

/** A library, such as "duktape", as MIR just before the pass. */
export const libraryMir = (pass, name) =>
  compileToMir(
    pass,
    librarySources(pass).find((source) => source.name === name),
  );

export const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];

export const rounded = (number) => Number(number.toPrecision(3));
export const times = (ratio) => `${rounded(ratio)}x`;

/** Prints rows, which are objects with the same keys, as a Markdown table. */
export function printTable(title, rows) {
  const line = (cells) =>
    `| ${cells.map((cell) => (typeof cell === "number" && !Number.isInteger(cell) ? rounded(cell) : cell)).join(" | ")} |`;
  const heads = Object.keys(rows[0]);
  console.log(
    [
      `\n### ${title}\n`,
      line(heads),
      line(heads.map(() => "---")),
      ...rows.map((row) => line(Object.values(row))),
    ].join("\n"),
  );
}
