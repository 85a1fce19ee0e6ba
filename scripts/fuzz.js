// npm run fuzz [-- SECONDS | seeded]: libFuzzer on the readers and the passes, under ASan and UBSan.
// A fault leaves its input in build/fuzz; `build/fuzz/fuzz FILE` runs that again.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildFuzzer } from "./builds.js";
import { root, run } from "./shell.js";

const LONGEST_INPUT = 16_000;

/** @type {{ options: Record<string, object[]>, questions: Record<string, object[]>, words: string[] }} */
const { options, questions, words } = JSON.parse(
  readFileSync(join(root, "tests/fuzz/seeds.json"), "utf8"),
);

/**
 * @param {string} folder
 * @param {RegExp} pattern
 */
function filesIn(folder, pattern) {
  return readdirSync(join(root, folder), { recursive: true, encoding: "utf8" })
    .filter((name) => pattern.test(name))
    .sort()
    .map((name) => ({
      name: join(folder, name),
      text: readFileSync(join(root, folder, name), "utf8"),
    }));
}

/**
 * In the form that tests/fuzz/fuzz.c reads.
 * @param {string} pass
 * @param {object} given
 * @param {string} text
 */
function seed(pass, given, text) {
  const asked = [...(questions.any ?? []), ...(questions[pass] ?? [])].map((question) =>
    JSON.stringify(question),
  );
  return `${JSON.stringify({ pass, record: true, ...given })}\n${asked.join("\t")}\n${text}`;
}

function seeds() {
  const inputs = ["examples", "tests/cases", "tests/forms"].flatMap((folder) =>
    filesIn(folder, /\.(mir|jsonl|txt|md)$/),
  );
  const plain = inputs.flatMap(({ name, text }) => {
    const pass = /insert|hexagon/.test(name)
      ? "insert"
      : /spill|greedy[_.](?!wins)/.test(name)
        ? "spill"
        : "regbank";
    return (options[pass] ?? []).map((given) => seed(pass, given, text));
  });
  const targeted = filesIn("examples/targets", /\.json$/).flatMap((target) => {
    const text =
      inputs.find(({ name }) => name === target.name.replace(/json$/, "mir"))?.text ?? "";
    const compact = JSON.stringify(JSON.parse(target.text));
    return ["fast", "greedy", "optimal"].map((mode) =>
      seed("regbank", { mode, trace: true, target: compact }, text),
    );
  });
  return [...plain, ...targeted].filter((each) => each.length <= LONGEST_INPUT);
}

buildFuzzer();
const cwd = join(root, "build/fuzz");
for (const folder of ["seeds", "seeded"])
  rmSync(join(cwd, folder), { recursive: true, force: true });
for (const folder of ["seeds", "seeded", "grown"])
  mkdirSync(join(cwd, folder), { recursive: true });
for (const [index, text] of seeds().entries())
  writeFileSync(join(cwd, "seeds", String(index)), text);
writeFileSync(join(cwd, "words"), words.map((word) => `${JSON.stringify(word)}\n`).join(""));

const length = process.argv[2] ?? "600";
// Traced comparisons hold addresses, which differ from run to run.
const round =
  length === "seeded"
    ? ["-seed=1", "-runs=20000", "-use_cmp=0", "-reload=0", "seeded"]
    : [`-max_total_time=${length}`, "grown"];
run(
  "./fuzz",
  [
    `-max_len=${LONGEST_INPUT}`,
    "-timeout=20",
    "-rss_limit_mb=4096",
    "-dict=words",
    "-verbosity=0",
    "-print_funcs=0",
    "-print_final_stats=1",
    ...round,
    "seeds",
  ],
  { cwd },
);
