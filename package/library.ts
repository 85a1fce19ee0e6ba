// What the package's entries for Node and for browsers share.
import { Engine } from "../web/engine/api.ts";

export { default as wasmUrl } from "../build/wasm/engine.wasm?url";

const TABLES = import.meta.glob<string>("../engine/targets/tables/*.tsv", {
  query: "?raw",
  import: "default",
  eager: true,
});

/** An engine with every table loaded, so that no call of its ever has to wait. */
export async function loadWith(wasm: () => Promise<ArrayBuffer | Uint8Array>): Promise<Engine> {
  const tables = new Map(
    Object.entries(TABLES).map(([path, rows]) => [path.replace(/.*\/|\.tsv$/g, ""), rows]),
  );
  const engine = await Engine.load({ wasm, table: async (name) => tables.get(name) ?? "" });
  for (const name of tables.keys()) await engine.loadTable(name);
  return engine;
}
