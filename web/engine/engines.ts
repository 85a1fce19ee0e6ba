// The worker's engines, each fetched when it is first wanted: a small one per pass, and for long
// texts the whole engine, which is compiled for speed.
import wholeUrl from "../../build/wasm/engine.wasm?url";
import { Engine, type Input } from "./api.ts";

/** Below this, the whole engine saves less time than it takes to fetch. */
const LEAST_LONG_CHARACTERS = 8_000_000;

const wasmUrls = import.meta.glob<string>("../../build/wasm/page/*.wasm", {
  eager: true,
  query: "?url",
  import: "default",
});
const tableUrls = import.meta.glob<string>(
  ["../../engine/targets/tables/*.tsv", "!**/generic.tsv"],
  { eager: true, query: "?url", import: "default" },
);

const wasmUrlOf = (pass?: string) => wasmUrls[`../../build/wasm/page/${pass}.wasm`];

async function download(url: string): Promise<Uint8Array> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} could not be loaded (${response.status})`);
  return new Uint8Array(await response.arrayBuffer());
}

const tables = new Map<string, Uint8Array>();

/** Each engine takes its own copy of a table, from one download. */
async function table(name: string): Promise<Uint8Array> {
  const url = tableUrls[`../../engine/targets/tables/${name}.tsv`] ?? name;
  const rows = tables.get(name) ?? (await download(url));
  tables.set(name, rows);
  return rows;
}

const loaded = new Map<string, Promise<Engine>>();
let latestUrl = wasmUrlOf("regbank") ?? "";

function engineAt(url: string): Promise<Engine> {
  const engine = loaded.get(url) ?? Engine.load({ wasm: () => download(url), table });
  loaded.set(url, engine);
  return engine;
}

/** With no pass, any engine will do, so it is the latest. */
export function engineFor(pass: string | undefined, opened: Opened | undefined): Promise<Engine> {
  latestUrl = wasmUrlOf(pass) ?? latestUrl;
  // The page that is exported as one file carries only the small engines.
  const whole = import.meta.env.MODE !== "standalone" && opened?.isLong;
  return engineAt(whole ? wholeUrl : latestUrl);
}

/** Loads an engine that nothing waits for yet. What fails to load is tried anew when it is needed. */
export async function warm(pass: string): Promise<void> {
  const url = wasmUrlOf(pass) ?? latestUrl;
  const engine = await engineAt(url).catch(() => void loaded.delete(url));
  for (const path of Object.keys(tableUrls))
    await engine?.loadTable(path.replace(/.*\/|\.tsv$/g, "")).catch(() => {});
}

/** A text, opened in each engine that comes to need it. */
export class Opened {
  readonly #inputs = new Map<Engine, Input>();

  constructor(private readonly text: string) {}

  get isLong(): boolean {
    return this.text.length >= LEAST_LONG_CHARACTERS;
  }

  in(engine: Engine): Input {
    const input = this.#inputs.get(engine) ?? engine.open(this.text);
    this.#inputs.set(engine, input);
    return input;
  }

  close(): void {
    for (const input of this.#inputs.values()) input.close();
  }
}
