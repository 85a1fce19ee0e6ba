// npm run build [-- native|wasm|site|package|recorder]
import { buildNative, buildPackage, buildSite, buildWasm } from "./builds.js";
import { buildRecorder } from "./recorder.js";
import { runStages } from "./shell.js";

const stages = {
  native: buildNative,
  wasm: buildWasm,
  site: buildSite,
  package: buildPackage,
  recorder: buildRecorder,
};
await runStages(stages, ["native", "package"]);
