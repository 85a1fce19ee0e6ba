// Builds passlens-record, which needs LLVM 22's development files.
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { need } from "./setup/system.js";
import { root, run, say } from "./shell.js";

export const RECORDER = join(root, "build/recorder/passlens-record");

export function buildRecorder() {
  need("cmake", "make", "LLVM 22's development files");
  say("building build/recorder");
  const compiler = "-DCMAKE_CXX_COMPILER=clang++-22";
  run("cmake", ["--log-level=WARNING", "-S", "tools/recorder", "-B", "build/recorder", compiler]);
  run("cmake", ["--build", "build/recorder", "--parallel", String(availableParallelism())]);
}
