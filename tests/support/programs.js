// Running programs, as many at once as there are cores, and remembering the answers of LLVM's.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readFile, rename, rm, writeFile } from "node:fs/promises";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { attempt, cache, root } from "../../scripts/shell.js";

export const PASSLENS = join(root, "build/native/passlens");

let freeCores = availableParallelism();
const waiting = [];

/** Resolves to { failed, stdout, stderr }. */
export async function execute(program, args, input = "", options = {}) {
  if (freeCores-- <= 0) await new Promise((resume) => waiting.push(resume));
  return new Promise((resolve) => {
    const child = execFile(
      program,
      args,
      { maxBuffer: 2 ** 29, ...options },
      (error, stdout, stderr) => {
        freeCores++;
        waiting.shift()?.();
        resolve({ failed: Boolean(error), stdout, stderr: stderr || (error?.message ?? "") });
      },
    );
    child.stdin.on("error", () => {}).end(input); // a program may exit without reading
  });
}

/** The standard output of a program that must succeed. */
export async function output(program, args, input, options) {
  const { failed, stdout, stderr } = await execute(program, args, input, options);
  if (failed) throw new Error(`${program} ${args.join(" ")}: ${stderr.slice(0, 600)}`);
  return stdout;
}

/** Gives `work` a folder that is removed afterwards. */
export async function inScratchFolder(work) {
  const folder = await mkdtemp(join(tmpdir(), "passlens-"));
  try {
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true });
  }
}

let llvmVersion;

/** The text that `make` gives, kept on disk under `key` and the installed LLVM's version. */
export async function remembered(key, make) {
  llvmVersion ??= attempt("llc-22", ["--version"]).match(/version .*/)[0];
  const digest = createHash("sha256")
    .update(JSON.stringify([llvmVersion, key]))
    .digest("hex");
  const path = join(cache, "answers", digest);
  if (existsSync(path)) return readFile(path, "utf8");
  const text = await make();
  await mkdir(join(cache, "answers"), { recursive: true });
  const unfinished = `${path}.${crypto.randomUUID()}`;
  await writeFile(unfinished, text);
  await rename(unfinished, path);
  return text;
}

export const rememberedOutput = (program, args, input) =>
  remembered([program, args, input], () => output(program, args, input));
