// npm test [-- STAGE [ARGUMENT...]]: every stage, or one with arguments for its runner.
import { availableParallelism } from "node:os";
import { buildNative, buildPackage, buildSanitized, buildSite, buildWasm } from "./builds.js";
import { checkStyle, checkTidy } from "./lint.js";
import { needPackages } from "./setup/packages.js";
import { need } from "./setup/system.js";
import { run, runPackage, runStages } from "./shell.js";

await runStages({
  style: (files) => checkStyle(files, false),
  tidy: checkTidy,
  types() {
    needPackages();
    runPackage("tsc");
  },
  engine(args) {
    buildSanitized();
    const parallel = String(availableParallelism());
    run("ctest", [
      "--test-dir",
      "build/sanitize",
      "--output-on-failure",
      "--no-tests=error",
      "-j",
      parallel,
      ...args,
    ]);
  },
  wasm(args) {
    needPackages();
    buildNative();
    buildWasm();
    runPackage("vitest", "run", ...args);
  },
  browser(args) {
    need("Chromium", "Firefox");
    buildSite();
    runPackage("playwright", "test", ...args);
  },
  package(args) {
    need("Chromium", "cJSON", "git");
    buildNative();
    buildPackage();
    runPackage("vitest", "run", "--mode", "package", ...args);
  },
});
