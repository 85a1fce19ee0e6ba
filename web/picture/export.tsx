// The whole picture as a file. It is drawn out of sight a portion at a time, so the page goes on.
import { render } from "preact";
import { pause } from "../ui/waits.ts";
import type { DressedProps, ExportFormat } from "./contract.ts";
import { Drawing, type Subject } from "./Drawing.tsx";
import { type Frame, grown, LEAST_SCALE_FOR_ROWS } from "./geometry.ts";
import { holdsSite, portionsOf } from "./portions.ts";
import type { Box } from "./protocol.ts";
import { linesOf } from "./sheets.ts";
import { markupOf, standalone } from "./standalone.ts";
import { learnContents } from "./use-contents.ts";

const MOST_LINES = 50_000;
/** What browsers allow a canvas. */
const LONGEST_SIDE = 16384;
const MOST_PIXELS = 2 ** 24;
const CHARACTERS_AT_A_TIME = 100_000;

interface Sheet {
  root: Element;
  box: Box;
  /** Markup, from the back to the front. */
  pieces: string[];
}

const pixelScale = ({ width, height }: Box) =>
  Math.min(2, LONGEST_SIDE / Math.max(width, height), Math.sqrt(MOST_PIXELS / width / height));

function union(a: Box, b: Box): Box {
  const [x, y] = [Math.floor(Math.min(a.x, b.x)), Math.floor(Math.min(a.y, b.y))];
  const width = Math.ceil(Math.max(a.x + a.width, b.x + b.width) - x);
  return { x, y, width, height: Math.ceil(Math.max(a.y + a.height, b.y + b.height) - y) };
}

async function draw(
  subject: Subject,
  frame: Frame,
  bench: Element,
  onShare: (share: number) => void,
) {
  const portions = portionsOf(subject.geometry, frame);
  const layers: string[][] = [];
  const sheet: Sheet = { root: bench, box: frame.box, pieces: [] };
  for (const [index, contents] of portions.entries()) {
    onShare(index / portions.length);
    await learnContents(subject, contents, subject.at);
    const dress: DressedProps["dress"] = (answer) => {
      const { marks, ...rest } = subject.dress(answer);
      const diamonds = marks?.diamonds?.filter(({ site }) => holdsSite(contents, site));
      return { ...rest, marks: { ...marks, diamonds } };
    };
    render(<Drawing {...subject} {...{ frame, contents, dress }} />, bench);
    const svg = bench.firstElementChild as SVGSVGElement;
    const { x, y, width, height } = svg.getBBox();
    sheet.box = union(sheet.box, grown({ x, y, width, height }, 8)); // an overlay may reach further
    const drawn = standalone(svg);
    sheet.root = drawn.root;
    for (const [depth, markup] of drawn.layers.entries()) {
      layers[depth] ??= [];
      layers[depth].push(markup);
    }
    render(null, bench);
  }
  return { ...sheet, pieces: layers.flat() };
}

function fileOf({ root, box: { x, y, width, height } }: Sheet, pieces: string[]): Blob {
  for (const [name, value] of Object.entries({ width, height, viewBox: [x, y, width, height] }))
    root.setAttribute(name, String(value));
  const opening = markupOf(root).replace(/\/>$/, ">");
  return new Blob([opening, ...pieces, "</svg>"], { type: "image/svg+xml" });
}

async function rasterize(sheet: Sheet): Promise<Blob> {
  const pixels = (length: number) => Math.ceil(length * pixelScale(sheet.box) - 0.5) || 1;
  const canvas = new OffscreenCanvas(pixels(sheet.box.width), pixels(sheet.box.height));
  const left = sheet.pieces.toReversed();
  while (left.length) {
    let markup = "";
    while (left.length && markup.length < CHARACTERS_AT_A_TIME) markup += left.pop();
    const image = new Image();
    image.src = URL.createObjectURL(fileOf(sheet, [markup]));
    await image.decode().finally(() => URL.revokeObjectURL(image.src));
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    await pause(0);
  }
  return canvas.convertToBlob();
}

function groundOf({ root, box }: Sheet, fill: string): string {
  const ground = document.createElementNS(root.namespaceURI, "rect");
  for (const [name, value] of Object.entries({ ...box, fill }))
    ground.setAttribute(name, String(value));
  return markupOf(ground);
}

export async function exportPicture(
  subject: Subject,
  format: ExportFormat,
  onShare: (share: number) => void,
): Promise<Blob> {
  const { layout } = subject.geometry;
  const { width, height } = layout;
  const box = grown({ x: 0, y: 0, width, height }, 16);
  // A PNG too small for its rows to be read is drawn as if zoomed out.
  const far = format === "png" && pixelScale(box) < LEAST_SCALE_FOR_ROWS;
  if (!far && linesOf(layout) > MOST_LINES)
    throw new Error(`a picture of more than ${MOST_LINES} lines is too large`);
  const bench = Object.assign(document.createElement("div"), {
    className: "picture-bench",
    ariaHidden: "true",
  });
  document.body.append(bench);
  try {
    const sheet = await draw(subject, { box, scale: far ? pixelScale(box) : 1 }, bench, onShare);
    sheet.pieces.unshift(groundOf(sheet, getComputedStyle(bench).getPropertyValue("--panel")));
    return format === "svg" ? fileOf(sheet, sheet.pieces) : await rasterize(sheet);
  } finally {
    bench.remove();
  }
}
