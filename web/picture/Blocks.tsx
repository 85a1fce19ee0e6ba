// Blocks without their rows, and the loops around them.

import { Memo } from "../ui/Memo.tsx";
import type { BlockMark, Scene } from "./contract.ts";
import { clamp } from "./geometry.ts";
import type { Box, LaidBlock, LaidLoop } from "./protocol.ts";
import { isAscii } from "./Rows.tsx";
import { labelWidth, Pill } from "./Shape.tsx";

export const rectangle = ({ x, y, width, height }: Box) =>
  `M${x} ${y}h${width}v${height}h${-width}z`;
const boxOnly = ({ x, y, width, height }: Box) => ({ x, y, width, height });

/** How much thicker lines are drawn, so that they last when zoomed out. */
export const thickness = (scale: number) => Math.max(1, 0.6 / scale);

/** The hotter a block, the stronger the tint of its header. */
const shade = (heat: number) => 0.02 + 0.2 * (heat / 100) ** 3;

/** The top of a block, whose corners are round only where they are the block's. */
function headerPath({ x, y, width, height }: Box, head: number): string {
  const foot = head < height ? `v5h${-width}v-5` : `q0 5-5 5h${10 - width}q-5 0-5-5`;
  return `M${x} ${y + 5}q0-5 5-5h${width - 10}q5 0 5 5v${head - 10}${foot}z`;
}

export interface BlockLook {
  mark: BlockMark | undefined;
  current: boolean;
  /** It is selected, or holds the selected register and shows no rows. */
  selected: boolean;
  pending: boolean;
  borders: boolean;
}

const frequencyOf = ({ frequency }: LaidBlock) => (frequency ? `×${frequency}` : "unreachable");

function Header({ block, scene }: { block: LaidBlock; scene: Scene }) {
  const { x, y, width, name } = block;
  const { gutter, padding, column } = scene.layout.metrics;
  const title = `bb.${block.number}${name && "."}${name}`;
  const more = block.hidden ? ` +${block.hidden} more` : "";
  const fitted = [...title, ...more].length * column;
  return (
    <>
      <text
        x={x + gutter / 2}
        y={y + 16}
        data-width={fitted}
        textLength={isAscii(name) ? undefined : fitted}
        lengthAdjust="spacingAndGlyphs"
      >
        <tspan class="cfg-number">bb.{block.number}</tspan>
        <tspan class="cfg-token-dim">{`${name && "."}${name}${more}`}</tspan>
      </text>
      <text class="cfg-frequency" x={x + width - 2 * padding} y={y + 16}>
        {frequencyOf(block)}
      </text>
    </>
  );
}

/** Zoomed out, a block is only its header, in type as large as fits. */
function Collapsed({ block, scene }: { block: LaidBlock; scene: Scene }) {
  const { x, y, width, height } = block;
  const [name, frequency] = [`bb.${block.number}`, frequencyOf(block)];
  const size = Math.min(12 / scene.scale, height * 0.8, (width * 1.5) / name.length);
  if (size * scene.scale < 4.5) return null;
  const stacked = height > 2.6 * size && frequency.length * size * 0.55 < width;
  const beside = !stacked && (name.length + frequency.length + 2) * size * 0.6 < width;
  const top = y + clamp(height / 2 + size * (stacked ? -0.2 : 0.35), 0, size * 3);
  return (
    <text class="cfg-collapsed" x={x + width / 2} y={top} font-size={size}>
      {name}
      {beside && <tspan class="cfg-token-dim"> {frequency}</tspan>}
      {stacked && (
        <tspan class="cfg-token-dim" x={x + width / 2} dy={size * 1.15} font-size={size * 0.85}>
          {frequency}
        </tspan>
      )}
    </text>
  );
}

function Borders({ block: { x, y, width, height, number } }: { block: LaidBlock }) {
  return (["entry", "exit"] as const).map((side) => (
    <rect
      key={side}
      class="cfg-border"
      data-border={side}
      {...{ x, y: y - 5 + (side === "exit" ? height : 0), width, height: 10, rx: 5 }}
    >
      <title>{`The ${side} of bb.${number}`}</title>
    </rect>
  ));
}

function drawBlock(block: LaidBlock, look: BlockLook, scene: Scene) {
  const { x, y, width, height, number, frequency } = block;
  const { mark } = look;
  const full = scene.visible.detail === "rows";
  const thick = thickness(scene.scale);
  const top = headerPath(block, full ? scene.layout.metrics.header : height);
  const tone = mark?.outline ?? (look.current ? "accent" : undefined);
  const ring = { x: x - 4 * thick, y: y - 4 * thick, rx: 8 };
  if (look.pending)
    return (
      <g class="cfg-block cfg-pending" data-block={number}>
        <title>Room for a block that a later step puts on this edge</title>
        <rect class="cfg-vacancy" {...boxOnly(block)} rx={5} />
      </g>
    );
  return (
    <g class={`cfg-block${mark?.faded ? " cfg-faded" : ""}`} data-block={number}>
      <title>
        {`bb.${number} ${frequency ? `runs ${frequency}× as often as the entry` : "is never reached"}`}
      </title>
      <rect
        class={`cfg-block-ground ${tone ? `ink-${tone}` : "cfg-cold"}`}
        {...boxOnly(block)}
        rx={5}
        stroke-width={(tone ? 1.75 : 1) * thick}
        stroke-dasharray={frequency ? undefined : "4 3"}
      />
      <path class="ink-accent" d={top} fill-opacity={shade(block.heat) * (full ? 1 : 1.6)} />
      {full && block.rows.length > 0 && (
        <path class="cfg-rule" d={`M${x} ${y + scene.layout.metrics.header}h${width}`} />
      )}
      {mark?.highlight && <path class={`cfg-wash ink-${mark.highlight}`} d={top} />}
      {look.selected && (
        <rect
          class="cfg-ring"
          {...ring}
          width={width + 8 * thick}
          height={height + 8 * thick}
          stroke-width={1.75 * thick}
        />
      )}
      {full ? <Header block={block} scene={scene} /> : <Collapsed block={block} scene={scene} />}
      {look.borders && <Borders block={block} />}
      {mark?.badge && (
        <Pill
          label={mark.badge}
          tone={mark.badgeTone}
          x={x + width + 4 - labelWidth(mark.badge)}
          y={y - 4}
        />
      )}
    </g>
  );
}

/** Thousands of blocks as a few paths. */
function drawCrowd(blocks: LaidBlock[]) {
  const paths = ["", "", "", "", "", ""];
  for (const block of blocks) paths[Math.round(block.heat / 20)] += rectangle(block);
  return paths.map((d, level) => (
    <path
      key={level}
      class={level > 2 ? "ink-accent" : "cfg-cold"}
      d={d}
      fill-opacity={0.5 + level / 10}
    />
  ));
}

interface Props {
  scene: Scene;
  blocks: LaidBlock[];
  lookOf: (block: number) => BlockLook;
}

export function Blocks({ scene, blocks, lookOf }: Props) {
  const { detail } = scene.visible;
  return (
    <g>
      {detail === "shapes" && <Memo inputs={[blocks]} draw={() => drawCrowd(blocks)} />}
      {blocks.map((block) => {
        const look = lookOf(block.number);
        const marked = look.current || look.selected || look.mark?.outline || look.mark?.highlight;
        if (detail === "shapes" && !marked) return null;
        const inputs = [block, detail, detail === "rows" ? thickness(scene.scale) : scene.scale];
        return (
          <Memo
            key={block.number}
            inputs={[...inputs, look]}
            draw={() => drawBlock(block, look, scene)}
          />
        );
      })}
    </g>
  );
}

export function drawLoops(loops: LaidLoop[], scene: Scene) {
  return loops.map((loop) => (
    <g key={loop.header} class="cfg-loop" data-loop={loop.header}>
      <rect
        {...boxOnly(loop)}
        rx={10}
        fill-opacity={loop.depth > 6 ? 0 : 0.03 + 0.02 / loop.depth ** 2}
        stroke-width={thickness(scene.scale)}
        stroke-dasharray={loop.irreducible && scene.visible.detail === "rows" ? "5 4" : undefined}
      />
      {scene.visible.detail === "rows" && (
        <text x={loop.x + 10} y={loop.y + 15}>
          {loop.irreducible
            ? "irreducible loop"
            : loop.depth > 1
              ? `loop, depth ${loop.depth}`
              : "loop"}
        </text>
      )}
    </g>
  ));
}
