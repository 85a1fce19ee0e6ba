// SpillPlacement and its driver, against what the real allocator did.
import { isDeepStrictEqual as same } from "node:util";
import { beforeAll, expect, test } from "vitest";
import { buildRecorder, RECORDER } from "../../scripts/recorder.js";
import { seeds, sources } from "../support/corpus.js";
import { compileToIr } from "../support/llvm.js";
import { execute, output, PASSLENS, rememberedOutput } from "../support/programs.js";
import { costOf, lowestCost, networksOf } from "../support/spill-network.js";
import {
  compileFor,
  dispatchSource,
  jsonLines,
  pressureSource,
  record,
} from "../support/spill-programs.js";
import { tally } from "./tally.js";

const TRIPLES = [
  "aarch64-linux-gnu",
  "x86_64-linux-gnu",
  "riscv64-linux-gnu",
  "armv7a-linux-gnueabihf",
];
const inputs = [];

beforeAll(async () => {
  buildRecorder();
  const add = async (name, ir) => {
    const text = await record(ir, "-keep=all");
    if (text) inputs.push({ name, ir, text });
  };
  const ours = [...seeds(4).map(pressureSource), { name: "dispatch", code: dispatchSource(120) }];
  await Promise.all([
    ...(await sources("spill")).map(async (each) =>
      add(each.name, await compileToIr("spill", each)),
    ),
    ...TRIPLES.flatMap((triple) =>
      ours.map(async (each) => add(`${each.name}-${triple}`, await compileFor(triple, each))),
    ),
  ]);
}, 900_000);

const spill = async (text, ...options) =>
  jsonLines(await output(PASSLENS, ["spill", ...options, "-"], text));

/** Each recorded problem, with its function and with Passlens's line for it under `ours`. */
async function solved({ text }, ...options) {
  const lines = await spill(text, ...options);
  const problems = jsonLines(text).flatMap((owner) => {
    const networkOf = networksOf(owner);
    return owner.problems.map((problem, index) => ({
      ...problem,
      owner,
      networkOf,
      place: `problem ${index} of ${owner.function}`,
    }));
  });
  expect(lines.length).toBe(problems.length);
  return problems.map((problem, index) => ({ ...problem, ours: lines[index] }));
}

const finished = (problems) => problems.filter(({ answer }) => answer);
const answerOf = ({ register_bundles, perfect }) => ({ register_bundles, perfect });
const unless = (holds, { place }) => (holds ? undefined : place);

test("the recorder compiles as llc does", () =>
  tally("recorder", "modules with llc's assembly", inputs, async ({ ir }) => {
    const ours = await output(RECORDER, ["-keep=taken", "-o", "/dev/null", "-assembly=-"], ir);
    const theirs = await rememberedOutput("llc-22", ["-O2", "-o", "-"], ir);
    return [ours === theirs ? undefined : "other assembly"];
  }));

test("the worklist gives LLVM's answer", () =>
  tally("spill", "problems", inputs, async (input) =>
    finished(await solved(input)).map((each) =>
      unless(same(answerOf(each.ours), each.answer), each),
    ),
  ));

test("the optimum is a minimum cut", () =>
  tally("spill --solver=optimal", "problems", inputs, async (input) =>
    finished(await solved(input, "--solver=optimal")).map((each) => {
      const network = each.networkOf(each);
      const { register_bundles: chosen, perfect } = each.ours;
      const sound =
        chosen.every((bundle) => network.has(bundle)) &&
        perfect === (chosen.length === network.size);
      return unless(sound && costOf(network, chosen) === lowestCost(network), each);
    }),
  ));

test("the driver makes LLVM's calls from the recorded interference", () =>
  tally("spill --drive", "problems", inputs, async (input) =>
    (await solved(input, "--drive")).map((each) => unless(each.ours.same_calls, each)),
  ));

/** The allocator takes the first of the cheapest, and drops any whose static cost cannot beat it. */
function choiceFault(candidates) {
  let best;
  for (const each of candidates) {
    const { ending, static_cost, global_cost, register_bundles } = each.ours;
    const beaten = best && BigInt(static_cost) >= best.total;
    if (beaten && ending === "finished") return `${each.place} should have been outbid`;
    if (ending !== "finished" || !register_bundles.length) continue;
    const total = BigInt(static_cost) + BigInt(global_cost);
    if (!best || total < best.total) best = { ...each, total };
  }
  return unless(best?.taken, candidates[0]);
}

test("the driver's costs choose the candidate that LLVM took", () =>
  tally("spill costs", "committed splits", inputs, async (input) => {
    const attempts = new Map();
    for (const each of await solved(input, "--drive")) {
      const key = `${each.range} ${each.owner.function}`;
      if (each.physreg) attempts.set(key, [...(attempts.get(key) ?? []), each]);
    }
    return [...attempts.values()].filter((all) => all.some(({ taken }) => taken)).map(choiceFault);
  }));

// A compact region depends on liveness and frequencies alone. A range that the allocator has split
// or shortened is no longer the one in the MIR, so only those that match its mentions are compared.
test("plain MIR gives the compact regions that LLVM formed", () =>
  tally("spill --compact", "compact regions", inputs, async ({ text }) => {
    const faults = [];
    for (const owner of jsonLines(text)) {
      const problems = finished(owner.problems).filter((each) => isUntouched(owner, each));
      if (!problems.length) continue;
      const mir = `# RUN: llc -mtriple=${owner.target}\n---\nname: f\nexposesReturnsTwice: false\nbody: |\n${owner.mir}...\n`;
      const lines = await spill(mir, "--compact");
      for (const { vreg, answer } of problems) {
        const ours = lines.find(({ register }) => register === `%${vreg}`);
        faults.push(
          unless(ours && same(answerOf(ours), answer), { place: `%${vreg} of ${owner.function}` }),
        );
      }
    }
    return faults;
  }));

function isUntouched({ mir, ranges }, { physreg, vreg, original, range }) {
  if (physreg || vreg !== original) return false;
  const { used } = ranges[range];
  const mentions = new RegExp(`%${vreg}\\b`);
  const blocks = mir.split(/^ *bb\./m).filter((block) => mentions.test(block));
  const inserted = (slot) => slot % 4096 > 3;
  return blocks.length === used.length && !used.some(({ uses }) => uses.some(inserted));
}

// A dump lists every edge and prints register masks its own way, so it is a second opinion.
test("MIR and a dump pose the same problems, on targets with no opcode table", () => {
  const names = ["powerpc64le", "mips", "s390x", "loongarch64", "sparcv9", "armv7a", "hexagon"];
  const targets = names.map((name) => ({ name }));
  return tally("spill from a dump", "targets", targets, async ({ name }) => {
    const ir = await compileFor(`${name}-linux-gnu`, { code: dispatchSource(12) });
    const mir = await rememberedOutput("llc-22", ["-O2", "-stop-before=greedy", "-o", "-"], ir);
    const dump = await execute("llc-22", ["-O2", "-print-before=greedy", "-filetype=null"], ir);
    const answers = async (text) =>
      (await spill(text))
        .map(({ register, cost, register_bundles }) => [register, cost, register_bundles].join())
        .sort();
    const ours = await answers(mir);
    return [ours.length && same(ours, await answers(dump.stderr)) ? undefined : "other problems"];
  });
});
