// What engine/spill says of its steps and answers to its questions. Every amount is a string, in
// units of the entry frequency.

export type State = "register" | "stack" | "undecided";
export type Side = "entry" | "exit";

export const CONSTRAINTS = ["DontCare", "PrefReg", "PrefSpill", "PrefBoth", "MustSpill"] as const;

export interface Bundle {
  bundle: number;
  state: State;
  /** By a MustSpill. */
  forced: boolean;
  queued: boolean;
  /** Bias and neighbours toward the stack, then toward a register, in hundredths of the longer side. */
  bar: [number, number, number, number];
}

export interface Pull {
  bias: string;
  neighbours: string;
  sum: string;
  /** The sum as LLVM holds it. */
  raw: string;
}

export interface Weighing extends Bundle {
  stack: Pull;
  register: Pull;
  lead: string;
  threshold: string;
  /** The lead from -100 (stack) to 100, magnified so that the threshold falls at 25. */
  gauge: number;
  links: { bundle: number; state: State; weight: string }[];
  link_count: number;
}

/** A constraint on a block's border, or the block as a link. */
export interface Term {
  block: number;
  bundles: number[];
  border?: Side;
  kind: (typeof CONSTRAINTS)[number] | "link";
  weight: string;
  reason: string;
}

export interface Details {
  cost: string;
  /** The first bundles that wait for an update, the next one first. */
  waiting: number[];
  waiting_states: State[];
  waiting_count: number;
  update?: Weighing & {
    before: State;
    phase: "scan" | "worklist" | "recent" | "backward" | "forward";
  };
  recent_positive?: number[];
  terms?: Term[];
  term_count?: number;
}

export interface Problem {
  problem: number;
  register: string;
  /** The register in the MIR that it was split from. */
  original: string;
  candidate: string;
  compact: boolean;
  /** Absent unless a recording says which candidates the allocator took. */
  taken?: boolean;
  crosses_call: boolean;
  in_loop: boolean;
}

export interface CostItem {
  kind: "spill" | "reload" | "penalty";
  block?: number;
  instruction?: number;
  /** The instruction; without one, at the block's exit. */
  after: boolean;
  bundle: number;
  static: boolean;
  cost: string;
  reason: string;
}

export interface Placement {
  answered: boolean;
  cost: string;
  /** Empty but for the placement that is shown. */
  spill_code: CostItem[];
}

export interface Solved extends Problem {
  has_interference: boolean;
  whole_range: boolean;
  threshold: string;
  /** By the run's own solver. */
  shown: Placement;
  llvm: Placement;
  optimum: Placement;
  gap?: string;
  verdict: string;
  decision: string;
  differing: { bundle: number; llvm: State; optimum: State }[];
  /** The ids of the instructions that the problem turns on. */
  relevant: number[];
  /** The steps that end a scan, an iteration or the problem. */
  pauses: number[];
  /** Heights run from 0 to 1000, which stands for `top`. A point is a step and its height. */
  plot: { top: string; optimum: number; points: [number, number][] };
}

export interface BlockMarks {
  block: number;
  bundles: [number, number];
  live: boolean;
  entry?: Term;
  exit?: Term;
  link?: Term;
  /** The logarithm to base 2 of the link's frequency. */
  link_doublings?: number;
  /** Instructions, by id, and borders where the candidate is taken. */
  busy?: (number | Side)[];
}

export interface Place {
  block?: number | undefined;
  instruction?: number | undefined;
  side?: Side | undefined;
}

export interface ListedProblem extends Problem {
  cost?: string;
  gap?: string;
}

declare module "../../engine/questions.ts" {
  interface Questions {
    /** The most interesting first, and at most 200 of them. */
    spill_problems: {
      takes: { text?: string; register?: string };
      gives: { problems: ListedProblem[]; count: number };
    };
    spill_outcome: {
      takes: object;
      gives: { assumed: boolean; problem_count: number; solved?: Solved };
    };
    /** `bundles` holds the active ones at those blocks' borders. `brief` leaves out the terms. */
    spill_marks: {
      takes: { blocks: number[]; brief: boolean };
      gives: { blocks: BlockMarks[]; bundles: Bundle[] };
    };
    spill_bundle: {
      takes: { bundle: number };
      gives: {
        deciding_step: number;
        weighing?: Weighing;
        terms: Term[];
        term_count: number;
      };
    };
    /** `place` is its name in the options "interference" and "constraint". */
    spill_place: {
      takes: Place;
      gives: { place: string; busy: boolean; branches: { to: number; probability: string }[] };
    };
  }
}
