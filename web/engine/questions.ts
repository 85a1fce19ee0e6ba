// The questions that the engine answers, each with what it takes and what it gives. The picture and
// each pass add their own by merging into `Questions`.

/** A run's options: the pass, and the command line's options under the same names. */
export interface RunOptions {
  pass: string;
  function?: string;
  /** Keep the steps, so that the run can seek and be asked about them. */
  record?: boolean;
  [option: string]: string | number | boolean | readonly string[] | undefined;
}

export interface StepSummary {
  /** From 1. */
  step: number;
  kind: string;
  /** The LLVM function that the step corresponds to; null if it is Passlens's own. */
  llvm_function: string | null;
  notable: boolean;
  /** The input lacks a fact that LLVM would read here. */
  assumed: boolean;
  /** The user's N in bb.N. */
  block?: number;
  /** The instruction's id. */
  instruction?: number;
  /** As the user writes it: "%7". */
  register?: string;
  sentence: string;
}

export interface Step<Details = unknown> extends StepSummary {
  details: Details;
}

export interface RunSummary {
  pass: string;
  function: string;
  origin: "llvm" | "passlens";
  steps: number;
  position: number;
  finished: boolean;
  warnings: { line: number; column: number; message: string }[];
}

export interface Questions {
  run: { takes: object; gives: RunSummary };
  step: { takes: object; gives: Step };
  steps: { takes: { numbers: number[] }; gives: { steps: StepSummary[] } };
  notable: { takes: object; gives: { notable: number[]; assumed: number[] } };
  result: { takes: object; gives: { text: string } };
}

export type QuestionName = keyof Questions;

/** With `at`, the answer is as of that step. */
export type Question<Name extends QuestionName> = {
  ask: Name;
  at?: number;
} & Questions[Name]["takes"];
export type Answer<Name extends QuestionName> = Questions[Name]["gives"];
