import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { answers, caseFiles, optionLists, USUAL_OPTIONS } from "../support/cases.js";
import { loadEngine, passlens } from "../support/engine.js";

const engine = await loadEngine();

function asRunOptions(pass, options) {
  const entries = options.map((option) => {
    const [name, value = true] = option.slice(2).split("=");
    return [name, /^\d+$/.test(value) ? Number(value) : value];
  });
  return { pass, ...Object.fromEntries(entries) };
}

for (const pass of Object.keys(USUAL_OPTIONS)) {
  describe.each(caseFiles(pass, "mir"))(`${pass} $name`, ({ code, stem }) => {
    const native = (options) => passlens([pass, ...options, "-"], code).stdout;

    test("gives llc's result", async () => {
      expect(await answers(pass, code, native)).toBe(readFileSync(`${stem}.llc`, "utf8"));
    });

    test("has one trace, natively and in wasm", async () => {
      const input = engine.open(code);
      for (const options of optionLists(pass, code)) {
        const traced = [...options, "--trace"];
        const trace = await engine.withTables(() => input.output(asRunOptions(pass, traced)));
        expect(trace).toContain('"sentence"');
        expect(trace).toBe(native(traced));
      }
      input.close();
    });

    test("shows at each step, going backwards, what it showed when it was made", async () => {
      const input = engine.open(code);
      const { name } = input.ask({ ask: "describe" }).functions[0];
      const view = (run) => [run.ask({ ask: "step" }), run.ask({ ask: "result" })];
      const seen = [];
      const run = await engine.withTables(() => {
        const started = input.start({ pass, function: name, record: true });
        for (seen.length = 0; started.step(); ) seen.push(view(started));
        return started;
      });
      expect(seen.length).toBeGreaterThan(0);
      for (let step = seen.length - 1; step > 0; step--) {
        run.seek(step);
        expect(view(run)).toEqual(seen[step - 1]);
      }
      input.close();
    });
  });
}
