import { expect } from "vitest";
import { corpus } from "../support/corpus.js";
import { llcOnMir, passFlags } from "../support/llvm.js";
import { bodies, canonical, firstDifference } from "../support/mir.js";
import { output, PASSLENS } from "../support/programs.js";

/**
 * Runs `compare` on each input. It gives one entry per thing compared: words for what differs, or
 * undefined. Prints the figure, and fails unless something was compared and all of it agreed.
 */
export async function tally(title, unit, inputs, compare) {
  const named = async (input) =>
    (await compare(input)).map((fault) => fault && `${input.name}: ${fault}`);
  const results = (await Promise.all(inputs.map(named))).flat();
  const faults = results.filter(Boolean);
  process.stdout.write(
    `${title}: ${results.length - faults.length} of ${results.length} ${unit}\n`,
  );
  expect(faults.slice(0, 10)).toEqual([]);
  expect(results.length).toBeGreaterThan(0);
}

/** Holds a pass against llc, which also reads Passlens's output and prints it anew. */
export async function tallySameCode(pass, options, inputs) {
  await tally(
    [pass, ...options].join(" "),
    "functions",
    inputs ?? (await corpus(pass)),
    async ({ mir }) => {
      const theirs = bodies(await llcOnMir(pass, mir, ...passFlags(pass, options)));
      const ours = bodies(
        await llcOnMir(
          pass,
          await output(PASSLENS, [pass, ...options, "-"], mir),
          "-run-pass=none",
        ),
      );
      return [...theirs].map(([name, lines]) => {
        const difference = firstDifference(canonical(lines), canonical(ours.get(name) ?? []));
        return difference && `${name}: ${difference}`;
      });
    },
  );
}
