// What the page and the worker say to each other. The page numbers the inputs and runs.
import type { Failure } from "./error.ts";
import type { RunOptions } from "./questions.ts";

export interface Asking {
  /** An input or a run. */
  handle: number;
  /** Where to leave the run first. */
  seek?: number;
  question: object;
}

export type Call =
  | { call: "open"; handle: number; text: string }
  | { call: "start"; handle: number; input: number; options: RunOptions }
  | { call: "output"; handle: number; input: number; options: RunOptions }
  | { call: "ask"; askings: Asking[] }
  | { call: "warm"; pass: string }
  | { call: "free"; handle: number };

export type Outcome<Value = unknown> = { value: Value } | { failure: Failure };

export type Request = Call & { id: number };

/** A call gets any number of `steps` so far, then one outcome. `broken`: replace the worker. */
export type Reply = { id: number } & ({ steps: number } | Outcome | { broken: Failure });

export function plainFailure(status: Failure["status"], message: string): Failure {
  return { status, message, line: 0, column: 0, command: "" };
}

export const CANCELLED = plainFailure("bad-usage", "this work was cancelled");

export const isCancelled = ({ message }: Failure) => message === CANCELLED.message;
