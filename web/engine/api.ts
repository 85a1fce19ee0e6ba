// The step API, for Node and browsers: engine/include/passlens.h as objects.
import { Boundary, DONE, OK, type Writer } from "./boundary.ts";
import { PasslensError } from "./error.ts";
import type { Answer, Question, QuestionName, RunOptions } from "./questions.ts";

/** Where the engine's files come from. */
export interface Assets {
  wasm(): Promise<ArrayBuffer | Uint8Array>;
  /** engine/targets/tables/NAME.tsv */
  table(name: string): Promise<string | Uint8Array>;
}

export class Engine {
  private constructor(
    private readonly boundary: Boundary,
    private readonly assets: Assets,
  ) {}

  static async load(assets: Assets): Promise<Engine> {
    return new Engine(await Boundary.load(await assets.wasm()), assets);
  }

  get version(): string {
    return this.boundary.string(this.boundary.wasm._pl_version());
  }

  async loadTable(name: string): Promise<void> {
    const rows = await this.assets.table(name);
    const { boundary } = this;
    const status = boundary.withText(name, (key) =>
      boundary.withText(rows, (text, length) =>
        boundary.wasm._pl_provide_table(boundary.engine, key, text, length),
      ),
    );
    if (status !== OK) boundary.fail();
  }

  /** Does `work` anew each time it fails for want of a table, with that table loaded. */
  async withTables<T>(work: () => T | Promise<T>): Promise<T> {
    for (;;) {
      try {
        return await work();
      } catch (error) {
        if (!(error instanceof PasslensError) || error.failure.status !== "needs-table")
          throw error;
        await this.loadTable(error.failure.message);
      }
    }
  }

  open(text: string | Uint8Array): Input {
    return new Input(this.boundary, text);
  }
}

export class Input {
  #handle: number;
  readonly #text: number;
  readonly #runs = new Set<Run>();

  /** Use Engine.open. */
  constructor(
    private readonly boundary: Boundary,
    text: string | Uint8Array,
  ) {
    const { pointer, length } = boundary.put(text);
    this.#text = pointer;
    this.#handle = boundary.wasm._pl_open(boundary.engine, pointer, length);
    if (this.#handle) return;
    boundary.wasm._free(pointer);
    boundary.fail();
  }

  ask<Name extends QuestionName>(question: Question<Name>): Answer<Name> {
    return JSON.parse(this.boundary.ask(live(this.#handle), 0, question));
  }

  /** `write` gets each function's result once that function is finished. */
  start(options: RunOptions, write?: Writer): Run {
    const run: Run = new Run(this.boundary, live(this.#handle), options, write, () =>
      this.#runs.delete(run),
    );
    this.#runs.add(run);
    return run;
  }

  /** Runs a pass to its end, and returns what the command line would print. */
  output(options: RunOptions): string {
    const pieces: string[] = [];
    const run = this.start(options, (piece) => pieces.push(piece));
    try {
      run.finish();
    } finally {
      run.stop();
    }
    return pieces.join("");
  }

  /** Frees the input, and stops its runs. */
  close(): void {
    if (!this.#handle) return;
    for (const run of this.#runs) run.stop();
    this.boundary.wasm._pl_close(this.#handle);
    this.boundary.wasm._free(this.#text);
    this.#handle = 0;
  }
}

let lastWriterKey = 0;

export class Run {
  #handle: number;
  readonly #writerKey = ++lastWriterKey;

  /** Use Input.start. */
  constructor(
    private readonly boundary: Boundary,
    input: number,
    options: RunOptions,
    write: Writer | undefined,
    private readonly onStop: () => void,
  ) {
    if (write) boundary.writers.set(this.#writerKey, write);
    this.#handle = boundary.withText(JSON.stringify(options), (text) =>
      boundary.wasm._pl_start(input, text, write ? boundary.writer : 0, this.#writerKey),
    );
    if (this.#handle) return;
    boundary.writers.delete(this.#writerKey);
    boundary.fail();
  }

  /** Makes one decision, or `count` of them. False if it ran out of decisions first. */
  step(count = 1): boolean {
    const status = this.boundary.wasm._pl_advance(live(this.#handle), Math.min(count, 2 ** 31 - 1));
    if (status !== OK && status !== DONE) this.boundary.fail();
    return status === OK;
  }

  finish(): void {
    while (this.step(Number.POSITIVE_INFINITY));
  }

  /** Goes to the state after `step` decisions; 0 is the input. */
  seek(step: number): void {
    if (this.boundary.wasm._pl_seek(live(this.#handle), step) !== OK) this.boundary.fail();
  }

  ask<Name extends QuestionName>(question: Question<Name>): Answer<Name> {
    return JSON.parse(this.boundary.ask(0, live(this.#handle), question));
  }

  /** Frees the run. */
  stop(): void {
    this.boundary.wasm._pl_stop(this.#handle);
    this.boundary.writers.delete(this.#writerKey);
    this.#handle = 0;
    this.onStop();
  }
}

function live(handle: number): number {
  if (!handle) throw new Error("this input or run has been freed");
  return handle;
}
