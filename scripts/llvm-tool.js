// Builds the small C++ programs in tools/ that link against LLVM 22.
import { existsSync, mkdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { need } from "./setup/system.js";
import { attempt, root, run, stop } from "./shell.js";

/** @param {string[]} args */
function llvmConfig(...args) {
  return (attempt("llvm-config-22", args) ?? stop("llvm-config-22 failed")).trim().split(/\s+/);
}

/**
 * Returns the program's path.
 * @param {string} source relative to the project
 * @param {string[]} [components] to link statically, which reaches what libLLVM does not export
 */
export function buildLlvmTool(source, components) {
  need("LLVM 22's development files");
  const program = join(root, "build", "tools", basename(source, ".cpp"));
  if (existsSync(program) && statSync(program).mtimeMs > statSync(join(root, source)).mtimeMs)
    return program;
  mkdirSync(dirname(program), { recursive: true });
  const libraries = components
    ? [
        ...llvmConfig("--link-static", "--ldflags", "--libs", ...components),
        "-lz",
        "-l:libzstd.so.1",
      ]
    : llvmConfig("--ldflags", "--libs");
  run("clang++-22", [
    ...llvmConfig("--cxxflags"),
    source,
    "-o",
    program,
    "-fuse-ld=lld",
    ...libraries,
  ]);
  return program;
}
