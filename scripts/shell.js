// Running other programs from the project's scripts.
import { spawnSync } from "node:child_process";
import { accessSync, constants } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** Where downloaded tools and generated corpora are kept, for every checkout to share. */
export const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "passlens");

/** @param {string} message */
export function say(message) {
  console.error(`passlens: ${message}`);
}

/**
 * @param {string} message
 * @returns {never}
 */
export function stop(message) {
  say(message);
  process.exit(1);
}

/**
 * The path of the first of these programs that is on PATH.
 * @param {string[]} names
 */
export function which(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(isExecutable);
}

/** @param {string} path */
function isExecutable(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/**
 * Runs a program with its output shown, and stops the script if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 */
export function run(program, args, options) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: "inherit", ...options });
  if (status !== 0)
    stop(
      `\`${program} ${args.join(" ").slice(0, 200)}\` failed${error ? `: ${error.message}` : ""}`,
    );
}

/**
 * Runs a program quietly. Returns its output, or undefined if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 */
export function attempt(program, args, options) {
  const { status, stdout } = spawnSync(program, args, { cwd: root, ...options, encoding: "utf8" });
  return status === 0 ? stdout : undefined;
}

/**
 * Runs one of the installed npm packages' commands.
 * @param {string} name
 * @param {string[]} args
 */
export function runPackage(name, ...args) {
  run(join(root, "node_modules", ".bin", name), args);
}

/**
 * Runs the stage that the command line names, with the words after it, or else `usual`.
 * @param {Record<string, (args: string[]) => unknown>} stages
 * @param {string[]} [usual]
 */
export async function runStages(stages, usual = Object.keys(stages)) {
  const [named, ...args] = process.argv.slice(2);
  for (const name of named ? [named] : usual) {
    const stage = stages[name] ?? stop(`choose one of: ${Object.keys(stages).join(", ")}`);
    say(name);
    await stage(args);
  }
}
