// Emscripten: the user's own if it works, else a pinned one in the cache.
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { attempt, cache, run, say, stop, which } from "../shell.js";
import { need } from "./system.js";

const VERSION = "3.1.58";
const CONDA_PREFIX = join(cache, `emscripten-${VERSION}`);
const EMSDK = join(cache, `emsdk-${VERSION}`);
const PINNED = [join(CONDA_PREFIX, "bin"), join(EMSDK, "upstream", "emscripten")];

/**
 * A version number proves nothing: some packaged releases cannot link at -O3, and others make a
 * module that Node cannot load. So link one and run it.
 * @param {string} emcc
 */
function works(emcc) {
  const cwd = mkdtempSync(join(tmpdir(), "passlens-"));
  writeFileSync(join(cwd, "probe.c"), "int main(void) { return 0; }\n");
  const flags =
    "-O3 -flto -sMODULARIZE -sEXPORT_ES6 -sSTACK_SIZE=512KB -sDEFAULT_TO_CXX=0 -sAUTO_NATIVE_LIBRARIES=0";
  const load = 'import("./probe.mjs").then((probe) => probe.default())';
  const worked =
    attempt(emcc, ["probe.c", "-o", "probe.mjs", ...flags.split(" ")], { cwd }) !== undefined &&
    attempt(process.execPath, ["-e", load], { cwd }) !== undefined;
  rmSync(cwd, { recursive: true });
  return worked;
}

function install() {
  say(`installing Emscripten ${VERSION} in ${cache} (about 2 GB, once)`);
  const conda = which("micromamba", "mamba", "conda");
  if (conda) {
    const channel = ["--override-channels", "-c", "conda-forge"];
    run(conda, ["create", "-y", "-p", CONDA_PREFIX, ...channel, `emscripten=${VERSION}`]);
    return;
  }
  need("git");
  const origin = "https://github.com/emscripten-core/emsdk.git";
  if (!existsSync(EMSDK)) run("git", ["clone", "--depth=1", "--branch", VERSION, origin, EMSDK]);
  for (const verb of ["install", "activate"]) run(join(EMSDK, "emsdk"), [verb, VERSION]);
}

/** Returns the path of `emcmake`. */
export function needEmscripten() {
  need("python3");
  const own = which("emcc");
  if (own && works(own)) return join(dirname(own), "emcmake");
  if (own) say(`${own} cannot build a module that Node loads, so it is passed over`);
  const pinned = () => PINNED.map((folder) => join(folder, "emcmake")).find(existsSync);
  if (!pinned()) install();
  return pinned() ?? stop(`Emscripten did not install; remove ${cache} and try again`);
}
