// The code blocks in the README and docs/.
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/shell.js";
import { inScratchFolder, output } from "./programs.js";

/** Each block fenced as `language`, as { page, code }. */
export function codeBlocks(language) {
  const pages = ["README.md", ...readdirSync(join(root, "docs")).map((file) => `docs/${file}`)];
  const fence = new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms");
  return pages
    .filter((page) => page.endsWith(".md"))
    .flatMap((page) =>
      [...readFileSync(join(root, page), "utf8").matchAll(fence)].map((match) => ({
        page,
        code: match[1],
      })),
    );
}

/**
 * Which test runs a shell block: "llvm" if it needs LLVM, "install" or "server" if it has a test of
 * its own in tests/package, "scripts" if it names the project's npm scripts, else "plain".
 */
export function kindOf({ code }) {
  if (/^(npm (install|pack)|cmake .*--install)/m.test(code)) return "install";
  if (/^(npx )?passlens open/m.test(code)) return "server";
  if (/^(\w+=\S+ )*npm /m.test(code)) return "scripts";
  return /\b(llc|clang|passlens-record)\b/.test(code) ? "llvm" : "plain";
}

export const shellBlocks = (kind) => codeBlocks("sh").filter((block) => kindOf(block) === kind);

/** Runs a block as a reader would in a built checkout, but in a folder of links to it. */
export function runBlock({ code }) {
  return inScratchFolder((cwd) => {
    for (const name of ["build", "docs", "examples", "tests"])
      symlinkSync(join(root, name), join(cwd, name));
    const PATH = [join(root, "build/native"), join(root, "build/recorder"), process.env.PATH].join(
      ":",
    );
    return output("bash", ["-euc", code], "", { cwd, env: { ...process.env, PATH } });
  });
}
