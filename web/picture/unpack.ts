// Reads a layout from the runs of numbers that engine/api/questions/layout.c writes.
import type { LaidBlock, LaidEdge, Layout, PackedLayout } from "./protocol.ts";

const [BACK, HOT] = [1, 2];

class Reader {
  #at = 0;

  constructor(private readonly numbers: number[]) {}

  get done(): boolean {
    return this.#at >= this.numbers.length;
  }

  next(): number {
    return this.numbers[this.#at++] ?? 0;
  }

  take(count: number): number[] {
    this.#at += count;
    return this.numbers.slice(this.#at - count, this.#at);
  }
}

function readBlock(fields: Reader, rows: Reader, words: PackedLayout["words"]): LaidBlock {
  return {
    number: fields.next(),
    name: words[fields.next()] ?? "",
    frequency: words[fields.next()] ?? null,
    heat: fields.next(),
    added: fields.next() > 0,
    hidden: fields.next(),
    rows: rows.take(fields.next()),
    x: fields.next(),
    y: fields.next(),
    width: fields.next(),
    height: fields.next(),
  };
}

function readPoints(fields: Reader): number[] {
  const count = fields.next();
  let x = fields.next();
  let y = fields.next();
  const points = [x, y];
  for (let index = 1; index < count; index++) {
    if (index % 2) y = fields.next();
    else x = fields.next();
    points.push(x, y);
  }
  return points;
}

function readEdge(fields: Reader, words: PackedLayout["words"]): LaidEdge {
  const from = fields.next();
  const to = fields.next();
  const probability = words[fields.next()] ?? null;
  const frequency = words[fields.next()] ?? null;
  const heat = fields.next();
  const flags = fields.next();
  const x = fields.next();
  const y = fields.next();
  return {
    from,
    to,
    probability,
    frequency,
    heat,
    back: (flags & BACK) > 0,
    hot: (flags & HOT) > 0,
    label: x ? [x, y] : null,
    points: readPoints(fields),
  };
}

export function unpack({ words, rows, blocks, edges, ...outline }: PackedLayout): Layout {
  const layout: Layout = { ...outline, blocks: [], edges: [] };
  const ids = new Reader(rows);
  for (const fields = new Reader(blocks); !fields.done; )
    layout.blocks.push(readBlock(fields, ids, words));
  for (const fields = new Reader(edges); !fields.done; ) layout.edges.push(readEdge(fields, words));
  return layout;
}
