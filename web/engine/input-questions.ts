// What the engine says about an input as a whole, and about a run held against LLVM's own result.
import type {} from "./questions.ts";

export type PassName = "regbank" | "insert" | "spill";

/** `bare`: a body with nothing around it. `log`: dumps from several passes. `other`: C, IR or assembly. */
export type InputForm = "mir" | "dump" | "log" | "bare" | "recording" | "other";

export interface InputFunction {
  name: string;
  bytes: number;
  /** Where it starts in the user's text, from 1. */
  line: number;
}

/** Why a pass does not suit the input, with the command that makes an input that does. */
export interface Refusal {
  message: string;
  command: string;
  line: number;
  column: number;
}

export interface InputDescription {
  form: InputForm;
  /** For a status line: "A dump of 3 functions for AArch64, before RegBankSelect". */
  description: string;
  /** "aarch64", "hexagon", "riscv", "x86" or another; null if nothing says. */
  target: string | null;
  has_ir: boolean;
  /** The passes that the input suits, the likeliest first. A whole log may suit two. */
  passes: PassName[];
  /** The pass asked about, or else the first of `passes`. */
  pass: PassName | null;
  /** Set when `passes` is empty. A pass started by name may run all the same. */
  refusal: Refusal | null;
  /** The refusal is for want of a target, which the `target` option can describe. */
  wants_target: boolean;
  /** The functions as `pass` sees them, in input order. */
  functions: InputFunction[];
  /** The input is a log that also holds LLVM's result of `pass`, so `compare` needs no text. */
  has_result: boolean;
}

export interface ReportedFunction {
  /** Its place in InputDescription.functions. */
  index: number;
  name: string;
  /** Higher means more to see; 0 means nothing. Rank by it, then by `index`. */
  score: number;
  /** "2 crossings, both avoidable"; the error's message if it failed. */
  headline: string;
  instructions: number;
  /** Set if this function could not be run; the others are unaffected. */
  error: Refusal | null;
}

export interface Difference {
  /** The user's N in bb.N; null if the difference is in the blocks themselves. */
  block: number | null;
  /** The id of Passlens's instruction there; null if it has none. */
  instruction: number | null;
  /** Each side's instruction as text; null where that side has none. */
  ours: string | null;
  theirs: string | null;
  /** Of `theirs`, in the text that holds it. */
  line: number;
  /** The step to go to; 0 if no step concerns it. */
  step: number;
}

export interface Comparison {
  agrees: boolean;
  /** One plain sentence for either outcome. */
  sentence: string;
  /** Null when they agree. */
  difference: Difference | null;
}

export type ComparedFunction = { index: number; name: string } & (
  | { error: Refusal }
  | ({ error: null } & Comparison)
);

declare module "./questions.ts" {
  interface Questions {
    /** Text that is empty, in UTF-16 or of no known kind fails earlier, in `open`. */
    describe: { takes: { pass?: PassName }; gives: InputDescription };
    /** Runs `count` functions (default: all) from `first`. `options` as for a run, with `pass`. */
    report: {
      takes: { options: RunOptions; first?: number; count?: number };
      gives: { total: number; functions: ReportedFunction[] };
    };
    /** An input of its own, with one function and only what that needs. */
    extract: { takes: { pass: string; function: string }; gives: { text: string } };
    /** `compare` for each function, without a run of one's own. */
    comparisons: {
      takes: { options: RunOptions; text?: string; first?: number; count?: number };
      gives: { total: number; functions: ComparedFunction[] };
    };
    /**
     * Asked of a finished, recording run of regbank or insert. `text` is LLVM's result in any form;
     * without it, the result is taken from the input's own log. If `text` cannot be read, the
     * failure's line and column are in `text`.
     */
    compare: { takes: { text?: string }; gives: Comparison };
  }
}
