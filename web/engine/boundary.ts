// One engine in one wasm instance, and the passing of strings and failures across its boundary.
import instantiate, { type Wasm } from "#wasm/engine.mjs";
import { FAILURES, PasslensError } from "./error.ts";

export const OK = 0;
export const DONE = 1;

// The layout of pl_error, in bytes.
const MESSAGE_OFFSET = 12;
const COMMAND_OFFSET = MESSAGE_OFFSET + 512;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export type Writer = (text: string) => void;

export class Boundary {
  readonly engine: number;
  /** The pl_writer that hands a run's output to the entry in `writers` under its `user`. */
  readonly writer: number;
  readonly writers = new Map<number, Writer>();

  private constructor(readonly wasm: Wasm) {
    this.engine = wasm._pl_engine_new(0);
    this.writer = wasm.addFunction((user = 0, bytes = 0, length = 0) => {
      this.writers.get(user)?.(decoder.decode(wasm.HEAPU8.subarray(bytes, bytes + length)));
    }, "viii");
  }

  static async load(wasmBinary: ArrayBuffer | Uint8Array): Promise<Boundary> {
    return new Boundary(await instantiate({ wasmBinary }));
  }

  /** Copies text into the engine's memory, with a NUL after it. The caller frees the pointer. */
  put(text: string | Uint8Array): { pointer: number; length: number } {
    const bytes = typeof text === "string" ? encoder.encode(text) : text;
    const pointer = this.wasm._malloc(bytes.length + 1);
    if (!pointer) {
      throw new PasslensError({
        status: "out-of-memory",
        message: "out of memory",
        line: 0,
        column: 0,
        command: "",
      });
    }
    this.wasm.HEAPU8.set(bytes, pointer);
    this.wasm.HEAPU8[pointer + bytes.length] = 0;
    return { pointer, length: bytes.length };
  }

  withText<T>(text: string | Uint8Array, use: (pointer: number, length: number) => T): T {
    const { pointer, length } = this.put(text);
    try {
      return use(pointer, length);
    } finally {
      this.wasm._free(pointer);
    }
  }

  string(pointer: number): string {
    const memory = this.wasm.HEAPU8;
    return decoder.decode(memory.subarray(pointer, memory.indexOf(0, pointer)));
  }

  /** Throws the failure of the engine's latest call. */
  fail(): never {
    const error = this.wasm._pl_last_error(this.engine);
    const [status = 0, line = 0, column = 0] = this.wasm.HEAPU32.subarray(error / 4, error / 4 + 3);
    throw new PasslensError({
      status: FAILURES[status - DONE - 1] ?? "bad-usage",
      message: this.string(error + MESSAGE_OFFSET),
      line,
      column,
      command: this.string(error + COMMAND_OFFSET),
    });
  }

  /** Returns the answer as JSON text. */
  ask(input: number, run: number, question: object): string {
    const answer = this.withText(JSON.stringify(question), (text) =>
      this.wasm._pl_ask(this.engine, input, run, text),
    );
    return answer ? this.string(answer) : this.fail();
  }
}
