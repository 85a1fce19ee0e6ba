// The SVG of one frame, from the loops at the back to the view's overlay at the front.
import { useMemo } from "preact/hooks";
import { Memo } from "../ui/Memo.tsx";
import { Blocks, drawLoops } from "./Blocks.tsx";
import type { DressedProps, Geometry, Scene } from "./contract.ts";
import { Diamonds } from "./Diamonds.tsx";
import { Edges } from "./Edges.tsx";
import type { Contents, Frame } from "./geometry.ts";
import { Rows, tokenBoxes } from "./Rows.tsx";
import { useContents } from "./use-contents.ts";

/** The size at which a character of the system's monospace font is one column wide. */
function fontSizeFor(column: number): number {
  const context = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
  context.font = `1000px ${getComputedStyle(document.body).getPropertyValue("--mono")}`;
  return (column * 1000) / context.measureText("0").width;
}

/** What is drawn, whichever part of it. */
export interface Subject extends DressedProps {
  geometry: Geometry;
  /** Whether the geometry is the session's own, rather than kept from the one before. */
  fresh: boolean;
  /** The blocks that define or use the selected register. */
  mentioning: ReadonlySet<number>;
}

export function Drawing(props: Subject & { frame: Frame; contents: Contents }) {
  const { geometry, frame, contents, current } = props;
  const drawn = useContents(props.fresh ? props.session : null, props, contents);
  const { rows, pending, marks = {} } = drawn;
  const { metrics } = geometry.layout;
  const { box, scale } = frame;
  const selected = props.selected ?? {};
  const fontSize = useMemo(() => fontSizeFor(metrics.column), [metrics.column]);
  // Blocks drawn ahead of their first rows and marks would flash, and then be drawn again.
  if (!drawn.begun) return null;
  const scene: Scene = {
    ...geometry,
    visible: contents.visible,
    edges: contents.edges,
    scale,
    operand(instruction, index) {
      const [row, place] = [rows.get(instruction), geometry.row(instruction)];
      const at = row?.tokens.findIndex((token) => token.operand === index) ?? -1;
      return row && place && row.presence !== "pending"
        ? tokenBoxes(row, place, metrics)[at]
        : undefined;
    },
  };
  const collapsed = contents.visible.detail !== "rows";
  const currentBlock = geometry.row(current?.instruction ?? -1)?.block ?? current?.block;
  const onlyBlock = !selected.register && selected.instruction === undefined;
  const lookOf = (block: number) => ({
    mark: marks.block?.(block),
    current: block === currentBlock,
    selected:
      (block === selected.block && (onlyBlock || collapsed)) ||
      (collapsed && props.mentioning.has(block)),
    pending: pending.includes(block),
    borders: props.borders ?? false,
  });
  return (
    // biome-ignore lint/a11y/noSvgWithoutTitle: a title would be the tooltip of all empty space
    <svg
      class="cfg"
      width={box.width * scale}
      height={box.height * scale}
      viewBox={`${box.x} ${box.y} ${box.width} ${box.height}`}
      font-size={fontSize}
      data-step={drawn.complete ? props.at : undefined}
      data-detail={contents.visible.detail}
    >
      <g>
        <Memo
          inputs={[contents.loops, contents.visible.detail, scale]}
          draw={() => drawLoops(contents.loops, scene)}
        />
      </g>
      <Edges scene={scene} marks={marks} selected={selected} pending={pending} />
      <g>{drawn.underlay?.(scene)}</g>
      <Blocks scene={scene} blocks={contents.blocks} lookOf={lookOf} />
      <Rows
        scene={scene}
        rows={rows}
        marks={marks}
        current={current?.instruction}
        selected={selected}
      />
      <g>
        <Diamonds scene={scene} rows={rows} diamonds={marks.diamonds ?? []} />
      </g>
      <g>{drawn.overlay?.(scene)}</g>
    </svg>
  );
}
