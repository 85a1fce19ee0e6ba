// What the engine says about RegBankSelect: its options, its steps' details and its questions, as
// engine/regbank/{details,questions}.c write them. Banks go by their names in MIR. Frequencies and
// totals are per call of the function, written for people: "32", "0.625".
import type { Step } from "../../engine/questions.ts";
import type { Site } from "../../picture/protocol.ts";

export type Mode = "fast" | "greedy" | "optimal";

export interface RegbankOptions {
  mode?: Mode;
  /** The text of a target file. */
  target?: string;
  /** "%7=fpr" */
  pin?: readonly string[];
  /** "gpr:fpr=10", from the first bank to the second; or "gpr:fpr=impossible". */
  "copy-cost"?: readonly string[];
  /** "bb.1:bb.2=0.25" */
  probability?: readonly string[];
  /** The `setting` of an Assumption. */
  assume?: readonly string[];
}

export interface Bank {
  /** "gpr" */
  name: string;
  /** "GPR", as sentences have it. */
  label: string;
  slot: number;
  /** The widest value that it holds, in bits. */
  size: number;
}

export interface TargetSummary {
  name: string;
  banks: Bank[];
  /** Between each two banks, with any what-if applied; null if there is no such copy. */
  copy_costs: { from: string; to: string; cost: number | null }[];
  /** The bank of each class, bank and physical register in the function: "gpr64", "fpr", "$w0". */
  bank_of: Record<string, string>;
}

export interface RepairPoint {
  site: Site;
  /** It takes a new block on the edge. */
  split: boolean;
  frequency: string;
}

/** Where a mapping wants one operand, and what it takes to get it there. */
export interface OperandMapping {
  /** Its index in the instruction. */
  operand: number;
  /** As it was before the step: "%7". */
  register: string;
  defines: boolean;
  /** Its bank before the step. */
  current: string | null;
  /** One part, unless the value is broken down. */
  parts: { bank: string; start: number; length: number }[];
  repair: "none" | "reassign" | "insert" | "impossible";
  /** The rest is about an inserted repair, but for `note`. */
  code: "COPY" | "unmerge" | "merge" | null;
  /** The banks that the repair moves the value between. */
  from: string | null;
  to: string | null;
  /** Of one repair; null if there is none. */
  cost: number | null;
  points: RepairPoint[];
  /** Why the repair is impossible, or how a split was avoided. */
  note: string | null;
}

export interface Alternative {
  /** "default", "on FPR", or its name in a target file. */
  name: string;
  chosen: boolean;
  /** Of the instruction alone. */
  cost: number;
  operands: OperandMapping[];
  /** Fast mode prices nothing. "cut-off": dropped once it was dearer than the best so far. */
  outcome: "unpriced" | "priced" | "cut-off" | "saturated" | "impossible";
  /** "1 + 4 + 4", with any split as "2 × 0.97". In optimal mode: "4.62 + 253". */
  sum: string | null;
  /** Greedy: per run of the block. Optimal: the whole function's, if this choice alone changed. */
  total: string | null;
  /** Why it is impossible. */
  fault: string | null;
}

export interface Assumption {
  /** "that the IR does not use %ir.p as a float" */
  text: string;
  /** For the option `assume`: the first confirms the assumption, the second denies it. */
  choices: { label: string; setting: string }[];
}

export interface MappingDetails {
  /** `statement` is the rule in general; `because` is what it looked at here. */
  rule: { name: string; statement: string; because: string };
  alternatives: Alternative[];
  assumption: Assumption | null;
}

export interface SolveDetails {
  /** How many instructions had a choice of mappings, and how many depart from the default. */
  choices: number;
  changed: number;
  fast_cost: string;
  cost: string;
  proven: boolean;
}

/**
 * "weigh" comes just before an instruction's "map", with the same details and nothing changed yet,
 * when Greedy has alternatives that need repairs: the time to draw their ghosts. "fail" is the last
 * step of a function that cannot be mapped. "solve" is the first step of optimal mode.
 */
export type RegbankStep =
  | (Step<MappingDetails> & { kind: "map" | "weigh" | "fail" })
  | (Step<SolveDetails> & { kind: "solve" });

/** A value changing banks. `instruction` and `operand` identify it, and are where it is read. */
export interface Crossing {
  kind: "copy" | "bitcast" | "phi" | "breakdown";
  instruction: number;
  operand: number;
  block: number;
  /** Where it happens: on its row, or on the edge of a phi's input. */
  site: Site;
  /** The pass inserted it. */
  repair: boolean;
  register: string;
  from: string;
  to: string;
  frequency: string;
  /** The copy cost times the frequency. */
  cost: string;
}

export interface RankedCrossing extends Crossing {
  /** The step in which it comes to exist. */
  step: number;
  avoidable: boolean;
  /** What the optimum does about it, in a sentence. */
  verdict: string;
}

/** A repair's instruction. It is a pending row until its step. */
export interface RepairMark {
  instruction: number;
  block: number;
  step: number;
  applied: boolean;
  code: "COPY" | "unmerge" | "merge";
  register: string;
  from: string | null;
  to: string;
  cost: number;
  frequency: string;
  /** It is in a block that split an edge. */
  split: boolean;
  /** The operand that it serves. */
  operand: { instruction: number; index: number };
}

export interface Link {
  step: number;
  sentence: string;
  block: number;
  instruction: number;
  register: string;
}

export interface ModeTotals {
  mode: Mode;
  /** The function could not be mapped, so the figures are of a part of it. */
  failed: boolean;
  /** Crossings times their costs, plus the mappings' own costs on a target from a file. */
  cost: string;
  /** Its cost beside the dearest mode's, from 0 to 100. */
  share: number;
  /** How many crossings there are, and how often they run. */
  crossings: number;
  crossings_per_call: string;
  splits: number;
  /** Where its crossings are, by the input's own blocks and instructions; the hottest 200. */
  sites: { site: Site; register: string; from: string; to: string; frequency: string }[];
}

export interface Difference {
  register: string;
  /** Of its definition. */
  block: number;
  instruction: number;
  banks: Record<Mode, string | null>;
}

declare module "../../engine/questions.ts" {
  interface Questions {
    /** Ask it once per run. */
    regbank_target: { takes: object; gives: TargetSummary };
    /** For these blocks, as of the step: every repair of the run, and the crossings that exist. */
    regbank_marks: {
      takes: { blocks: number[] };
      gives: { repairs: RepairMark[]; crossings: Crossing[] };
    };
    /** As of the step, so ask at the last. The hottest 500; the counts are of all. */
    regbank_crossings: {
      takes: object;
      gives: { crossings: RankedCrossing[]; count: number; avoidable: number; proven: boolean };
    };
    /** "Why this fmov?": a crossing, then each decision behind it. Ask at the last step. */
    regbank_why: { takes: { instruction: number; operand: number }; gives: { links: Link[] } };
    /** The same at any step. `step` is null if the input or a pin gave the bank, or nothing does. */
    regbank_decided: {
      takes: { register: string };
      gives: { step: number | null; pinned: boolean; pins: string[] };
    };
    /** All three modes under the run's target and what-ifs. The hottest 2,000 differences. */
    regbank_compare: {
      takes: object;
      gives: { modes: ModeTotals[]; differences: Difference[]; count: number; proven: boolean };
    };
  }
}
