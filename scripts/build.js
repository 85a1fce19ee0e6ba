// npm run build [-- native|wasm|site|package]
import { buildNative, buildPackage, buildSite, buildWasm } from "./builds.js";
import { runStages } from "./shell.js";

const stages = { native: buildNative, wasm: buildWasm, site: buildSite, package: buildPackage };
await runStages(stages, ["native", "package"]);
