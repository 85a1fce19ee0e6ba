// The edge of a pane, which is dragged or moved with the arrows.
import { useState } from "preact/hooks";

const KEY_PIXELS = 24;

/** `side` is 1 for a pane that lies before its edge, and -1 for one that lies after. */
const PANES = {
  steps: { label: "Width of the steps", size: "width", side: 1, least: 220 },
  text: { label: "Width of the text", size: "width", side: 1, least: 220 },
  why: { label: "Width of the Why pane", size: "width", side: -1, least: 300 },
  panels: { label: "Height of the panels", size: "height", side: -1, least: 41 },
} as const;

export function Splitter({ of }: { of: keyof typeof PANES }) {
  const { label, size, side, least } = PANES[of];
  const upright = size === "width";
  const most = Math.round(upright ? innerWidth * 0.5 : innerHeight * 0.75);
  const [now, setNow] = useState<number>(least);
  const measure = (edge: Element) =>
    (side > 0 ? edge.previousElementSibling : edge.nextElementSibling)?.getBoundingClientRect()[
      size
    ] ?? least;
  const move = (edge: Element, pixels: number) => {
    const wanted = Math.round(Math.max(least, Math.min(measure(edge) + side * pixels, most)));
    document.documentElement.style.setProperty(`--${of}-${size}`, `${wanted}px`);
    setNow(wanted);
  };
  return (
    <hr
      class="splitter"
      tabIndex={0}
      aria-label={label}
      aria-orientation={upright ? "vertical" : "horizontal"}
      aria-valuemin={least}
      aria-valuemax={most}
      aria-valuenow={now}
      onFocus={({ currentTarget }) => setNow(Math.round(measure(currentTarget)))}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={({ currentTarget: edge, pointerId, clientX, clientY }) => {
        if (!edge.hasPointerCapture(pointerId)) return;
        const { x, y } = edge.getBoundingClientRect();
        move(edge, upright ? clientX - x : clientY - y);
      }}
      onKeyDown={(event) => {
        const index = (upright ? ["ArrowLeft", "ArrowRight"] : ["ArrowUp", "ArrowDown"]).indexOf(
          event.key,
        );
        if (index < 0) return;
        event.preventDefault();
        move(event.currentTarget, index ? KEY_PIXELS : -KEY_PIXELS);
      }}
    />
  );
}
