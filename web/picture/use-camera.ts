// Joins a camera to the DOM. The sheet on screen is shifted as one layer while the camera moves, and
// drawn anew only when its margin runs out or the zoom has rested.
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { useRefresh } from "../ui/refresh.ts";
import { Camera } from "./camera.ts";
import type { Geometry } from "./contract.ts";
import { type Frame, middle, overlaps } from "./geometry.ts";
import { attachGestures } from "./gestures.ts";
import type { Box, Layout, Place } from "./protocol.ts";
import { MARGIN, Sheets } from "./sheets.ts";

const REST_MILLISECONDS = 120;

/** A row, or as much of a block as matters first. */
export function boxOf(geometry: Geometry, place?: Partial<Place> | null): Box | undefined {
  const block = geometry.block(place?.block ?? -1);
  return (
    geometry.row(place?.instruction ?? -1) ??
    (block && { ...block, height: Math.min(block.height, 200) })
  );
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

export function useCamera(geometry: Geometry, readable: number, place: Partial<Place> | undefined) {
  const camera = useMemo(() => new Camera(), []);
  const viewport = useRef<HTMLDivElement>(null);
  const sheets = useMemo(() => new Sheets(), []);
  const followed = useRef(place);
  const refresh = useRefresh();
  const { layout } = geometry;
  const current = boxOf(geometry, place);
  useMemo(() => sheets.hold(layout), [layout]);

  function frameFollowing(next: Partial<Place> | undefined, margin = MARGIN.jumping): Frame | null {
    const stays =
      next?.block === followed.current?.block &&
      next?.instruction === followed.current?.instruction;
    if (!sheets.shown || stays) return sheets.shown;
    return sheets.frameFor(camera.sightFollowing(boxOf(geometry, next)), margin);
  }

  // The frame goes ahead of the camera, so that a step to elsewhere is drawn in one render.
  sheets.show(frameFollowing(place));
  followed.current = place;
  const frame = sheets.shown;

  useLayoutEffect(() => {
    if (current && frame) camera.follow(current, sheets.roomIn(frame));
  }, [place?.block, place?.instruction]);

  useLayoutEffect(() => {
    let rest = 0;
    function redraw() {
      sheets.show(sheets.frameAround(camera, MARGIN.panning));
      refresh();
    }
    function shift() {
      const { view, scale } = camera;
      clearTimeout(rest);
      if (!sheets.serves(sheets.shown, camera)) redraw();
      else if (sheets.shown?.scale !== scale) rest = window.setTimeout(redraw, REST_MILLISECONDS);
      if (!frame) return;
      const x = Math.round((frame.box.x - view.x) * scale);
      const y = Math.round((frame.box.y - view.y) * scale);
      const transform = `translate(${x}px,${y}px) scale(${scale / frame.scale})`;
      for (const [index, sheet] of [...(viewport.current?.children ?? [])].entries())
        (sheet as HTMLElement).style.transform = index === sheets.front ? transform : "";
    }
    if (frame) shift();
    const stop = camera.listen(shift);
    return () => {
      stop();
      clearTimeout(rest);
    };
  }, [frame]);

  const latest = useRef({ layout, current, readable });
  const previous = latest.current;
  latest.current = { layout, current, readable };
  function open(element: Element) {
    const { layout, current, readable } = latest.current;
    if (!element.clientWidth) return;
    camera.screen = { width: element.clientWidth, height: element.clientHeight };
    if (camera.steered) camera.pan(0, 0);
    else camera.open(layout.blocks[0] ?? camera.picture, readable);
    if (current && !camera.steered) camera.follow(current);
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

  return { camera, viewport, sheets, frame, frameFollowing };
}
