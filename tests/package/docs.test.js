// The commands in the README and docs/ work as they are written.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../../scripts/shell.js";
import { runBlock, shellBlocks } from "../support/docs.js";

test.each(shellBlocks("plain"))("$page: $code", async (block) => {
  await expect(runBlock(block)).resolves.toBeTypeOf("string");
});

// CI runs these itself, or they would run this test again.
test.each(shellBlocks("scripts"))("$page names scripts that exist: $code", ({ code }) => {
  const { scripts } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  for (const [, name] of code.matchAll(/npm (?:run )?(\w+)/g)) expect(scripts).toHaveProperty(name);
});
