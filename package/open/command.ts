// passlens open: shows a file in the page, and again whenever it changes.
import { spawn } from "node:child_process";
import { statSync, watchFile } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { PASSES, type PassName, prepare, type Request } from "./prepare.ts";
import { serve } from "./server.ts";

const HELP = `usage: passlens open [OPTION]... FILE [-- CLANG-FLAG...]

Serves the page on this machine with FILE loaded, and reloads it when FILE changes.
C, C++ and LLVM IR go through your clang and llc first; CLANG and LLC name other programs.

Options:
  --pass regbank|spill|insert  the pass to show; by default, the one that the input is for
  --port N                     listen on this port, not on any free one
  --no-browser                 only print the address`;

const SITE = join(dirname(fileURLToPath(import.meta.url)), "../dist");

function exit(status: number, error: unknown): never {
  console.error(`passlens: ${error instanceof Error ? error.message : error}`);
  if (status === 2) console.error("Try `passlens open --help`.");
  process.exit(status);
}

const isPass = (name: string): name is PassName => Object.hasOwn(PASSES, name);

function readArguments(words: string[]) {
  const end = words.includes("--") ? words.indexOf("--") : words.length;
  const { values, positionals } = parseArgs({
    args: words.slice(0, end),
    allowPositionals: true,
    options: {
      pass: { type: "string" },
      port: { type: "string", default: "0" },
      "no-browser": { type: "boolean" },
      help: { type: "boolean", short: "h" },
    },
  });
  if (values.help) return undefined;
  const [path, ...others] = positionals;
  const { pass, port } = values;
  if (path === undefined || others.length > 0) throw new Error("give one FILE");
  if (pass !== undefined && !isPass(pass))
    throw new Error("--pass must be regbank, spill or insert");
  if (!/^\d+$/.test(port) || Number(port) > 65535)
    throw new Error("--port takes a number up to 65535");
  const request: Request = { path, pass, clangFlags: words.slice(end + 1) };
  return { request, port: Number(port), browse: !values["no-browser"] };
}

function showInBrowser(address: string) {
  const opener = { darwin: "open", win32: "explorer" }[process.platform as string] ?? "xdg-open";
  // The address has been printed, so a machine without a desktop loses nothing.
  spawn(opener, [address], { stdio: "ignore", detached: true })
    .on("error", () => {})
    .unref();
}

async function prepareAloud(request: Request) {
  const opened = await prepare(request);
  for (const line of [...opened.commands, opened.error, opened.advice].filter(Boolean))
    console.error(line);
  return opened;
}

async function start(request: Request, port: number, browse: boolean) {
  if (!statSync(request.path).isFile()) throw new Error(`${request.path} is not a file`);
  const starting = prepareAloud(request).then((opened) => serve(SITE, port, opened));
  // One after another, so that a slow compile cannot overwrite a later one. Polling, unlike
  // fs.watch, follows an editor that saves by renaming.
  let latest: Promise<unknown> = starting;
  watchFile(request.path, { interval: 200 }, () => {
    latest = latest.then(async () => (await starting).publish(await prepareAloud(request)));
  });
  const { address } = await starting;
  console.log(address);
  if (browse) showInBrowser(address);
}

export async function open(words: string[]): Promise<void> {
  let given: ReturnType<typeof readArguments>;
  try {
    given = readArguments(words);
  } catch (error) {
    exit(2, error);
  }
  if (given) await start(given.request, given.port, given.browse).catch((error) => exit(1, error));
  else console.log(HELP);
}
