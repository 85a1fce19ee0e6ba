// import { load } from "passlens", in Node.
import { readFile } from "node:fs/promises";
import type { Engine } from "./exports.ts";
import { loadWith, wasmUrl } from "./library.ts";

export * from "./exports.ts";

export function load(): Promise<Engine> {
  return loadWith(() => readFile(new URL(wasmUrl)));
}
