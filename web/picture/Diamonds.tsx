// Marks at the places between rows, and on edges, where a pass may put code.
import { thickness } from "./Blocks.tsx";
import type { Diamond, Point, Scene } from "./contract.ts";
import { grown, overlaps, pointOf } from "./geometry.ts";
import type { LaidEdge, Row } from "./protocol.ts";
import { tokenBoxes } from "./Rows.tsx";
import { labelWidth, Pill } from "./Shape.tsx";

export const DIAMOND = "M0-5.5L5.5 0 0 5.5-5.5 0z";

interface Props {
  scene: Scene;
  rows: ReadonlyMap<number, Row>;
  diamonds: readonly Diamond[];
}

/** In an empty row the label stands for the instruction; otherwise it hangs beside the block. */
function labelStart({ site, label = "" }: Diamond, point: Point, { scene, rows }: Props): number {
  if ("from" in site) {
    const width = labelWidth(label) + 10;
    const inTheWay = (edge: LaidEdge) =>
      pointOf(edge, 0).x > point.x && pointOf(edge, 0).x < point.x + width;
    return scene.edgesFrom(site.from).some(inTheWay) ? point.x - width : point.x + 10;
  }
  const box = "block" in site ? scene.block(site.block) : scene.row(site.instruction);
  const vacant = site.side === "on" && rows.get(site.instruction)?.presence === "pending";
  return vacant || !box ? point.x + 8 : box.x + box.width + 6;
}

/** A hanging label comes inside its block, where a narrow screen shows it, if it covers no text. */
function tuckedIn(
  { site }: Diamond,
  { x: start, y }: Point,
  width: number,
  { scene, rows }: Props,
) {
  if ("from" in site) return start;
  const block = scene.block(
    "block" in site ? site.block : (scene.row(site.instruction)?.block ?? -1),
  );
  if (!block || start < block.x + block.width) return start;
  const { metrics } = scene.layout;
  const inside = block.x + block.width - 4 - width;
  const isClear = (height: number) => {
    const index = Math.floor((height - block.y - metrics.header - metrics.padding) / metrics.row);
    const row = rows.get(block.rows[index] ?? -1);
    const last =
      row?.presence === "pending" ? undefined : row && tokenBoxes(row, block, metrics).at(-1);
    return row && (last ? last.x + last.width : block.x + metrics.gutter) + 8 < inside;
  };
  return isClear(y - 7) && isClear(y + 7) ? inside : start;
}

function Tie({
  diamond: { operand },
  point,
  scene,
}: {
  diamond: Diamond;
  point: Point;
  scene: Scene;
}) {
  const box = operand && scene.operand(operand.instruction, operand.index);
  if (!box) return null;
  // It runs along the line between two rows, where it covers no text.
  const y = box.y > point.y ? box.y - 1 : box.y + box.height + 1;
  return (
    <>
      <path class="cfg-line" d={`M${point.x} ${point.y}V${y}H${box.x + 2}`} />
      <rect
        class="cfg-line"
        x={box.x - 2}
        y={box.y - 1}
        width={box.width + 3}
        height={box.height + 2}
        rx={3}
      />
    </>
  );
}

export function Diamonds(props: Props) {
  const { scene, diamonds } = props;
  const detailed = scene.visible.detail === "rows";
  let lastLabel: Point | undefined;
  const placed = diamonds
    .flatMap((diamond) => {
      const point = scene.point(diamond.site);
      const seen =
        point && overlaps(scene.visible.box, grown({ ...point, width: 0, height: 0 }, 600));
      return seen ? [{ diamond, point, start: labelStart(diamond, point, props) }] : [];
    })
    .sort((a, b) => a.start - b.start || a.point.y - b.point.y);
  const widest = new Map<number, number>();
  for (const { diamond, start } of placed)
    widest.set(start, Math.max(widest.get(start) ?? 0, labelWidth(diamond.label ?? "")));
  return placed.map(({ diamond, point, start: hanging }, index) => {
    const { state, label, onClick } = diamond;
    const tone = diamond.tone ?? (state === "impossible" ? "bad" : "accent");
    // Labels at one place stack downward.
    const y = Math.max(point.y, lastLabel?.x === hanging ? lastLabel.y + 17 : 0);
    if (label) lastLabel = { x: hanging, y };
    const start = tuckedIn(diamond, { x: hanging, y }, widest.get(hanging) ?? 0, props);
    const between = "side" in diamond.site && diamond.site.side !== "on";
    return (
      // biome-ignore lint/a11y/noStaticElementInteractions: the list of steps offers the same
      <g
        key={index}
        class={`cfg-diamond cfg-${state} ink-${tone}`}
        data-own-click={onClick && ""}
        onClick={onClick}
      >
        {diamond.title && <title>{diamond.title}</title>}
        {detailed && between && label && (
          <path
            class="cfg-line"
            d={`M${point.x} ${point.y}H${start - 3}V${y}h3`}
            stroke-dasharray="3 3"
          />
        )}
        {detailed && <Tie diamond={diamond} point={point} scene={scene} />}
        <path
          class="cfg-gem"
          d={state === "impossible" ? "M-4-4l8 8m0-8l-8 8" : DIAMOND}
          transform={`translate(${point.x} ${point.y}) scale(${thickness(scene.scale)})`}
        />
        {detailed && label && <Pill label={label} tone={tone} x={start} y={y} />}
      </g>
    );
  });
}
