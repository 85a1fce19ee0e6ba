// The instructions inside the blocks.

import type { VNode } from "preact";
import { Memo } from "../ui/Memo.tsx";
import type { Marks, RegisterMark, RowMark, Scene } from "./contract.ts";
import type { Box, Layout, Row } from "./protocol.ts";
import { labelWidth, outlineOf, Pill, slotClass } from "./Shape.tsx";

type Metrics = Layout["metrics"];

/** Rows are drawn in runs of at most this many; a step draws anew only the runs that it changes. */
const RUN = 8;

export const isAscii = (text: string) => !/[^ -~]/.test(text);
const columnsOf = (text: string) => (isAscii(text) ? text.length : [...text].length);

/** Where each of a row's tokens is. */
export function tokenBoxes(row: Row, box: Box, { gutter, column }: Metrics): Box[] {
  let x = box.x + gutter;
  return row.tokens.map(({ text }) => {
    const width = columnsOf(text) * column;
    x += width;
    return { x: x - width, y: box.y + 1, width, height: box.height - 2 };
  });
}

/** A row as it is to be drawn. */
interface Line {
  row: Row;
  box: Box & { block: number };
  mark: RowMark | undefined;
  registers: (RegisterMark | undefined)[];
  faded: boolean | undefined;
  current: boolean;
  selected: boolean;
  /** The selected register, if this row has it. */
  register: string | undefined;
}

const around = (box: Box) => ({ ...box, x: box.x - 2, width: box.width + 3 });

const roundedRectangle = ({ x, y, width, height }: Box) =>
  `M${x} ${y + 3}q0-3 3-3h${width - 6}q3 0 3 3v${height - 6}q0 3-3 3h${6 - width}q-3 0-3-3z`;

/** A screenful has hundreds of registers, so those of a run that look alike share a path. */
function registerMarks(lines: Line[], boxesOf: Box[][]) {
  const paths = new Map<string, string>();
  const add = (kind: string, d: string) => paths.set(kind, (paths.get(kind) ?? "") + d);
  const over: VNode[] = [];
  lines.forEach(({ row, registers, register }, line) => {
    boxesOf[line]?.forEach((box, index) => {
      const [token, mark] = [row.tokens[index], registers[index]];
      if (!token?.register) return;
      if (mark && mark.slot !== "none" && token.defines)
        add(`cfg-wash ${slotClass(mark.slot)}`, roundedRectangle(around(box)));
      if (token.kind === "virtual")
        add(
          mark ? `cfg-shape ${slotClass(mark.slot)}` : "cfg-dot",
          `M${box.x + 3} ${box.y + 8.4}${mark ? outlineOf(mark.slot) : "h0"}`,
        );
      if (token.register === register)
        over.push(
          <rect class={token.defines ? "cfg-definition" : "cfg-use"} {...around(box)} rx={3} />,
        );
      if (mark?.sign)
        over.push(
          <text class="cfg-sign" x={box.x + box.width + 4.5} y={box.y + 5}>
            {mark.sign}
          </text>,
        );
    });
  });
  return [...[...paths].map(([kind, d]) => <path key={kind} class={kind} d={d} />), ...over];
}

function rowText({ row, registers, mark }: Line, boxes: Box[]) {
  const [first, last] = [boxes[0], boxes.at(-1)];
  if (!first || !last) return null;
  const width = last.x + last.width - first.x;
  // Other scripts come from other fonts, of other widths.
  const foreign = row.tokens.some(({ text }) => text !== "…" && !isAscii(text));
  return (
    <>
      <text
        class="cfg-token-dim"
        x={first.x}
        y={first.y + 12}
        data-width={width}
        textLength={foreign ? width : undefined}
        lengthAdjust={foreign ? "spacingAndGlyphs" : undefined}
      >
        {row.tokens.map((token, index) => {
          const slot = registers[index]?.slot;
          if (token.kind === "dim") return token.text;
          const plain = token.kind === "block" ? undefined : "cfg-token";
          return (
            <tspan
              key={index}
              class={slot === undefined ? plain : slotClass(slot)}
              data-register={token.register}
              data-class={token.class}
              data-operand={token.register && token.operand}
              data-target={token.block}
            >
              {token.text}
            </tspan>
          );
        })}
      </text>
      {(row.presence === "erased" || mark?.struck) && (
        <path class="cfg-strike" d={`M${first.x} ${first.y + 8}h${width}`} />
      )}
    </>
  );
}

function drawRow(line: Line, boxes: Box[], metrics: Metrics) {
  const { row, box, mark } = line;
  const { x, y, width, height } = box;
  const pending = row.presence === "pending";
  const change = row.presence === "erased" ? "erased" : row.added && !pending ? "added" : undefined;
  const tone = mark?.highlight ?? (change && (change === "added" ? "good" : "bad"));
  const last = boxes.at(-1);
  const used = last ? last.x + last.width + 4 : x;
  return (
    <g
      key={row.instruction}
      class={`cfg-row cfg-${row.presence}${line.current ? " cfg-current" : ""}${line.faded ? " cfg-faded" : ""}`}
      data-instruction={row.instruction}
      data-in={box.block}
    >
      <title>{[pending ? "Room for a later step" : row.text, mark?.title].join("\n").trim()}</title>
      <rect class="cfg-row-ground" x={x + 1} y={y} width={width - 2} height={height} />
      {tone && <rect class={`cfg-tint ink-${tone}`} x={x} y={y} width={width} height={height} />}
      {mark?.highlight && <path class={`ink-${tone}`} d={`M${x} ${y}h3v${height}h-3z`} />}
      {change && (
        <path
          class={`cfg-line ink-${change === "added" ? "good" : "bad"}`}
          d={`M${x + 5} ${y + 9}h6${change === "added" ? "m-3-3v6" : ""}`}
        />
      )}
      {line.current && <path class="ink-accent" d={`M${x - 9} ${y + 3.5}l8 5.5-8 5.5z`} />}
      {pending && <path class="cfg-vacancy" d={`M${x + metrics.gutter} ${y + 9}h40`} />}
      {rowText(line, boxes)}
      {line.selected && <rect class="cfg-use" x={x + 2} y={y} width={width - 4} height={height} />}
      {mark?.badge && (
        <Pill
          label={mark.badge}
          tone={mark.badgeTone}
          x={Math.max(used, x + width - 4 - labelWidth(mark.badge))}
          y={y + height / 2}
        />
      )}
    </g>
  );
}

function drawRun(lines: Line[], metrics: Metrics) {
  const boxes = lines.map(({ row, box }) =>
    row.presence === "pending" ? [] : tokenBoxes(row, box, metrics),
  );
  return (
    <g>
      {lines.map((line, index) => drawRow(line, boxes[index] ?? [], metrics))}
      {registerMarks(lines, boxes)}
    </g>
  );
}

interface Props {
  scene: Scene;
  rows: ReadonlyMap<number, Row>;
  marks: Marks;
  current: number | undefined;
  selected: { register?: string; instruction?: number };
}

export function Rows({ scene, rows, marks, current, selected }: Props) {
  const { metrics } = scene.layout;
  const runs = new Map<string, Line[]>();
  for (const instruction of scene.visible.instructions) {
    const [row, box] = [rows.get(instruction), scene.row(instruction)];
    if (!row || !box) continue;
    const line: Line = {
      row,
      box,
      mark: marks.row?.(row, box.block),
      registers: row.tokens.map((token) =>
        token.register ? marks.register?.(token, row) : undefined,
      ),
      faded: marks.block?.(box.block)?.faded,
      current: instruction === current,
      selected: instruction === selected.instruction && !selected.register,
      register: row.tokens.find((token) => token.register && token.register === selected.register)
        ?.register,
    };
    const key = `${box.block} ${Math.floor(box.y / metrics.row / RUN)}`;
    if (!runs.get(key)?.push(line)) runs.set(key, [line]);
  }
  return (
    <g class="cfg-rows">
      {[...runs].map(([key, lines]) => (
        <Memo key={key} inputs={lines} draw={() => drawRun(lines, metrics)} />
      ))}
    </g>
  );
}
