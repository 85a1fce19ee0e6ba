// The linters. Each takes the files to look at, or with none looks at all.
import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { needCjsonSource } from "./setup/cjson.js";
import { needPackages } from "./setup/packages.js";
import { need } from "./setup/system.js";
import { root, run, runPackage } from "./shell.js";

/**
 * @param {RegExp} pattern
 * @param {string[]} given
 */
function cFiles(pattern, given) {
  const inFolder = (/** @type {string} */ folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: "utf8" }).map((file) =>
      join(folder, file),
    );
  const files = given.length > 0 ? given : ["engine", "tests", "tools"].flatMap(inFolder);
  // C beside test cases is input for a compiler, not code of ours to lint.
  return files.filter((file) => pattern.test(file) && !/^tests\/(cases|forms)\//.test(file));
}

/**
 * @param {string[]} given
 * @param {boolean} rewrite
 */
export function checkStyle(given, rewrite) {
  needPackages();
  need("clang-format");
  const files = cFiles(/\.(c|h|cpp)$/, given);
  if (files.length > 0)
    run("clang-format", [...(rewrite ? ["-i"] : ["--dry-run", "--Werror"]), ...files]);
  runPackage(
    "biome",
    "check",
    "--error-on-warnings",
    "--no-errors-on-unmatched",
    ...(rewrite ? ["--write"] : []),
    ...given,
  );
}

/** @param {string[]} given */
export function checkTidy(given) {
  need("clang-tidy", "cmocka");
  const flags = ["-std=c11", "-Iengine", "-Iengine/include", "-isystem", needCjsonSource()];
  flags.push('-DPASSLENS_VERSION=""', '-DPROJECT_FOLDER=""');
  flags.push("-Xclang", "-analyzer-config", "-Xclang", "max-nodes=20000"); // a tenth of the time
  const each = ["-P", String(availableParallelism()), "-I", "FILE"];
  run(
    "xargs",
    [...each, "clang-tidy", "--quiet", "FILE", "--", "-fno-caret-diagnostics", ...flags],
    {
      input: cFiles(/\.c$/, given).join("\n"),
      stdio: ["pipe", "inherit", "inherit"],
    },
  );
}
