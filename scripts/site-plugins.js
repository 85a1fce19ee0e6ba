// Two files of the site that are made from all the others: the page as one HTML file, which the
// HTML export fills in, and the service worker that stores the site for use offline.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { root } from "./shell.js";

/** @param {string} text */
const hash = (text) => createHash("sha256").update(text).digest("base64");

/** The engine is given its wasm, so its loader's own address for it would be a second copy. */
export const withoutWasmAddress = () => ({
  name: "without-wasm-address",
  enforce: /** @type {const} */ ("pre"),
  /** @type {(code: string, id: string) => string | undefined} */
  transform: (code, id) =>
    id.endsWith("engine.mjs")
      ? code
          .replace('new URL("engine.wasm",import.meta.url).href', '""')
          .replaceAll("import.meta.url", '""')
      : undefined,
});

async function bundleAsOne() {
  const result = await build({
    configFile: false,
    root: join(root, "web"),
    mode: "standalone",
    logLevel: "error",
    resolve: { alias: { "./spawn.ts": "./spawn-inline.ts" } },
    plugins: [standalonePage(async () => "")],
    worker: { format: "iife", plugins: () => [withoutWasmAddress()] },
    build: {
      write: false,
      target: "es2022",
      cssCodeSplit: false,
      modulePreload: false,
      assetsInlineLimit: () => true,
      rolldownOptions: { input: join(root, "web/main.tsx"), output: { format: "iife" } },
    },
  });
  const files = [result].flat().flatMap((each) => ("output" in each ? each.output : []));
  const script = files.map((file) => (file.type === "chunk" ? file.code : "")).join("");
  const sheets = files.flatMap((file) =>
    file.type === "asset" && file.fileName.endsWith(".css") ? String(file.source) : [],
  );
  return { script: script.replace(/<(?=\/?script|!--)/gi, "\\x3C"), style: sheets.join("") };
}

async function standaloneHtml() {
  const { script, style } = await bundleAsOne();
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${hash(script)}' 'wasm-unsafe-eval'`,
    `style-src 'sha256-${hash(style)}'`,
    "worker-src blob:; connect-src data:; img-src blob: data:; base-uri 'none'; form-action 'none'",
  ].join("; ");
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Passlens</title><style>${style}</style></head>
<body><script type="application/json" id="address"></script><script>${script}</script></body></html>
`;
}

/**
 * Gives the module "virtual:standalone", whose default export is the file's address.
 * @param {() => Promise<string>} makeHtml
 * @returns {import("vite").Plugin}
 */
export function standalonePage(makeHtml = standaloneHtml) {
  return {
    name: "standalone-page",
    resolveId: (id) => (id === "virtual:standalone" ? `\0${id}` : undefined),
    async load(id) {
      if (id !== "\0virtual:standalone") return;
      // Not .html, which hosts redirect and rewrite.
      const file = this.emitFile({
        type: "asset",
        name: "standalone.txt",
        source: await makeHtml(),
      });
      return `export default import.meta.ROLLUP_FILE_URL_${file};`;
    },
  };
}

/** @returns {import("vite").Plugin} */
export function offlineWorker() {
  return {
    name: "offline-worker",
    enforce: "post",
    generateBundle(_, bundle) {
      const files = JSON.stringify(
        Object.keys(bundle)
          .filter((name) => name.startsWith("assets/"))
          .sort(),
      );
      const code = readFileSync(join(root, "web/offline-worker.js"), "utf8").replace("export ", "");
      const source = `${code}\nkeep("${hash(files)}", ${files});\n`;
      this.emitFile({ type: "asset", fileName: "offline.js", source });
    },
  };
}
