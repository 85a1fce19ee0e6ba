// Has the engine score an input's functions, a batch at a time. Scores are kept with the input.
import type { InputDescription, ReportedFunction } from "../engine/input-questions.ts";
import type { Source } from "../engine/session.ts";
import { batchSize } from "../model/ranking.ts";

const kept = new WeakMap<Source, Map<string, ReportedFunction[]>>();

/** By the function's index; it grows as `scoreFunctions` goes on. */
export function reportsOf(source: Source, pass: string): ReportedFunction[] {
  const byPass = kept.get(source) ?? new Map<string, ReportedFunction[]>();
  const reports = byPass.get(pass) ?? [];
  kept.set(source, byPass.set(pass, reports));
  return reports;
}

export async function scoreFunctions(
  source: Source,
  pass: string,
  { functions }: InputDescription,
  signal: AbortSignal,
  onBatch?: () => void,
): Promise<ReportedFunction[]> {
  const reports = reportsOf(source, pass);
  while (reports.length < functions.length) {
    const first = reports.length;
    const batch = { options: { pass }, first, count: batchSize(functions, first) };
    for (const report of (await source.ask({ ask: "report", ...batch }, signal)).functions)
      reports[report.index] = report;
    onBatch?.();
  }
  return reports;
}
