import { test } from "vitest";
import { corpus, seeds } from "../support/corpus.js";
import { llvmFrequencies } from "../support/llvm.js";
import { output, PASSLENS } from "../support/programs.js";
import { randomCfgs } from "../support/random-cfg.js";
import { tally } from "./tally.js";

test("block frequencies equal LLVM's to the last digit", async () => {
  const graphs = seeds(4).map((seed) => ({ name: `graphs-${seed}`, mir: randomCfgs(seed, 250) }));
  await tally(
    "frequencies",
    "functions",
    [...(await corpus("regbank")), ...graphs],
    async ({ mir }) => {
      const theirs = await llvmFrequencies(mir);
      const rows = (await output(PASSLENS, ["frequencies", "-"], mir))
        .trim()
        .split("\n")
        .map(JSON.parse);
      return rows.map((row) =>
        `${row.frequencies}` === `${theirs.get(row.function)}` ? undefined : row.function,
      );
    },
  );
});
