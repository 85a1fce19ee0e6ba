// The Web Worker that holds the engine. It takes steps in short batches, so that questions about
// other runs are answered meanwhile and a run that is freed stops.
import wasmUrl from "../../build/wasm/engine.wasm?url";
import { Engine, type Input, Run } from "./api.ts";
import { PasslensError } from "./error.ts";
import {
  type Asking,
  CANCELLED,
  type Outcome,
  plainFailure,
  type Reply,
  type Request,
} from "./messages.ts";
import type { Question, QuestionName } from "./questions.ts";

const BATCH_MILLISECONDS = 25;
const STEPS_BETWEEN_CLOCK_READINGS = 64;

const tableUrls = import.meta.glob<string>(
  ["../../engine/targets/tables/*.tsv", "!**/generic.tsv"],
  { eager: true, query: "?url", import: "default" },
);

async function download(url: string): Promise<Uint8Array> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} could not be loaded (${response.status})`);
  return new Uint8Array(await response.arrayBuffer());
}

const loading = Engine.load({
  wasm: () => download(wasmUrl),
  table: (name) => download(tableUrls[`../../engine/targets/tables/${name}.tsv`] ?? name),
});

/** Null while a run waits for a table. */
const held = new Map<number, Input | Run | null>();
/** The input of each run, which takes the run with it. */
const inputOf = new Map<number, number>();

function find(handle: number): Input | Run {
  const found = held.get(handle);
  if (!found) throw new PasslensError(CANCELLED);
  return found;
}

function free(handle: number): void {
  const found = held.get(handle);
  held.delete(handle);
  inputOf.delete(handle);
  for (const [run, input] of inputOf) if (input === handle) free(run);
  if (found instanceof Run) found.stop();
  else found?.close();
}

const reply = (message: Reply) => postMessage(message);

// Unlike a timer, a message is not delayed when it is nested or the tab is hidden.
function letMessagesIn(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  }).then(() => port1.close());
}

async function runToEnd(request: Request & { call: "start" | "output" }, pieces?: string[]) {
  const { id, handle } = request;
  if (!held.has(handle)) throw new PasslensError(CANCELLED);
  inputOf.set(handle, request.input);
  (held.get(handle) as Run | null)?.stop();
  const input = find(request.input) as Input;
  const run = input.start(request.options, pieces && ((piece) => pieces.push(piece)));
  held.set(handle, run);
  let deadline = performance.now() + BATCH_MILLISECONDS;
  for (let steps = 0; run.step(STEPS_BETWEEN_CLOCK_READINGS); ) {
    steps += STEPS_BETWEEN_CLOCK_READINGS;
    if (performance.now() < deadline) continue;
    reply({ id, steps });
    await letMessagesIn();
    find(handle); // throws if it was freed meanwhile
    deadline = performance.now() + BATCH_MILLISECONDS;
  }
  return run;
}

function answer({ handle, seek, question }: Asking): unknown {
  const subject = find(handle);
  if (subject instanceof Run && seek !== undefined) subject.seek(seek);
  return subject.ask(question as Question<QuestionName>);
}

async function attempt(engine: Engine, work: () => unknown): Promise<Outcome> {
  try {
    return { value: await engine.withTables(work) };
  } catch (error) {
    // Wasm memory never shrinks, so a new worker is the way to give it back.
    if (error instanceof PasslensError && error.failure.status !== "out-of-memory")
      return { failure: error.failure };
    throw error;
  }
}

async function serve(engine: Engine, request: Request): Promise<Outcome> {
  switch (request.call) {
    case "open":
      return attempt(engine, () => void held.set(request.handle, engine.open(request.text)));
    case "start":
      held.set(request.handle, null);
      return attempt(engine, async () => {
        const run = await runToEnd(request);
        return { summary: run.ask({ ask: "run" }), ...run.ask({ ask: "notable" }) };
      });
    case "output":
      held.set(request.handle, null);
      return attempt(engine, async () => {
        const pieces: string[] = [];
        await runToEnd(request, pieces);
        return new Blob(pieces);
      });
    case "ask": {
      const outcomes: Outcome[] = [];
      for (const asking of request.askings)
        outcomes.push(await attempt(engine, () => answer(asking)));
      return { value: outcomes };
    }
    case "free":
      return { value: free(request.handle) };
  }
}

addEventListener("message", async ({ data: request }: MessageEvent<Request>) => {
  try {
    reply({ id: request.id, ...(await serve(await loading, request)) });
  } catch (error) {
    const broken =
      error instanceof PasslensError
        ? error.failure
        : plainFailure("limit", `the engine stopped: ${(error as Error).message}`);
    reply({ id: request.id, broken });
  }
});
