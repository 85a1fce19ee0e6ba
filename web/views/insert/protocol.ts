// What the engine says about insert generation: engine/insert/describe.c and questions.c.

/** Bits `low` to `high` of a cell, which belong together. */
export type Run = { low: number; high: number; label: string } & (
  | { kind: "top" }
  /** The digits are highest first. */
  | { kind: "constant"; digits: string }
  /** `from` is the origin's bit at `low`; a repeated run is that one bit throughout. */
  | { kind: "own" | "reference"; origin: string; from: number; repeated: boolean }
);

export interface Strip {
  role: "input" | "before" | "source" | "result" | "field";
  register: string;
  width: number;
  /** Lowest first. */
  runs: Run[];
}

export interface Span {
  low: number;
  high: number;
}

export interface Bits {
  strips: Strip[];
  /** The result's bits that the source cannot give. */
  window?: Span;
  candidate?: Candidate;
}

export type Sieve =
  "empty" | "covered" | "distance" | "copies" | "ranking" | "benefit" | "conflicts" | "cutoff";

export type Phase =
  | "dead_code"
  | "tracking"
  | "ordering"
  | "collection"
  | "removable"
  | Sieve
  | "generation"
  | "check";

export interface Candidate {
  register: string;
  /** Among the register's. */
  index: number;
  /** "insert(%0, %1, 6, 8)" */
  form: string;
  source: string;
  field: string;
  width: number;
  offset: number;
  found_at: number;
  /** Once it is worked out. A long list is cut. */
  removable?: string[];
  removable_count?: number;
}

export interface SettledCandidate extends Candidate {
  fate: Sieve | "generation";
  settled_at: number;
  /** Why it was pruned, as a clause. */
  cause?: string;
}

/** The option that sets a fact which the input lacks, as `key=value`. */
export interface MissingFact {
  option: "opcode" | "argument" | "alignment";
  key: string;
}

export interface Details extends Partial<Bits> {
  formula?: string;
  missing?: MissingFact;
  order?: string[];
  rival?: Candidate;
  distances?: { source: number; field: number; cutoff: number };
  /** The pruned candidate's, then the winner's. */
  scores?: { form: string; size: number; unused: number; uses: number }[];
  reads?: { register: string; uses: number; freeing: number; left: number }[];
  before?: string;
  after?: string;
  differs?: boolean;
}

export interface Stage {
  phase: Phase;
  first_step: number;
  steps: number;
  /** When the phase is over. */
  killed: number;
  survivors: number;
  /** How many it has found, killed or generated at the step asked about. */
  done: number;
}

export interface Funnel {
  stages: Stage[];
  /** Instructions, as dead code. */
  removed: number;
  /** The steps at which the caps were first reached, or 0. */
  full_at: number;
  first_drop_at: number;
  /** The steps at which the checker saw LLVM change a result. */
  faults: number[];
}

export interface DiffLine {
  sign: "+" | "-" | " ";
  block: number;
  instruction: number;
  text: string;
}

declare module "../../engine/questions.ts" {
  interface Questions {
    insert_funnel: { takes: object; gives: Funnel };
    /** The page that holds the candidate numbered `first`, of a register or of a fate. */
    insert_candidates: {
      takes: { register?: string; phase?: Phase; first?: number };
      gives: { candidates: SettledCandidate[]; first: number; page_size: number; count: number };
    };
    insert_bits: { takes: { register: string; candidate?: number | undefined }; gives: Bits };
    /** `step` is 0 if none settled it. */
    insert_why_not: {
      takes: { register: string };
      gives: { sentence: string; step: number; inserted: boolean };
    };
    insert_rows: {
      takes: { instructions: number[] };
      gives: {
        rows: { instruction: number; cell: string; found: number; living: number }[];
        unreached?: number[];
      };
    };
    insert_diff: { takes: object; gives: { lines: DiffLine[]; left_out: number } };
    timing: { takes: object; gives: { times: { name: string; milliseconds: string }[] } };
  }
}
