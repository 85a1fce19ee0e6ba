import { expect, test } from "vitest";
import { commandOf, markdownOf } from "../../web/model/markdown.ts";
import { piecesOf } from "../../web/model/sentence.ts";

const marked = (...args) =>
  piecesOf(...args)
    .filter(({ kind }) => kind !== "plain")
    .map(({ kind, text }) => `${kind} ${text}`);

test("a sentence's registers, blocks and opcodes are found, and no text is lost", () => {
  const sentence = "G_FADD in %bb.2 reads %7 from $w0 and %stack.0, 62.5% of the time.";
  expect(marked(sentence)).toEqual([
    "code G_FADD",
    "block %bb.2",
    "register %7",
    "code $w0",
    "code %stack.0",
  ]);
  expect(
    piecesOf(sentence)
      .map(({ text }) => text)
      .join(""),
  ).toBe(sentence);
});

test("the longest term is marked, once, as a whole word", () => {
  expect(marked("Bankers: edge bundles, Banks, a bank.", ["bank", "edge", "edge bundle"])).toEqual([
    "term edge bundles",
    "term Banks",
  ]);
});

test("a command quotes what a shell would read", () => {
  const options = {
    function: "it's $(x)",
    pin: ["%1=fpr", "%2=gpr"],
    has0: true,
    all0: false,
    target: "{}",
  };
  expect(commandOf("regbank", options)).toBe(
    "passlens regbank --function 'it'\\''s $(x)' --pin %1=fpr --pin %2=gpr --has0 --target target.json --explain input.mir",
  );
});

test("nothing in the input closes the code that holds it", () => {
  const text = markdownOf({
    llvmName: "RegBankSelect",
    pass: "regbank",
    function: "a`<img>\n# b",
    origin: "passlens",
    options: {},
    position: 1,
    steps: 2,
    sentence: "It is so.",
    warnings: [],
    input: "; ```\n; <script>",
    link: null,
  });
  expect(text).toContain("`` a`<img> # b ``");
  expect(text).toContain("````yaml\n; ```\n; <script>\n````");
  expect(text).toContain("not LLVM's");
});
