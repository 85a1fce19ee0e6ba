// Programs and libraries that come from the system's package manager.
import { existsSync } from "node:fs";
import { attempt, run, say, stop, which } from "../shell.js";

/** @typedef {{ present: () => unknown, apt: string, brew?: string }} Prerequisite */

/** @param {string} name */
export function hasHeader(name) {
  return attempt("cc", ["-M", "-x", "c", "-"], { input: `#include <${name}>` }) !== undefined;
}

/** @param {string} name */
const hasClangFile = (name) =>
  existsSync(`${attempt("clang-22", ["-print-resource-dir"])?.trim()}/${name}`);

export const findChromium = () =>
  process.env.CHROMIUM ??
  which("chromium", "chromium-browser", "google-chrome") ??
  ["/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"].find(existsSync);

export const findFirefox = () =>
  process.env.FIREFOX ??
  which("firefox-esr", "firefox") ??
  ["/Applications/Firefox.app/Contents/MacOS/firefox"].find(existsSync);

/** @satisfies {Record<string, Prerequisite>} */
const PREREQUISITES = {
  "a C compiler": { present: () => which("cc"), apt: "gcc libc6-dev" },
  cmake: { present: () => which("cmake"), apt: "cmake", brew: "cmake" },
  make: { present: () => which("ninja", "make"), apt: "make", brew: "make" },
  python3: { present: () => which("python3"), apt: "python3", brew: "python" },
  git: { present: () => which("git"), apt: "git", brew: "git" },
  "clang-format": {
    present: () => which("clang-format"),
    apt: "clang-format",
    brew: "clang-format",
  },
  "clang-tidy": { present: () => which("clang-tidy"), apt: "clang-tidy" },
  cmocka: { present: () => hasHeader("cmocka.h"), apt: "libcmocka-dev", brew: "cmocka" },
  cJSON: { present: () => hasHeader("cjson/cJSON.h"), apt: "libcjson-dev", brew: "cjson" },
  Chromium: { present: findChromium, apt: "chromium", brew: "google-chrome" },
  Firefox: { present: findFirefox, apt: "firefox-esr", brew: "firefox" },
  libFuzzer: {
    present: () => hasClangFile("include/fuzzer/FuzzedDataProvider.h"),
    apt: "clang-22 libclang-rt-22-dev llvm-22",
  },
  "LLVM 22": { present: () => which("llc-22") && which("clang-22"), apt: "llvm-22 clang-22" },
  "LLVM 22's development files": {
    present: () => existsSync(`${attempt("llvm-config-22", ["--includedir"])?.trim()}/llvm/Pass.h`),
    apt: "llvm-22-dev clang-22 lld-22 zlib1g-dev",
  },
};

/** @param {string[]} packages */
function installWithApt(packages) {
  const asRoot = process.getuid?.() === 0;
  if (!asRoot && !which("sudo")) return;
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  for (const args of [["update"], ["install", "-y", "--no-install-recommends", ...packages]]) {
    attempt(asRoot ? "apt-get" : "sudo", asRoot ? args : ["apt-get", ...args], {
      env,
      stdio: "inherit",
    });
  }
}

/**
 * Installs what is missing, or stops with one message that says what to install.
 * @param {Record<string, Prerequisite>} wanted
 */
export function needPrerequisites(wanted) {
  const absent = () => Object.entries(wanted).filter(([, each]) => !each.present());
  const missing = absent();
  if (missing.length === 0) return;
  say(`installing ${missing.map(([name]) => name).join(", ")}`);
  const brewed = missing.flatMap(([, each]) => each.brew ?? []);
  if (which("apt-get")) installWithApt(missing.flatMap(([, each]) => each.apt.split(" ")));
  else if (which("brew") && brewed.length > 0) run("brew", ["install", ...brewed]);
  const left = absent();
  if (left.length === 0) return;
  const names = left.map(([name]) => name).join(", ");
  stop(
    `please install ${names}. On Debian: apt-get install ${left.map(([, each]) => each.apt).join(" ")}`,
  );
}

/** @param {(keyof typeof PREREQUISITES)[]} names */
export function need(...names) {
  needPrerequisites(Object.fromEntries(names.map((name) => [name, PREREQUISITES[name]])));
}
