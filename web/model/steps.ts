// Finding one's way among a run's steps, which may be millions.

/** How many of the first `count` indices pass a test that holds up to some index and no further. */
function countWhile(count: number, holds: (index: number) => boolean): number {
  let low = 0;
  for (let high = count; low < high; ) {
    const middle = (low + high) >>> 1;
    if (holds(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The nearest of the ascending `steps` beyond `position`, in a direction. */
export function nearest(steps: readonly number[], position: number, direction: 1 | -1) {
  const bound = direction > 0 ? position + 1 : position;
  const before = countWhile(steps.length, (index) => (steps[index] ?? 0) < bound);
  return steps[direction > 0 ? before : before - 1];
}

export type ListRow = { step: number } | { first: number; last: number; open: boolean };

interface Stretch {
  row: number;
  first: number;
  last: number;
  fold: "none" | "open" | "closed";
}

const SHORTEST_FOLD = 2;

/** The list of decisions: each kept step has a row, and each run of others a heading that opens. */
export class FoldedSteps {
  readonly #stretches: Stretch[] = [];
  count = 0;

  /** `kept` ascends. `opened` holds the first step of each open fold. */
  constructor(steps: number, kept: readonly number[], opened: ReadonlySet<number>) {
    let first = 1;
    for (const step of [...kept, steps + 1]) {
      const folds = step - first >= SHORTEST_FOLD && kept.length > 0;
      this.#add(first, step - 1, !folds ? "none" : opened.has(first) ? "open" : "closed");
      this.#add(step, Math.min(step, steps), "none");
      first = step + 1;
    }
  }

  #add(first: number, last: number, fold: Stretch["fold"]): void {
    if (last < first) return;
    this.#stretches.push({ row: this.count, first, last, fold });
    this.count += (fold === "none" ? 0 : 1) + (fold === "closed" ? 0 : last - first + 1);
  }

  #lastWith(key: "row" | "first", most: number): Stretch | undefined {
    const all = this.#stretches;
    return all[countWhile(all.length, (index) => (all[index]?.[key] ?? 0) <= most) - 1];
  }

  row(index: number): ListRow {
    const { row = 0, first = 0, last = 0, fold } = this.#lastWith("row", index) ?? {};
    if (fold === "none") return { step: first + index - row };
    return index === row
      ? { first, last, open: fold === "open" }
      : { step: first + index - row - 1 };
  }

  /** The row that shows or hides a step; -1 before the first. */
  indexOf(step: number): number {
    const stretch = this.#lastWith("first", step);
    if (!stretch) return -1;
    const { row, first, fold } = stretch;
    return fold === "closed" ? row : row + step - first + (fold === "open" ? 1 : 0);
  }
}

/** From `first` up to, but without, `end`. */
export const range = (first: number, end: number) =>
  Array.from({ length: end - first }, (_, index) => first + index);

/** Whether a text has every word of a query. "%1" is not found in "%12". */
export function mentions(text: string, query: string): boolean {
  const lower = text.toLowerCase();
  const has = (word: string) =>
    lower
      .split(word)
      .slice(1)
      .some((rest) => !/^\d\d$/.test(word.slice(-1) + rest.slice(0, 1)));
  return query.toLowerCase().split(/\s+/).filter(Boolean).every(has);
}
