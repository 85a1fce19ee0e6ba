// The gallery: every lesson is tied to real steps, and every switch changes what is decided.
import { describe, expect, test } from "vitest";
import { listExamples, openExample } from "../../web/app/examples.ts";
import { stepOf } from "../../web/model/example.ts";
import { range } from "../../web/model/steps.ts";
import { PASSES } from "../../web/views/passes.ts";
import { loadEngine } from "../support/engine.js";

const engine = await loadEngine();

async function stepsOf(pass, name, flipped) {
  const example = await openExample(name, flipped);
  const input = engine.open(example.text);
  const options = { ...example.options, ...(flipped && example.flip.options) };
  const steps = await engine.withTables(() => {
    const run = input.start({ ...options, pass, function: example.function, record: true });
    run.finish();
    return run.ask({ ask: "steps", numbers: range(1, run.ask({ ask: "run" }).steps + 1) }).steps;
  });
  input.close();
  return steps;
}

describe.each(PASSES.map(({ name }) => name))("%s", async (pass) => {
  const examples = await listExamples(pass);

  test("has five examples or more", () => expect(examples.length).toBeGreaterThanOrEqual(5));

  test.each(examples)("$name", async ({ name, lesson, flip }) => {
    const [plain, flipped] = [await stepsOf(pass, name, false), await stepsOf(pass, name, true)];
    expect(lesson.filter(({ at }) => stepOf(at, plain) === undefined)).toEqual([]);
    expect(flip.lesson.filter(({ at }) => stepOf(at, flipped) === undefined)).toEqual([]);
    expect(flipped).not.toEqual(plain);
  });
});
