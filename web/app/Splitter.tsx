// The edge of a side pane, which is dragged or moved with the arrows.
import { useState } from "preact/hooks";

const LEAST_PIXELS = 220;
const KEY_PIXELS = 24;
const PANES = {
  steps: { label: "Width of the steps", side: 1, usual: 264 },
  text: { label: "Width of the text", side: 1, usual: 480 },
  why: { label: "Width of the Why pane", side: -1, usual: 380 },
};

export function Splitter({ of }: { of: keyof typeof PANES }) {
  const { label, side, usual } = PANES[of];
  const { style } = document.documentElement;
  const property = `--${of}-width`;
  const [width, setWidth] = useState(
    Number.parseInt(style.getPropertyValue(property), 10) || usual,
  );
  const most = Math.round(innerWidth * 0.6);
  const resize = (wanted: number) => {
    const pixels = Math.round(Math.max(LEAST_PIXELS, Math.min(wanted, most)));
    style.setProperty(property, `${pixels}px`);
    setWidth(pixels);
  };
  return (
    <hr
      class="splitter"
      tabIndex={0}
      aria-label={label}
      aria-orientation="vertical"
      aria-valuemin={LEAST_PIXELS}
      aria-valuemax={most}
      aria-valuenow={width}
      onDblClick={() => resize(usual)}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={({ currentTarget, pointerId, clientX }) => {
        if (currentTarget.hasPointerCapture(pointerId))
          resize(side > 0 ? clientX : innerWidth - clientX);
      }}
      onKeyDown={(event) => {
        const move = { ArrowLeft: -KEY_PIXELS, ArrowRight: KEY_PIXELS }[event.key];
        if (!move) return;
        event.preventDefault();
        resize(width + side * move);
      }}
    />
  );
}
