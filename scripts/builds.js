// Each thing that can be built, with its set-up.
import { chmodSync, copyFileSync, existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { needCjsonSource } from "./setup/cjson.js";
import { needEmscripten } from "./setup/emscripten.js";
import { needPackages } from "./setup/packages.js";
import { need } from "./setup/system.js";
import { root, run, runPackage, say, which } from "./shell.js";

/**
 * Configures build/NAME, once, and builds it.
 * @param {string} name
 * @param {string[]} definitions
 * @param {() => string} [findWrapper] gives a program to configure through
 */
export function buildWithCmake(name, definitions, findWrapper) {
  need("cmake", "make");
  const folder = join("build", name);
  if (!["build.ninja", "Makefile"].some((file) => existsSync(join(root, folder, file)))) {
    const args = ["--log-level=WARNING", "-B", folder, ...(which("ninja") ? ["-G", "Ninja"] : [])];
    args.push(
      `-DPASSLENS_CJSON_SOURCE=${needCjsonSource()}`,
      "-DPASSLENS_RECORDER=OFF",
      ...definitions,
    );
    if (findWrapper) run(findWrapper(), ["cmake", ...args]);
    else run("cmake", args);
  }
  say(`building ${folder}`);
  run("cmake", ["--build", folder, "--parallel", String(availableParallelism())]);
}

export function buildNative() {
  need("a C compiler");
  buildWithCmake("native", []);
}

export function buildSanitized() {
  need("a C compiler", "cmocka");
  buildWithCmake("sanitize", [
    "-DCMAKE_BUILD_TYPE=Debug",
    "-DPASSLENS_SANITIZE=ON",
    "-DPASSLENS_TESTS=ON",
  ]);
}

export function buildWasm() {
  buildWithCmake("wasm", [], needEmscripten);
}

export function buildSite() {
  needPackages();
  buildWasm();
  runPackage("vite", "build", "--logLevel", "warn");
}

/** The site, and in lib/ the npm package's module, types and command. */
export function buildPackage() {
  buildSite();
  runPackage("vite", "build", "--logLevel", "warn", "--config", "package/vite.config.ts");
  runPackage("tsc", "--project", "package");
  for (const file of ["cli.mjs", "cli.wasm"])
    copyFileSync(join(root, "build/wasm", file), join(root, "lib", file));
  chmodSync(join(root, "lib/passlens.js"), 0o755);
}

export function buildFuzzer() {
  need("libFuzzer");
  buildWithCmake("fuzz", [
    "-DCMAKE_BUILD_TYPE=Debug",
    "-DCMAKE_C_COMPILER=clang-22",
    "-DPASSLENS_SANITIZE=ON",
    "-DPASSLENS_FUZZ=ON",
  ]);
}
