// The order of a module's functions, and the batches in which the engine scores them.
import type { InputFunction, ReportedFunction } from "../engine/input-questions.ts";

const BATCH_BYTES = 300_000;

/** How many functions from `first` make one batch: at least one. */
export function batchSize(functions: readonly InputFunction[], first: number): number {
  let count = 0;
  for (let bytes = 0; first + count < functions.length && bytes < BATCH_BYTES; count++)
    bytes += functions[first + count]?.bytes ?? 0;
  return count;
}

/** The indices of the functions whose names hold `query`, with most to see first. */
export function ranked(
  functions: readonly InputFunction[],
  reports: readonly ReportedFunction[],
  query = "",
): number[] {
  const wanted = query.trim().toLowerCase();
  const score = (index: number) => (reports[index]?.error ? -1 : (reports[index]?.score ?? 0));
  return [...functions.keys()]
    .filter((index) => functions[index]?.name.toLowerCase().includes(wanted))
    .sort((a, b) => score(b) - score(a) || a - b);
}
