// The layout against Graphviz's, both in wasm, both warm, and on boxes of the same sizes. Ours
// includes finding loops and frequencies, measuring every row, and the JSON in both directions.
import { spawnSync } from "node:child_process";
import { root } from "../../scripts/shell.js";
import { askLayout, chain, dotOf, layoutOf, nest } from "../support/drawing.js";
import { loadEngine } from "../support/engine.js";
import { leastTime, libraryMir, printTable, times } from "./measure.js";

const LEAST_BLOCKS = 200;
const PATIENCE_MILLISECONDS = 30_000;

/** Null if it had to be stopped. */
function timeGraphviz(layout) {
  const options = {
    cwd: root,
    input: dotOf(layout),
    encoding: "utf8",
    timeout: PATIENCE_MILLISECONDS,
  };
  const { status, stdout, stderr, error } = spawnSync(
    process.execPath,
    ["tests/bench/graphviz.js"],
    options,
  );
  if (error?.code === "ETIMEDOUT") return null;
  if (status !== 0) throw new Error(stderr);
  return Number(stdout);
}

async function largeFunctions(engine, library) {
  const text = await libraryMir("regbank", library);
  const bodies = text.split(/^name: +/m).slice(1);
  const input = engine.open(text);
  return bodies
    .filter((body) => body.split(/^ {2}bb\./m).length > LEAST_BLOCKS)
    .map((body) => ({ input, name: body.slice(0, body.indexOf("\n")) }));
}

async function timeOurs(engine, input, name) {
  const { run, layout } = await engine.withTables(() => layoutOf(input, name));
  const ours = await leastTime(() => askLayout(run), 100);
  run.stop();
  return { layout, ours };
}

export default async function () {
  const engine = await loadEngine();
  const rows = [];
  for (const library of ["stb_image", "stb_vorbis", "duktape"])
    for (const { input, name } of await largeFunctions(engine, library)) {
      const { layout, ours } = await timeOurs(engine, input, name);
      const theirs = timeGraphviz(layout);
      rows.push({
        Function: name,
        Blocks: layout.blocks.length,
        "Passlens, ms": ours,
        "Graphviz, ms": theirs ?? "stopped",
        Ratio: theirs ? times(theirs / ours) : "",
      });
    }
  printTable(
    "Layout against @viz-js/viz",
    rows.sort((a, b) => a.Blocks - b.Blocks),
  );

  const growth = [];
  for (const [shape, make, size] of [
    ["A chain", chain, 10_000],
    ["Nested loops", nest, 100],
  ])
    for (const blocks of [size, 10 * size]) {
      const { ours } = await timeOurs(engine, engine.open(make(blocks)));
      growth.push({ Shape: shape, Size: blocks, "Passlens, ms": ours });
    }
  printTable("Layout at ten times the size", growth);
}
