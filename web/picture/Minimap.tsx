// The whole function in a corner, with the part on screen framed. Pressing it goes there.
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { rectangle } from "./Blocks.tsx";
import type { Camera } from "./camera.ts";
import { clamp, contains, grown, middle } from "./geometry.ts";
import { pointIn } from "./gestures.ts";
import type { Box, Layout } from "./protocol.ts";

const LONGEST_SIDE = 140;
/** A long, thin function is stretched to this. */
const SHORTEST_SIDE = 44;
const MOST_DOTS = 200;

function sketch(layout: Layout) {
  const scale = LONGEST_SIDE / Math.max(layout.width, layout.height);
  const width = Math.max(Math.round(layout.width * scale), SHORTEST_SIDE);
  const height = Math.max(Math.round(layout.height * scale), SHORTEST_SIDE);
  const [across, down] = [width / layout.width, height / layout.height];
  const snap = (length: number) => Math.round(length * 2) / 2;
  const shrink = (box: Box): Box => ({
    x: snap(box.x * across),
    y: snap(box.y * down),
    width: Math.max(snap(box.width * across), 1),
    height: Math.max(snap(box.height * down), 0.5),
  });
  const path = (boxes: Box[]) => [...new Set(boxes.map((box) => rectangle(shrink(box))))].join("");
  return { width, height, shrink, blocks: path(layout.blocks), loops: path(layout.loops) };
}

interface Props {
  layout: Layout;
  camera: Camera;
  current: Box | undefined;
  selected: Box[];
}

export function Minimap({ layout, camera, current, selected }: Props) {
  const { width, height, shrink, blocks, loops } = useMemo(() => sketch(layout), [layout]);
  const map = useRef<HTMLDivElement>(null);
  const lens = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    function track() {
      if (!map.current || !lens.current) return;
      // What lies within half a screen is no harder to find than the map, which would cover code.
      map.current.hidden = contains(
        grown(camera.view, Math.max(camera.view.width, camera.view.height) / 2),
        camera.picture,
      );
      const box = shrink(camera.view);
      const [x, y] = [clamp(box.x, 0, width - 4), clamp(box.y, 0, height - 4)];
      Object.assign(lens.current.style, {
        translate: `${x}px ${y}px`,
        width: `${clamp(Math.round(box.x + box.width - x), 4, width - x)}px`,
        height: `${clamp(Math.round(box.y + box.height - y), 4, height - y)}px`,
      });
    }
    track();
    return camera.listen(track);
  }, [shrink]);

  function steer(event: PointerEvent) {
    if (!event.buttons || !map.current) return;
    map.current.setPointerCapture(event.pointerId);
    const { x, y } = pointIn(map.current, event);
    const drawn = map.current.getBoundingClientRect();
    camera.steered = true;
    camera.centre({ x: (x / drawn.width) * layout.width, y: (y / drawn.height) * layout.height });
  }

  const dot = (box: Box) => `M${middle(shrink(box)).x} ${middle(shrink(box)).y}h0`;
  return (
    <div class="minimap" ref={map} aria-hidden="true" onPointerDown={steer} onPointerMove={steer}>
      <svg width={width} height={height} aria-hidden="true">
        <path class="minimap-loops" d={loops} />
        <path class="minimap-blocks" d={blocks} />
      </svg>
      <svg class="minimap-dots" width={width} height={height} aria-hidden="true">
        <path class="minimap-selected" d={selected.slice(0, MOST_DOTS).map(dot).join("")} />
        {current && <path class="minimap-current" d={dot(current)} />}
      </svg>
      <div class="minimap-lens" ref={lens} />
    </div>
  );
}
