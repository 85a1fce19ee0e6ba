// Turns the opened file into what the page is given, compiling it first if it is C or LLVM IR.
import { execFile, spawnSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { basename, extname } from "node:path";
import { env } from "node:process"; // the bundler takes process.env for an empty object

export const PASSES = {
  regbank: { triple: "aarch64-linux-gnu", llc: ["-global-isel", "-stop-before=regbankselect"] },
  spill: { triple: "aarch64-linux-gnu", llc: ["-stop-before=greedy"] },
  insert: { triple: "hexagon", llc: ["-stop-before=hexinsert"] },
};

export type PassName = keyof typeof PASSES;

export interface Request {
  path: string;
  pass: PassName | undefined;
  clangFlags: string[];
}

/** What the page fetches as opened.json. */
export interface Opened {
  name: string;
  text: string;
  commands: string[];
  pass?: PassName | undefined;
  error?: string;
  advice?: string;
}

type Command = [program: string, ...args: string[]];

const SOURCE_EXTENSIONS = [".c", ".cc", ".cpp", ".cxx", ".i", ".ii"];
const MOST_OUTPUT_BYTES = 500 * 2 ** 20;

const MISSING_HEADER = /file not found\n.*include\s*</;
const HEADER_ADVICE =
  "A header is missing. If it is a standard one, install the target's cross compiler (on Debian, " +
  "`g++-aarch64-linux-gnu` for AArch64), or end the `passlens open` command with " +
  "`-- --sysroot=DIR`. For `<stdint.h>` and the like, `-- -ffreestanding` is enough.";

const tool = (name: string) =>
  env[name.toUpperCase()] || (spawnSync(`${name}-22`, ["--version"]).error ? name : `${name}-22`);

/** For showing and copying only: no shell ever runs these. */
const quoted = (word: string) =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** Compilers take a leading - for an option, and a leading @ for a file of options. */
const asOperand = (path: string) => (/^[-@]/.test(path) ? `./${path}` : path);

function plan(
  { path, pass, clangFlags }: Request,
  text: string,
): { pass: PassName | undefined; pipeline: Command[] } {
  const isSource = SOURCE_EXTENSIONS.includes(extname(path));
  if (!isSource && extname(path) !== ".ll") return { pass, pipeline: [] };
  const triple = isSource
    ? clangFlags.join(" ").match(/-target[= ](\S+)/)?.[1]
    : text.match(/^target triple = "(.+)"/m)?.[1];
  const chosen =
    pass ??
    (/^hexagon/.test(triple ?? "")
      ? "insert"
      : /^(aarch64|arm64|$)/.test(triple ?? "")
        ? "regbank"
        : "spill");
  const llc: Command = [tool("llc"), "-O2", ...PASSES[chosen].llc, "-o", "-"];
  const target = (flag: string) => (triple ? [] : [`${flag}=${PASSES[chosen].triple}`]);
  const clang: Command = [
    tool("clang"),
    ...target("--target"),
    "-O2",
    ...clangFlags,
    "-S",
    "-emit-llvm",
    "-o",
    "-",
  ];
  return {
    pass: chosen,
    pipeline: isSource
      ? [[...clang, asOperand(path)], llc]
      : [[...llc, ...target("-mtriple"), asOperand(path)]],
  };
}

function run([program, ...args]: Command, input: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const child = execFile(
      program,
      args,
      { maxBuffer: MOST_OUTPUT_BYTES },
      (error, stdout, stderr) => {
        if (!error) return resolve(stdout);
        const absent = `cannot find ${program}: install LLVM 22, or name the programs in CLANG and LLC`;
        reject(new Error(error.code === "ENOENT" ? absent : stderr || error.message));
      },
    );
    child.stdin?.on("error", () => {}).end(input); // a program that fails early says why itself
  });
}

export async function prepare(request: Request): Promise<Opened> {
  const opened: Opened = { name: basename(request.path), text: "", commands: [] };
  try {
    const source = await readFile(request.path, "utf8");
    const { pass, pipeline } = plan(request, source);
    opened.pass = pass;
    if (pipeline.length === 0) return { ...opened, text: source };
    opened.commands = [pipeline.map((command) => command.map(quoted).join(" ")).join(" | ")];
    let text = "";
    for (const command of pipeline) text = await run(command, text);
    return { ...opened, text };
  } catch (error) {
    const said = error instanceof Error ? error.message : String(error);
    return { ...opened, error: said, ...(MISSING_HEADER.test(said) && { advice: HEADER_ADVICE }) };
  }
}
