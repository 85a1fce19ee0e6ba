// The questions that feed the picture, as engine/api/questions answers them. Lengths are
// in picture units, which are pixels at 100%.

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Room that a pass's view wants kept clear, in every block alike. */
export interface Room {
  /** Above and below a block, where edges only run straight down. */
  above?: number;
  below?: number;
  /** To the right of a block. */
  beside?: number;
  /** Inside a block, after its longest row, for badges. In characters. */
  badge?: number;
  /** The same, but only after the rows that the pass adds. */
  added_badge?: number;
  /** If given, only these instructions have rows. */
  only?: number[] | undefined;
}

export interface LaidBlock extends Box {
  /** The user's N in bb.N. */
  number: number;
  /** "loop" in bb.2.loop, cut to fit; may be empty. */
  name: string;
  /** Relative to the entry: "32", "0.625". Null if the entry does not reach the block. */
  frequency: string | null;
  /** From 0 to 100, by the logarithm of the frequency. */
  heat: number;
  /** Made by the pass, on an edge that it split. */
  added: boolean;
  /** How many instructions `Room.only` left out. */
  hidden: number;
  /** The id of the instruction on each row. Debug instructions have no row. */
  rows: number[];
}

export interface LaidEdge {
  from: number;
  to: number;
  /** x, y, x, y, ... from the bottom of `from` to the top of `to`. */
  points: number[];
  /** "62.5%"; null for a block's only edge. */
  probability: string | null;
  /** The x and y at which to write the probability, if there is room. */
  label: [number, number] | null;
  /** Null where only the blocks' frequencies are known. */
  frequency: string | null;
  heat: number;
  /** It goes back to a loop's header. */
  back: boolean;
  /** It is on the likeliest way through the function or through a loop. */
  hot: boolean;
}

export interface LaidLoop extends Box {
  header: number;
  /** 1 if it is in no other. */
  depth: number;
  irreducible: boolean;
}

/** All that ever exists in the run has its place, so one layout serves every step. */
export interface Layout {
  function: string;
  width: number;
  height: number;
  metrics: { column: number; row: number; header: number; gutter: number; padding: number };
  /** In the function's order, so the entry is first. */
  blocks: LaidBlock[];
  edges: LaidEdge[];
  /** Each comes before those inside it. */
  loops: LaidLoop[];
}

/** As it comes from the engine; unpack.ts makes it a Layout. */
export interface PackedLayout extends Omit<Layout, "blocks" | "edges"> {
  words: (string | null)[];
  rows: number[];
  blocks: number[];
  edges: number[];
}

export interface Token {
  text: string;
  kind: "plain" | "dim" | "opcode" | "virtual" | "physical" | "block";
  /** The operand's index in its instruction. */
  operand?: number;
  /** "%7" or "$w0". A virtual register's text starts with a blank column, for its shape. */
  register?: string;
  /** A virtual register's class or bank at the step asked about; null for `_`. */
  class?: string | null;
  defines?: boolean;
  block?: number;
}

export interface Row {
  instruction: number;
  /** A pending row is yet to be added by the pass. */
  presence: "present" | "pending" | "erased";
  added: boolean;
  tokens: Token[];
  /** The whole instruction, as MIR. */
  text: string;
}

/** Rows that are each cut to `columns` characters. */
export interface RowGroup {
  instructions: number[];
  columns?: number;
}

/** An instruction, or without one a block. */
export interface Place {
  block: number;
  instruction?: number;
}

/** "on" a pending row writes the label where the instruction will be. */
export type Site =
  | { instruction: number; side: "before" | "on" | "after" }
  | { block: number; side: "start" | "end" }
  | { from: number; to: number };

export interface Match extends Partial<Place> {
  kind: "register" | "block" | "opcode";
  /** "%7", "bb.2.loop", "G_FADD" */
  label: string;
  /** The instruction that matched or that defines the register, shortened; empty for a block. */
  text: string;
}

declare module "../engine/questions.ts" {
  interface Questions {
    layout: { takes: Room; gives: PackedLayout };
    rows: {
      takes: { groups: RowGroup[] };
      gives: { rows: Row[]; pending_blocks: number[] };
    };
    /** The best 50 matches, and how many there are. */
    search: { takes: { text: string }; gives: { matches: Match[]; count: number } };
    register: {
      takes: { register: string };
      gives: { class: string | null; definitions: Place[]; uses: Place[] };
    };
  }
}
