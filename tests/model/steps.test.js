import { expect, test } from "vitest";
import { sentenceAt, stepOf } from "../../web/model/example.ts";
import { batchSize, ranked } from "../../web/model/ranking.ts";
import { FoldedSteps, mentions, nearest, range } from "../../web/model/steps.ts";

const rowsOf = (folded) =>
  range(0, folded.count)
    .map((index) => folded.row(index))
    .map((row) => row.step ?? `${row.first}-${row.last}`);

test("the nearest notable step lies strictly beyond the position", () => {
  const from = (direction) => [0, 3, 4, 9].map((at) => nearest([3, 5, 9], at, direction));
  expect(from(1)).toEqual([3, 5, 5, undefined]);
  expect(from(-1)).toEqual([undefined, undefined, 3, 5]);
});

test("runs of routine steps fold, but one alone does not", () => {
  const folded = new FoldedSteps(10, [4, 6, 7], new Set([8]));
  expect(rowsOf(folded)).toEqual(["1-3", 4, 5, 6, 7, "8-10", 8, 9, 10]);
  expect(range(0, 11).map((step) => folded.indexOf(step))).toEqual([
    -1, 0, 0, 0, 1, 2, 3, 4, 6, 7, 8,
  ]);
});

test("with nothing notable, nothing is folded", () => {
  expect(rowsOf(new FoldedSteps(3, [], new Set()))).toEqual([1, 2, 3]);
  expect(new FoldedSteps(0, [], new Set()).count).toBe(0);
});

test("a search takes every word, and whole numbers", () => {
  expect(mentions("G_FADD puts %12 on FPR", "fpr fadd")).toBe(true);
  expect(mentions("G_FADD puts %12 on FPR", "%1")).toBe(false);
  expect(mentions("%12 and %1", "%1")).toBe(true);
});

test("a lesson's sentences find their steps", () => {
  const steps = ["map a", "split b", "map b"].map((sentence, index) => ({
    step: index + 1,
    kind: sentence.split(" ")[0],
    sentence,
  }));
  const patterns = ["start", "end", { kind: "map", nth: 2 }, { says: " b" }, { register: "%1" }];
  expect(patterns.map((at) => stepOf(at, steps))).toEqual([0, 3, 3, 2, undefined]);
});

test("the sentence told is the latest passed, or the one chosen at the same step", () => {
  expect([0, 4, 5, 9].map((position) => sentenceAt([2, 5, 5, 8], position))).toEqual([0, 0, 1, 3]);
  expect(sentenceAt([2, 5, 5, 8], 5, 2)).toBe(2);
});

test("functions rank by score, then in input order, with failures last", () => {
  const functions = ["bad", "dull", "Best", "later"].map((name) => ({ name, bytes: 200_000 }));
  const reports = [{ score: 0, error: {} }, { score: 0 }, { score: 5 }];
  expect(ranked(functions, reports)).toEqual([2, 1, 3, 0]);
  expect(ranked(functions, reports, " B")).toEqual([2, 0]);
  expect([batchSize(functions, 0), batchSize(functions, 3)]).toEqual([2, 1]);
});
