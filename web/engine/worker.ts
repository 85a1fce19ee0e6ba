// The Web Worker that holds the engines. It takes steps in short batches, so that questions about
// other runs are answered meanwhile and a run that is freed stops.
import type { Engine, Run } from "./api.ts";
import { engineFor, Opened, warm } from "./engines.ts";
import { PasslensError } from "./error.ts";
import {
  type Asking,
  CANCELLED,
  type Outcome,
  plainFailure,
  type Reply,
  type Request,
} from "./messages.ts";
import type { Question, QuestionName, RunOptions } from "./questions.ts";

const BATCH_MILLISECONDS = 25;
const STEPS_BETWEEN_CLOCK_READINGS = 64;

interface HeldRun {
  pass: string;
  /** The handle of its input, which takes the run with it. */
  input: number;
  /** Absent while it waits for its engine. */
  run?: Run;
}

const inputs = new Map<number, Opened>();
const runs = new Map<number, HeldRun>();

function find<Value>(held: Map<number, Value>, handle: number): Value {
  const found = held.get(handle);
  if (!found) throw new PasslensError(CANCELLED);
  return found;
}

function free(handle: number): void {
  for (const [each, { input, run }] of runs) {
    if (each !== handle && input !== handle) continue;
    run?.stop();
    runs.delete(each);
  }
  inputs.get(handle)?.close();
  inputs.delete(handle);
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

async function attempt(
  pass: string | undefined,
  input: number,
  work: (engine: Engine) => unknown,
): Promise<Outcome> {
  const engine = await engineFor(pass, inputs.get(input));
  try {
    return { value: await engine.withTables(() => work(engine)) };
  } catch (error) {
    // Wasm memory never shrinks, so a new worker is the way to give it back.
    if (error instanceof PasslensError && error.failure.status !== "out-of-memory")
      return { failure: error.failure };
    throw error;
  }
}

function runToEnd({ call, id, handle, input, options }: Request & { call: "start" | "output" }) {
  runs.set(handle, { pass: options.pass, input });
  return attempt(options.pass, input, async (engine) => {
    const held = find(runs, handle);
    held.run?.stop(); // it failed for want of a table
    const pieces: string[] = [];
    const write = call === "output" ? (piece: string) => pieces.push(piece) : undefined;
    const run = find(inputs, input).in(engine).start(options, write);
    held.run = run;
    let deadline = performance.now() + BATCH_MILLISECONDS;
    for (let steps = 0; run.step(STEPS_BETWEEN_CLOCK_READINGS); ) {
      steps += STEPS_BETWEEN_CLOCK_READINGS;
      if (performance.now() < deadline) continue;
      reply({ id, steps });
      await letMessagesIn();
      find(runs, handle); // throws if it was freed meanwhile
      deadline = performance.now() + BATCH_MILLISECONDS;
    }
    if (write) return new Blob(pieces);
    return { summary: run.ask({ ask: "run" }), ...run.ask({ ask: "notable" }) };
  });
}

function answer({ handle, seek, question }: Asking): Promise<Outcome> {
  const named: { pass?: string; options?: RunOptions } = question;
  const { pass = named.options?.pass ?? named.pass, input = handle } = runs.get(handle) ?? {};
  return attempt(pass, input, (engine) => {
    const run = runs.get(handle)?.run;
    if (seek !== undefined) run?.seek(seek);
    return (run ?? find(inputs, handle).in(engine)).ask(question as Question<QuestionName>);
  });
}

async function serve(request: Request): Promise<Outcome> {
  switch (request.call) {
    case "open":
      return { value: void inputs.set(request.handle, new Opened(request.text)) };
    case "start":
    case "output":
      return runToEnd(request);
    case "ask": {
      const outcomes: Outcome[] = [];
      for (const asking of request.askings) outcomes.push(await answer(asking));
      return { value: outcomes };
    }
    case "warm":
      return { value: await warm(request.pass) };
    case "free":
      return { value: free(request.handle) };
  }
}

addEventListener("message", async ({ data: request }: MessageEvent<Request>) => {
  try {
    reply({ id: request.id, ...(await serve(request)) });
  } catch (error) {
    const broken =
      error instanceof PasslensError
        ? error.failure
        : plainFailure("limit", `the engine stopped: ${(error as Error).message}`);
    reply({ id: request.id, broken });
  }
});
