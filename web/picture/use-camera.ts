// Joins a camera to the DOM. What is drawn is the screen and a margin around it; it is shifted as one
// layer while the camera moves, and drawn anew only when the margin runs out or the zoom has rested.
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Camera } from "./camera.ts";
import type { Geometry } from "./contract.ts";
import { contains, type Frame, grown, middle, overlaps } from "./geometry.ts";
import { attachGestures } from "./gestures.ts";
import type { Box, Layout, Place } from "./protocol.ts";

/** In screen pixels. The rows must arrive before the last of the margin is used up. */
const MARGIN = 180;
const RESERVE = 40;
const REST_MILLISECONDS = 120;

/** A row, or as much of a block as matters first. */
export function boxOf(geometry: Geometry, place?: Partial<Place> | null): Box | undefined {
  const block = geometry.block(place?.block ?? -1);
  return (
    geometry.row(place?.instruction ?? -1) ??
    (block && { ...block, height: Math.min(block.height, 200) })
  );
}

function frameAround({ view, scale }: Camera): Frame {
  const { x, y, width, height } = grown(view, MARGIN / scale);
  const box = {
    x: Math.floor(x),
    y: Math.floor(y),
    width: Math.ceil(width),
    height: Math.ceil(height),
  };
  return { box, scale };
}

function serves(frame: Frame, camera: Camera): boolean {
  const stretch = camera.scale / frame.scale;
  const needed = grown(camera.view, RESERVE / camera.scale);
  const whole = contains(frame.box, camera.picture);
  return stretch < 2 && stretch > 0.5 && (whole || contains(frame.box, needed));
}

/** After an edit or a what-if, a block that was on screen stays where it was. */
function holdStill(camera: Camera, old: Layout, geometry: Geometry): boolean {
  const before = old.blocks.find((each) => overlaps(each, camera.view));
  const after = before && geometry.block(before.number);
  if (old.function !== geometry.layout.function || !after) return false;
  const across = middle(after).x - middle(before).x;
  camera.pan(across * camera.scale, (after.y - before.y) * camera.scale);
  return true;
}

export function useCamera(geometry: Geometry, readable: number, current: Box | undefined) {
  const camera = useMemo(() => new Camera(), []);
  const viewport = useRef<HTMLDivElement>(null);
  const sheet = useRef<HTMLDivElement>(null);
  const [frame, setFrame] = useState<Frame | null>(null);
  const [whole, setWhole] = useState(false);
  const { layout } = geometry;
  const drawn = useMemo(() => {
    const box = grown({ x: 0, y: 0, width: layout.width, height: layout.height }, 16);
    return whole ? { box, scale: 1 } : frame;
  }, [frame, whole, layout]);

  useLayoutEffect(() => {
    let rest = 0;
    const redraw = () => setFrame(frameAround(camera));
    function shift() {
      const { view, scale } = camera;
      clearTimeout(rest);
      if (!frame || !serves(frame, camera)) redraw();
      else if (frame.scale !== scale) rest = window.setTimeout(redraw, REST_MILLISECONDS);
      if (!drawn || !sheet.current) return;
      const x = Math.round((drawn.box.x - view.x) * scale);
      const y = Math.round((drawn.box.y - view.y) * scale);
      sheet.current.style.transform = `translate(${x}px,${y}px) scale(${scale / drawn.scale})`;
    }
    if (frame) shift();
    const stop = camera.listen(shift);
    return () => {
      stop();
      clearTimeout(rest);
    };
  }, [frame, drawn]);

  const latest = useRef({ layout, current, readable });
  const previous = latest.current;
  latest.current = { layout, current, readable };
  function open(element: Element) {
    const { layout, current, readable } = latest.current;
    if (!element.clientWidth) return;
    camera.screen = { width: element.clientWidth, height: element.clientHeight };
    if (camera.steered) camera.pan(0, 0);
    else camera.open(layout.blocks[0] ?? camera.picture, readable);
    if (current && !camera.steered) camera.follow(current, false);
  }

  useLayoutEffect(() => {
    camera.picture = { x: 0, y: 0, width: layout.width, height: layout.height };
    camera.steered &&=
      previous.readable === readable && holdStill(camera, previous.layout, geometry);
    if (viewport.current) open(viewport.current);
  }, [geometry, readable]);

  useLayoutEffect(() => {
    const element = viewport.current;
    if (!element) return;
    const observer = new ResizeObserver(() => open(element));
    observer.observe(element);
    const detach = attachGestures(element, camera);
    return () => {
      observer.disconnect();
      detach();
    };
  }, []);

  return { camera, viewport, sheet, frame: drawn, setWhole };
}
