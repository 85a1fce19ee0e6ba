// The wasm engine and the native command, as built in this checkout.
import { spawnSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { root } from "../../scripts/shell.js";
import { Engine } from "../../web/engine/api.ts";

export function loadEngine() {
  return Engine.load({
    wasm: () => readFile(join(root, "build/wasm/engine.wasm")),
    table: (name) => readFile(join(root, `engine/targets/tables/${name}.tsv`)),
  });
}

/** Returns { status, stdout, stderr }. `input` goes to standard input. */
export function passlens(args, input) {
  const options = { cwd: root, input, encoding: "utf8", maxBuffer: 2 ** 30 };
  return spawnSync(join(root, "build/native/passlens"), args, options);
}
