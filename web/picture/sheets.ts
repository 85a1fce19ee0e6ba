// Which part of the picture is in the DOM: the screen and a margin around it. There are two sheets.
// The spare one waits beside the screen with the part that the next step leads to, already laid out,
// so that a step to elsewhere costs no more than one to the next row.
import type { Sight } from "./camera.ts";
import { contains, type Frame, grown } from "./geometry.ts";
import type { Box } from "./protocol.ts";

/** In screen pixels. While panning, the rows must arrive before the margin is used up; after a jump,
 * the user is waiting for them. */
export const MARGIN = { panning: 180, ahead: 110, jumping: 48 };
const RESERVE = 40;

export function frameAround({ view, scale }: Sight, margin: number): Frame {
  const { x, y, width, height } = grown(view, margin / scale);
  const box = {
    x: Math.floor(x),
    y: Math.floor(y),
    width: Math.ceil(width),
    height: Math.ceil(height),
  };
  return { box, scale };
}

export function serves(frame: Frame | null, { view, scale }: Sight, picture: Box): boolean {
  if (!frame) return false;
  const stretch = scale / frame.scale;
  const holds = contains(frame.box, picture) || contains(frame.box, grown(view, RESERVE / scale));
  return stretch < 2 && stretch > 0.5 && holds;
}

/** Where the view can go without needing another frame. */
export const roomIn = ({ box, scale }: Frame) => grown(box, -(RESERVE + 1) / scale);

export class Sheets {
  /** Which of the two is on screen. */
  front: 0 | 1 = 0;
  shown: Frame | null = null;
  spare: Frame | null = null;

  frameFor(sight: Sight, picture: Box, margin: number): Frame | null {
    if (serves(this.shown, sight, picture)) return this.shown;
    if (this.spare?.scale === sight.scale && serves(this.spare, sight, picture)) return this.spare;
    return frameAround(sight, margin);
  }

  show(frame: Frame | null): void {
    if (frame && frame === this.spare) {
      this.spare = this.shown;
      this.front = this.front ? 0 : 1;
    }
    this.shown = frame;
  }
}
