// What part of the picture is on screen. Moving costs no render: listeners shift what is drawn.
import type { Point } from "./contract.ts";
import { clamp, contains, grown, middle } from "./geometry.ts";
import type { Box } from "./protocol.ts";

interface Pose extends Point {
  scale: number;
}

/** A part of the picture, and the scale at which it is on screen. */
export interface Sight {
  view: Box;
  scale: number;
}

const GREATEST_SCALE = 3;
const GLIDE_MILLISECONDS = 160;
/** In screen pixels. */
const BORDER = 16;
const LOOK_AHEAD = 56;
/** At the bottom right, under the minimap and the buttons. */
const CORNER = { width: 120, height: 200 };

export class Camera {
  /** The picture's point at the screen's top left corner. */
  #pose: Pose = { x: 0, y: 0, scale: 1 };
  /** Where a glide will end. */
  #goal = this.#pose;
  #animation = 0;
  /** When it was last asked to follow something. */
  #followed = Number.NEGATIVE_INFINITY;
  readonly #listeners = new Set<() => void>();
  screen = { width: 0, height: 0 };
  picture: Box = { x: 0, y: 0, width: 0, height: 0 };
  /** Whether the user has chosen this view, which a resize must then keep. */
  steered = false;

  get scale(): number {
    return this.#pose.scale;
  }

  get view(): Box {
    return this.#viewFrom(this.#pose);
  }

  get fittingScale(): number {
    const { screen, picture } = this;
    return Math.min(
      Math.max(screen.width - BORDER, 1) / picture.width,
      Math.max(screen.height - BORDER, 1) / picture.height,
      GREATEST_SCALE,
    );
  }

  #viewFrom({ x, y, scale }: Pose): Box {
    return { x, y, width: this.screen.width / scale, height: this.screen.height / scale };
  }

  listen(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  #show(pose: Pose): void {
    this.#pose = pose;
    for (const listener of this.#listeners) listener();
  }

  /** Some of the picture always stays on screen. */
  #allowed(wanted: Pose): Pose {
    const { width, height } = this.#viewFrom(wanted);
    return {
      x: clamp(wanted.x, -width * 0.8, this.picture.width - width * 0.2),
      y: clamp(wanted.y, -height * 0.8, this.picture.height - height * 0.2),
      scale: wanted.scale,
    };
  }

  /** A short way is glided, as far as it lies within `drawn`; the part before that is leapt. */
  #move(wanted: Pose, drawn?: Box): void {
    const { width, height } = this.#viewFrom(wanted);
    const [old, to] = [this.#pose, this.#allowed(wanted)];
    // A held key steps faster than a glide could follow.
    const hurried = this.#goal !== old || performance.now() < this.#followed + GLIDE_MILLISECONDS;
    this.#goal = to;
    cancelAnimationFrame(this.#animation);
    const near = Math.hypot(to.x - old.x, to.y - old.y) < height && to.scale === old.scale;
    if (!drawn || !near || hurried || matchMedia("(prefers-reduced-motion: reduce)").matches) {
      this.#show(to);
      return;
    }
    const from = {
      x: clamp(old.x, drawn.x, drawn.x + drawn.width - width),
      y: clamp(old.y, drawn.y, drawn.y + drawn.height - height),
    };
    this.#show({ ...to, ...from });
    const start = performance.now();
    const advance = () => {
      const left = Math.max(0, 1 - (performance.now() - start) / GLIDE_MILLISECONDS) ** 3;
      const [x, y] = [to.x + (from.x - to.x) * left, to.y + (from.y - to.y) * left];
      if (left) this.#animation = requestAnimationFrame(advance);
      this.#show(left ? { ...to, x, y } : to);
    };
    this.#animation = requestAnimationFrame(advance);
  }

  /** In screen pixels. */
  pan(right: number, down: number): void {
    const { x, y, scale } = this.#pose;
    this.#move({ x: x + right / scale, y: y + down / scale, scale });
  }

  /** The screen's point `about` stays where it is. */
  zoom(factor: number, about: Point = middle({ x: 0, y: 0, ...this.screen })): void {
    const { x, y, scale: old } = this.#pose;
    const scale = clamp(old * factor, Math.min(this.fittingScale * 0.8, 0.25), GREATEST_SCALE);
    const shift = 1 / old - 1 / scale;
    this.#move({ x: x + about.x * shift, y: y + about.y * shift, scale });
  }

  #centred(point: Point, scale: number): Pose {
    const { width, height } = this.screen;
    return { x: point.x - width / scale / 2, y: point.y - height / scale / 2, scale };
  }

  centre(point: Point, scale = this.scale): void {
    this.#move(this.#centred(point, scale));
  }

  fit(greatest: number): void {
    this.centre(middle(this.picture), Math.min(this.fittingScale, greatest));
  }

  /** All of the picture if that can be read; or else its top, with `first` in the middle. */
  open(first: Box, readable: number): void {
    const room = this.screen.width - BORDER;
    const least = Math.min(0.75 * readable, Math.max(room / first.width, 0.6));
    if (this.fittingScale >= Math.min(least, 0.65 * readable)) {
      this.fit(1.15 * readable);
      return;
    }
    const scale = clamp(room / this.picture.width, least, readable);
    const half = room / scale / 2;
    const whole = this.picture.width <= 2 * half + 1;
    const x = whole ? this.picture.width / 2 : middle(first).x;
    this.#move({ x: x - this.screen.width / scale / 2, y: 0, scale });
  }

  shows(box: Box): boolean {
    return contains(this.#viewFrom(this.#goal), { ...box, ...middle(box), width: 0, height: 0 });
  }

  /** The least move that brings the box on screen. Of a box that is too large, its top left. */
  #following(box: Box): Pose {
    const { scale } = this.#goal;
    const view = this.#viewFrom(this.#goal);
    if (contains(grown(view, 1), this.picture)) return this.#goal;
    const ahead = Math.min(LOOK_AHEAD / scale, view.height / 4);
    const aside = clamp((view.width - box.width) / 2, 0, BORDER / scale);
    const x = Math.min(Math.max(view.x, box.x + box.width + aside - view.width), box.x - aside);
    const cornered = (x + view.width - box.x - box.width) * scale < CORNER.width;
    const below = cornered ? Math.min(CORNER.height / scale, view.height / 2.5) : ahead;
    const y = Math.min(Math.max(view.y, box.y + box.height + below - view.height), box.y - ahead);
    if (x === view.x && y === view.y) return this.#goal;
    // After a long way nothing familiar is left, so it may as well show all sides of the box.
    const far = Math.abs(x - view.x) > view.width || Math.abs(y - view.y) > view.height;
    const centres = far && aside && box.height < view.height / 2;
    return this.#allowed(centres ? this.#centred(middle(box), scale) : { x, y, scale });
  }

  /** What `follow` would show. */
  sightFollowing(box: Box | undefined): Sight {
    const pose = box ? this.#following(box) : this.#goal;
    return { view: this.#viewFrom(pose), scale: pose.scale };
  }

  /** With `drawn`, which must hold what will be shown, it may glide. */
  follow(box: Box, drawn?: Box): void {
    const pose = this.#following(box);
    if (pose !== this.#goal) this.#move(pose, drawn);
    if (drawn) this.#followed = performance.now();
  }
}
