// npm run bench [-- NAME...]: measures Passlens beside its peers, with tests/bench/NAME.bench.js.
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { buildNative, buildSite } from "./builds.js";
import { need } from "./setup/system.js";
import { root, stop } from "./shell.js";

need("LLVM 22", "Chromium");
buildNative();
buildSite();

const folder = join(root, "tests/bench");
const all = readdirSync(folder).flatMap((file) => file.match(/(.*)\.bench\.js$/)?.[1] ?? []);
const chosen = process.argv.length > 2 ? process.argv.slice(2) : all;
if (!chosen.every((name) => all.includes(name))) stop(`choose among: ${all.join(", ")}`);

// Vite loads them, so that they can import the TypeScript API.
const { runnerImport } = await import("vite");
console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.version}`);
for (const name of chosen) {
  /** @type {{ module: { default: () => Promise<void> } }} */
  const { module } = await runnerImport(join(folder, `${name}.bench.js`));
  await module.default();
}
