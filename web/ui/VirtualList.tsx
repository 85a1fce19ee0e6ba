// A scrolling list of rows of one height, of which only those in view are in the DOM.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useRefresh } from "./refresh.ts";

/** Browsers cut off taller elements, so a longer list scrolls by more than a pixel to the pixel. */
const MOST_PIXELS = 8_000_000;
/** The range moves by this many rows at a time, so that most scrolling renders nothing new. */
export const STRIDE = 4;

interface Props {
  label: string;
  count: number;
  rowHeight: number;
  /** A row to bring into view, whenever any of `followOn` changes. */
  follow: number;
  followOn: unknown[];
  /** The rows from `first` up to `end`, each an <li> that is `rowHeight` high. */
  children(first: number, end: number): ComponentChildren;
}

/** It takes the height that a flex or grid parent gives it. */
export function VirtualList({ label, count, rowHeight, follow, followOn, children }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const scrolled = useRef(0);
  const refresh = useRefresh();
  const [height, setHeight] = useState(0);
  const whole = count * rowHeight;
  const pace = whole > MOST_PIXELS ? (whole - height) / (MOST_PIXELS - height) : 1;

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setHeight(entry?.contentRect.height ?? 0));
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  // Worked out while rendering, so that the followed row needs no second render.
  const leap = useMemo(() => {
    if (follow < 0 || !height) return null;
    const [row, top] = [follow * rowHeight, scrolled.current * pace];
    if (row >= top && row + rowHeight <= top + height) return null;
    // Just past an end, the list slides until a few more rows show; from afar, it leaps.
    const lead = Math.min((STRIDE - 1) * rowHeight, (height - rowHeight) / 2);
    const slid = row < top ? row - lead : row + rowHeight + lead - height;
    const wanted = Math.abs(slid - top) < height ? slid : row - height / 3;
    scrolled.current = Math.round(Math.max(0, Math.min(wanted, whole - height)) / pace);
    return { top: scrolled.current };
  }, [height, ...followOn]);
  // Scrolling makes the browser lay out the page, so it waits until the rest has been rendered.
  useLayoutEffect(() => {
    if (leap) requestAnimationFrame(() => box.current?.scrollTo(leap));
  }, [leap]);

  function onScroll({ currentTarget: { scrollTop } }: { currentTarget: HTMLElement }) {
    if (scrollTop === scrolled.current) return;
    scrolled.current = scrollTop;
    refresh();
  }

  const top = scrolled.current;
  const first = Math.min(count, Math.floor((top * pace) / rowHeight / STRIDE) * STRIDE);
  const end = Math.min(count, Math.ceil((top * pace + height) / rowHeight / STRIDE) * STRIDE);
  const shift = first * rowHeight - top * (pace - 1);
  return (
    <div ref={box} style={{ flex: 1, minHeight: 0, overflowY: "auto" }} onScroll={onScroll}>
      <div style={{ height: `${Math.min(whole, MOST_PIXELS)}px`, overflow: "clip" }}>
        <ul aria-label={label} style={{ listStyle: "none", translate: `0 ${shift}px` }}>
          {children(first, end)}
        </ul>
      </div>
    </div>
  );
}
