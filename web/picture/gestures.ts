// Steering the camera by mouse, trackpad, touch and keyboard.
import type { Camera } from "./camera.ts";
import type { Point } from "./contract.ts";

const DRAG_THRESHOLD = 5;
const KEY_STRIDE = 80;
export const ZOOM_STRIDE = 1.3;

export function pointIn(element: Element, event: MouseEvent): Point {
  const { left, top } = element.getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

/** A trackpad's pinch comes as a wheel with Ctrl. */
function turnWheel(element: HTMLElement, camera: Camera, event: WheelEvent): void {
  event.preventDefault();
  camera.steered = true;
  const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 18;
  const [across, down] = [event.deltaX * unit, event.deltaY * unit];
  if (event.ctrlKey || event.metaKey)
    camera.zoom(
      Math.exp((-Math.sign(down) * Math.min(Math.abs(down), 25)) / 100),
      pointIn(element, event),
    );
  else if (event.shiftKey && !across) camera.pan(down, 0);
  else camera.pan(across, down);
}

/** Returns the function that detaches them. A drag is never also a click. */
export function attachGestures(element: HTMLElement, camera: Camera): () => void {
  const pointers = new Map<number, Point>();
  let dragging = false;

  function press(event: PointerEvent) {
    if (event.button > 1) return;
    if (event.isPrimary) pointers.clear();
    dragging = pointers.size > 0;
    pointers.set(event.pointerId, pointIn(element, event));
  }

  function move(event: PointerEvent) {
    const before = pointers.get(event.pointerId);
    if (!before || !event.buttons) return;
    const now = pointIn(element, event);
    if (!dragging && distance(before, now) < DRAG_THRESHOLD) return;
    dragging = camera.steered = true;
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, now);
    const other = [...pointers.values()].find((each) => each !== now);
    camera.pan((before.x - now.x) / pointers.size, (before.y - now.y) / pointers.size);
    if (!other) return;
    const between = { x: (now.x + other.x) / 2, y: (now.y + other.y) / 2 };
    camera.zoom((distance(now, other) + 1) / (distance(before, other) + 1), between);
  }

  const attached = new AbortController();
  const options = { signal: attached.signal, passive: false, capture: true };
  const lift = (event: PointerEvent) => pointers.delete(event.pointerId);
  const click = (event: MouseEvent) => dragging && event.detail && event.stopPropagation();
  element.addEventListener("pointerdown", press, options);
  element.addEventListener("pointermove", move, options);
  element.addEventListener("pointerup", lift, options);
  element.addEventListener("pointercancel", lift, options);
  element.addEventListener("click", click, options);
  element.addEventListener("wheel", (event) => turnWheel(element, camera, event), options);
  return () => attached.abort();
}

/** The left and right arrows alone are the page's, for stepping. */
export function pressKey(camera: Camera, readable: number, event: KeyboardEvent): void {
  const page = camera.screen.height * 0.8;
  const actions: Record<string, (() => void) | false> = {
    ArrowUp: () => camera.pan(0, -KEY_STRIDE),
    ArrowDown: () => camera.pan(0, KEY_STRIDE),
    ArrowLeft: event.shiftKey && (() => camera.pan(-KEY_STRIDE, 0)),
    ArrowRight: event.shiftKey && (() => camera.pan(KEY_STRIDE, 0)),
    PageUp: () => camera.pan(0, -page),
    PageDown: () => camera.pan(0, page),
    "+": () => camera.zoom(ZOOM_STRIDE),
    "=": () => camera.zoom(ZOOM_STRIDE),
    "-": () => camera.zoom(1 / ZOOM_STRIDE),
    0: () => camera.fit(readable),
    1: () => camera.zoom(readable / camera.scale),
  };
  const action = actions[event.key];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  event.stopPropagation();
  camera.steered = true;
  action();
}
