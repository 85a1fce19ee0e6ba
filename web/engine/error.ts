/** In the order of `pl_status`, from its third. */
export const FAILURES = [
  "bad-input",
  "unsupported",
  "bad-usage",
  "limit",
  "out-of-memory",
  "needs-table",
] as const;

export interface Failure {
  status: (typeof FAILURES)[number];
  message: string;
  /** From 1; 0 when the failure has no position. */
  line: number;
  column: number;
  /** A shell command that makes the right input, or empty. */
  command: string;
}

export class PasslensError extends Error {
  override readonly name = "PasslensError";

  constructor(readonly failure: Failure) {
    super(failure.line ? `${failure.line}:${failure.column}: ${failure.message}` : failure.message);
  }
}
