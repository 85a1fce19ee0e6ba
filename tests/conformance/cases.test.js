// The committed answers in tests/cases are llc's own. With -u this records them.
import { existsSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { answers, caseFiles, USUAL_OPTIONS } from "../support/cases.js";
import { compileToMir, llcOnMir, passFlags } from "../support/llvm.js";

for (const pass of Object.keys(USUAL_OPTIONS)) {
  for (const source of caseFiles(pass, "c", "ll")) {
    if (existsSync(`${source.stem}.mir`)) continue;
    writeFileSync(
      `${source.stem}.mir`,
      await compileToMir(pass, { ...source, llc: "-O2 -simplify-mir" }),
    );
  }
  test.each(caseFiles(pass, "mir"))(`${pass} $name`, async ({ code, stem }) => {
    const recorded = await answers(pass, code, (options) =>
      llcOnMir(pass, code, ...passFlags(pass, options)),
    );
    await expect(recorded).toMatchFileSnapshot(`${stem}.llc`);
  });
}
