// Which part of the picture is in the DOM: the screen and a margin around it. There are two sheets.
// The spare one waits beside the screen with the part that the next step leads to, already laid out,
// so that a step to elsewhere costs no more than one to the next row.
import type { Sight } from "./camera.ts";
import { contains, type Frame, grown, overlaps } from "./geometry.ts";
import type { Box, Layout } from "./protocol.ts";

/** In screen pixels. While panning, the rows must arrive before the margin is used up; after a jump,
 * the user is waiting for them. */
export const MARGIN = { panning: 180, ahead: 110, jumping: 44 };
const RESERVE = 40;
const UNBOUNDED = 1e9;

/** A picture of no more rows and blocks than this is drawn whole, with room for labels beside it. */
const SMALL = { lines: 150, blocks: 25, margin: 320 };

export const linesOf = ({ blocks }: Layout) =>
  blocks.reduce((sum, block) => sum + 1 + block.rows.length, 0);

export class Sheets {
  /** Which of the two is on screen. */
  front: 0 | 1 = 0;
  shown: Frame | null = null;
  spare: Frame | null = null;
  #picture: Box = { x: 0, y: 0, width: 0, height: 0 };
  #small = false;

  hold(layout: Layout): void {
    this.#picture = { x: 0, y: 0, width: layout.width, height: layout.height };
    this.#small = layout.blocks.length <= SMALL.blocks && linesOf(layout) <= SMALL.lines;
    this.spare = null;
  }

  frameAround({ view, scale }: Sight, margin: number): Frame {
    const { x, y, width, height } = this.#small
      ? grown(this.#picture, SMALL.margin)
      : grown(view, margin / scale);
    const box = {
      x: Math.floor(x),
      y: Math.floor(y),
      width: Math.ceil(width),
      height: Math.ceil(height),
    };
    return { box, scale, rim: margin === MARGIN.panning ? 0 : RESERVE / scale };
  }

  serves(frame: Frame | null, { view, scale }: Sight): boolean {
    if (!frame) return false;
    const stretch = scale / frame.scale;
    const holds =
      contains(frame.box, this.#picture) || contains(frame.box, grown(view, RESERVE / scale));
    return stretch < 2 && stretch > 0.5 && holds;
  }

  /** Where the view can go without needing another frame. */
  roomIn({ box, scale }: Frame): Box {
    return grown(box, contains(box, this.#picture) ? UNBOUNDED : -(RESERVE + 1) / scale);
  }

  frameFor(sight: Sight, margin: number): Frame | null {
    if (this.serves(this.shown, sight)) return this.shown;
    if (this.spare?.scale === sight.scale && this.serves(this.spare, sight)) return this.spare;
    // A margin is for gliding and for the rows that follow; a leap may well be followed by another.
    const near = this.shown && overlaps(this.shown.box, sight.view);
    return this.frameAround(sight, near ? margin : MARGIN.jumping);
  }

  show(frame: Frame | null): void {
    if (frame && frame === this.spare) {
      this.spare = this.shown;
      this.front = this.front ? 0 : 1;
    }
    this.shown = frame;
  }
}
