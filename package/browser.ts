// import { load } from "passlens", in a browser.
import type { Engine } from "./exports.ts";
import { loadWith, wasmUrl } from "./library.ts";

export * from "./exports.ts";

export function load(): Promise<Engine> {
  return loadWith(async () => (await fetch(wasmUrl)).arrayBuffer());
}
