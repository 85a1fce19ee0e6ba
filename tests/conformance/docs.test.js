// The commands in the README and docs/ that need LLVM work as they are written.
import { expect, test } from "vitest";
import { runBlock, shellBlocks } from "../support/docs.js";

test.each(shellBlocks("llvm"))("$page: $code", async (block) => {
  await expect(runBlock(block)).resolves.toBeTypeOf("string");
});
