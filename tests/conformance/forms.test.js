// Real dumps and logs for each pass, and llc reading what Passlens makes of them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "vitest";
import { root } from "../../scripts/shell.js";
import { corpus } from "../support/corpus.js";
import { compileToIr, compileToMir, llcArguments, llcOnMir, PASSES } from "../support/llvm.js";
import { bodies, firstDifference } from "../support/mir.js";
import { execute, output, PASSLENS, remembered } from "../support/programs.js";
import { tally } from "./tally.js";

const code = readFileSync(join(root, "tests/forms/features.cpp"), "utf8");
const SOURCES = ["-O2", "-O2 -g -fno-discard-value-names"].map((clang) => ({
  name: `features ${clang}`,
  code,
  language: "c++",
  clang,
}));
const FUNCTIONS = ["choose", "offset", "assembly", "caught", "computed", "größe"];
const LOGS = ["-print-after-all", "-print-before-all", "-print-changed", "-print-changed=quiet"];

const passlens = (args, text) => output(PASSLENS, [...args, "-"], text);
const extract = (pass, name, text) =>
  passlens(["extract", "--pass", pass, "--function", name], text);

async function log(pass, source, flag) {
  const args = llcArguments(pass, ["-O2", ...PASSES[pass].llc.split(" ").filter(Boolean), flag]);
  const ir = await compileToIr(pass, source);
  return remembered([args, ir], async () => (await execute("llc-22", args, ir)).stderr);
}

const faultOfLlc = (pass, mir) =>
  llcOnMir(pass, mir, "-run-pass=none").then(
    () => undefined,
    (error) => error.message,
  );

// The analyses between two dumps may take debug instructions and kill flags away.
const instructions = (dump) =>
  dump
    .replace(/killed |^#.*/gm, "")
    .split("\n")
    .filter((line) => !line.includes("DBG_"));

for (const pass of Object.keys(PASSES)) {
  const printBefore = `-print-before=${PASSES[pass].name}`;

  test.each([...LOGS, "-print-changed=cdiff"])(`${pass} finds its dump in %s`, (flag) =>
    tally(`${pass} ${flag}`, "functions", SOURCES, async (source) => {
      const texts = [await log(pass, source, printBefore), await log(pass, source, flag)];
      const dumps = (name) =>
        texts.map(async (text) => instructions(await extract(pass, name, text)));
      return Promise.all(
        FUNCTIONS.map(async (name) => firstDifference(...(await Promise.all(dumps(name))))),
      );
    }),
  );

  if (pass === "spill") continue;

  test(`llc reads what ${pass} makes of a dump`, () =>
    tally(`${pass} of dumps`, "files", SOURCES, async (source) => [
      await faultOfLlc(pass, await passlens([pass], await log(pass, source, printBefore))),
    ]));

  test(`a function extracted for ${pass} gives the same steps, and llc reads it`, async () => {
    const features = SOURCES.map(async (each) => ({
      ...each,
      mir: await compileToMir(pass, each),
    }));
    const inputs = [...(await Promise.all(features)), ...(await corpus(pass))];
    await tally(`${pass} extracts`, "functions", inputs, ({ mir }) => {
      const check = async (key) => {
        const name = key.replaceAll('"', "");
        const alone = await extract(pass, name, mir);
        const steps = async (text) =>
          (await passlens([pass, "--explain", "--function", name], text)).split("\n");
        return firstDifference(await steps(mir), await steps(alone)) ?? faultOfLlc(pass, alone);
      };
      return Promise.all([...bodies(mir).keys()].slice(0, 6).map(check));
    });
  });
}
