// What the page and a pass's view may ask of the picture, which knows no pass.
import type { ComponentChildren, Ref } from "preact";
import type { Answer, Question, QuestionName } from "../engine/questions.ts";
import type { Session } from "../engine/session.ts";
import type {
  Box,
  LaidBlock,
  LaidEdge,
  Layout,
  Place,
  Room,
  Row,
  Site,
  Token,
} from "./protocol.ts";

/** A colour with its shape: 0 ●, 1 ▲, 2 ■, 3 ★, and round again; "none" is a grey ○. */
export type Slot = number | "none";

export type Tone = "accent" | "good" | "bad" | "warning" | "muted";

/** Text, parts of which may take a slot's shape and colour. */
export type Label = string | readonly (string | { slot: Slot; text: string })[];

export interface RegisterMark {
  slot: Slot;
  /** One character over the operand's corner, such as ↻ or ✕. */
  sign?: string;
}

/** Rows that the pass adds or erases are drawn as such without being asked. */
export interface RowMark {
  /** Tints the row and puts a bar at its left. */
  highlight?: Tone;
  struck?: boolean;
  /** At the row's end. Keep room for it with `room.badge`, or it hangs over the block's side. */
  badge?: Label;
  badgeTone?: Tone;
  /** Added to the row's tooltip. */
  title?: string;
}

export interface BlockMark {
  outline?: Tone;
  /** Tints the header. */
  highlight?: Tone;
  faded?: boolean;
  /** On the block's top right corner. */
  badge?: Label;
  badgeTone?: Tone;
}

export interface EdgeMark {
  highlight?: Tone;
  dashed?: boolean;
  faded?: boolean;
}

export interface Diamond {
  site: Site;
  /** Hollow, filled, or crossed out. */
  state: "proposed" | "applied" | "impossible";
  tone?: Tone;
  label?: Label;
  title?: string;
  /** Ties the diamond to an operand with a line. */
  operand?: { instruction: number; index: number };
  onClick?: () => void;
}

/** The functions are called for what is on screen only, at each render. */
export interface Marks {
  /** For virtual and physical registers. Left out, a register is plain. */
  register?: (token: Token, row: Row) => RegisterMark | undefined;
  row?: (row: Row, block: number) => RowMark | undefined;
  block?: (block: number) => BlockMark | undefined;
  /** Both halves of an edge that the pass splits are asked about by their own ends. */
  edge?: (from: number, to: number) => EdgeMark | undefined;
  diamonds?: readonly Diamond[];
}

export type Picked =
  | { kind: "register"; register: string; instruction?: number; operand?: number }
  | { kind: "instruction"; instruction: number; block?: number }
  | { kind: "block"; block: number }
  | { kind: "border"; block: number; side: "entry" | "exit" }
  | { kind: "edge"; from: number; to: number };

/** What is drawn: the screen and a margin around it, or during an export a portion of the whole. */
export interface Visible {
  box: Box;
  blocks: number[];
  /** Empty unless the detail is "rows". */
  instructions: number[];
  detail: "rows" | "headers" | "shapes";
}

export interface Point {
  x: number;
  y: number;
}

/** Lookups in picture units. Each gives undefined for what does not exist. */
export interface Geometry {
  layout: Layout;
  block(number: number): LaidBlock | undefined;
  row(instruction: number): (Box & { block: number }) | undefined;
  /** For an edge that the pass splits, its first half. */
  edge(from: number, to: number): LaidEdge | undefined;
  edgesFrom(block: number): readonly LaidEdge[];
  edgesTo(block: number): readonly LaidEdge[];
  point(site: Site): Point | undefined;
}

export interface Scene extends Geometry {
  visible: Visible;
  /** Those that are drawn, in groups that run together. */
  edges: LaidEdge[][];
  /** Screen pixels to a picture unit, for marks that should stay legible when zoomed out. */
  scale: number;
  /** Only for rows that are drawn, and operands that were not cut. */
  operand(instruction: number, index: number): Box | undefined;
}

export type ExportFormat = "svg" | "png";

export interface PictureControls {
  fit(): void;
  zoomBy(factor: number): void;
  /** Brings it to the middle, at a readable size. */
  reveal(place: Partial<Place>): void;
  focus(): void;
  /** The whole picture at the current step, overlays included. `onShare` hears how much is done. */
  export(format: ExportFormat, onShare: (share: number) => void): Promise<Blob>;
}

export interface PictureProps {
  session: Session;
  /** The rows are shown as they are after this step. */
  at: number;
  /** Marked as current, and kept on screen by the least movement whenever it changes. */
  current?: Partial<Place> | undefined;
  /** Outlined; a register at its definitions and uses. Brought on screen if none of it is. */
  selected?:
    | (Partial<Place> & { register?: string; from?: number; to?: number })
    | null
    | undefined;
  /** The scale that counts as readable, 1 unless given; more for a presentation. */
  magnify?: number | undefined;
  /** Null for a click on the background. */
  onPick?: ((picked: Picked | null) => void) | undefined;
  controls?: Ref<PictureControls> | undefined;
}

/** What a pass's view puts on the picture. */
export interface Dress {
  marks?: Marks | undefined;
  /** SVG above everything, or with `underlay` between the edges and the blocks. Style it with
   * classes and attributes; give what can be clicked its own onClick and `data-own-click`. */
  overlay?: ((scene: Scene) => ComponentChildren) | undefined;
  underlay?: ((scene: Scene) => ComponentChildren) | undefined;
}

export interface DressedProps<Name extends QuestionName = QuestionName> extends PictureProps {
  /** Whether blocks' entries and exits can be picked. */
  borders?: boolean | undefined;
  room?: Room | undefined;
  /** What the view needs to know of the drawn part. The picture asks it as of each step. */
  question(visible: Visible): Question<Name> | null;
  dress(answer: Answer<Name> | undefined): Dress;
}
