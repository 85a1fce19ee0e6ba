// The cases in tests/cases, which its README describes.
import { readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { root } from "../../scripts/shell.js";
import { bodies, essentials } from "./mir.js";

export const USUAL_OPTIONS = {
  regbank: [["--mode=fast"], ["--mode=greedy"]],
  insert: [[], ["--has0"], ["--const"]],
};

// Kept simple, so that a case shows one thing.
const CLANG_FLAGS = "-O2 -fno-vectorize -fno-slp-vectorize -fno-unroll-loops";

/** The files with one of the extensions, as sources with a `name` and a `stem`. */
export function caseFiles(pass, ...extensions) {
  const folder = join(root, "tests/cases", pass);
  return readdirSync(folder)
    .filter((file) => extensions.includes(extname(file).slice(1)))
    .map((file) => {
      const [name, language] = file.split(".");
      const code = readFileSync(join(folder, file), "utf8");
      const clang = `${CLANG_FLAGS} ${code.match(/^\/\/ clang: (.*)/m)?.[1] ?? ""}`;
      return { name, stem: join(folder, name), language, code, clang };
    });
}

/** Every list of options that a case is run with. */
export function optionLists(pass, mir) {
  const own = [...mir.matchAll(/^# with: (.*)/gm)].map((match) => match[1].split(" "));
  return [...USUAL_OPTIONS[pass], ...own];
}

/** What a NAME.llc file holds, given a way to run the pass with a list of options. */
export async function answers(pass, mir, runPass) {
  let text = "";
  const seen = new Map();
  for (const options of optionLists(pass, mir)) {
    const title = [pass, ...options].join(" ");
    const functions = [...bodies(await runPass(options))];
    const code = functions
      .flatMap(([name, lines]) => [`${name}:`, ...essentials(lines).map((line) => `  ${line}`)])
      .join("\n");
    text += seen.has(code)
      ? `# ${title}: the same as ${seen.get(code)}\n`
      : `# ${title}\n${code}\n`;
    if (!seen.has(code)) seen.set(code, title);
  }
  return text;
}
