// npm run build [-- native|wasm|site]
import { buildNative, buildSite, buildWasm } from "./builds.js";
import { runStages } from "./shell.js";

await runStages({ native: buildNative, wasm: buildWasm, site: buildSite }, ["native", "site"]);
