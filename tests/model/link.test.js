import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { addressOf, patched } from "../../web/model/address.ts";
import { decodeLink, encodeLink, MOST_UNPACKED_MEGABYTES, pack } from "../../web/model/link.ts";

const TEXT = "bb.0:\n  ; größe 函数 <b>\n  %0:_(s32) = COPY $w0\n";
const ADDRESS = addressOf(
  { text: TEXT },
  {
    pass: "regbank",
    function: "a&b=c #/%2F",
    options: { mode: "greedy", pin: ["%0=fpr"], cutoff: 3, has0: true },
    step: 7,
    selection: { kind: "edge", from: 1, to: 2 },
    notes: { panel: "compare" },
  },
);
const LINK = await encodeLink(ADDRESS, { packed: await pack(TEXT) });

test("a link restores all of an address", async () => {
  expect(await decodeLink(LINK)).toEqual(ADDRESS);
});

test("an example's link is short and readable", async () => {
  const origin = { example: "regbank/float-phi" };
  const link = await encodeLink(addressOf(origin, { step: 3 }), origin);
  expect(link).toBe("#v=1&llvm=22&step=3&example=regbank/float-phi");
});

test("the committed link of format 1 still opens", async () => {
  const link = readFileSync(new URL("link-v1.txt", import.meta.url), "utf8").trim();
  const { origin, ...rest } = await decodeLink(link);
  expect(origin.text).toContain("G_PHI");
  expect(rest).toEqual({
    pass: "regbank",
    function: "decay",
    options: { mode: "greedy" },
    step: 16,
    selection: { kind: "register", register: "%8" },
    notes: { panel: "crossings" },
  });
});

test("a link cut anywhere says so", async () => {
  for (let length = 1; length < LINK.length; length++)
    await expect(decodeLink(LINK.slice(0, length)), `at ${length}`).rejects.toThrow(/cut short/);
});

test("a changed character in the input is noticed", async () => {
  const at = LINK.length - 30;
  const changed = LINK.slice(0, at) + (LINK[at] === "A" ? "B" : "A") + LINK.slice(at + 1);
  await expect(decodeLink(changed)).rejects.toThrow(/damaged/);
});

test.each([
  "null",
  '{"options": []}',
  '{"options": {"pin": [{}]}}',
  '{"notes": {"panel": 1}}',
  '{"selection": {"kind": "register"}}',
  '{"selection": {"kind": "constructor"}}',
])("the state %s is refused", async (state) => {
  const link = `#v=1&state=${await pack(state)}&example=a/b`;
  await expect(decodeLink(link)).rejects.toThrow(/damaged/);
});

test("a link that unpacks past the limit is refused", async () => {
  const packed = await pack(" ".repeat(MOST_UNPACKED_MEGABYTES * 2 ** 20 + 1));
  await expect(decodeLink(`#v=1&text=${packed}`)).rejects.toThrow(/more than 32 MB/);
});

test("a later format asks for a newer release", async () => {
  await expect(decodeLink("#v=2&example=a/b")).rejects.toThrow(/newer Passlens/);
});

test("a link without its input opens only where the input was kept", async () => {
  const link = await encodeLink(ADDRESS, { packed: null });
  await expect(decodeLink(link)).rejects.toThrow(/too large/);
  expect(await decodeLink(link, { text: TEXT })).toEqual(ADDRESS);
});

test("undefined and an empty list take an option away", () => {
  expect(patched({ a: 1, b: ["x"], c: 2 }, { a: undefined, b: [], d: 0 })).toEqual({ c: 2, d: 0 });
});
