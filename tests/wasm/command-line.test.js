import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../../scripts/shell.js";
import { passlens } from "../support/engine.js";
import { inScratchFolder } from "../support/programs.js";

const BEFORE = "tests/forms/01_stop_before.mir";
const COMMANDS = ["regbank", "insert", "spill", "frequencies", "report", "compare", "extract"];

test("--help lists every command, and each has its own", () => {
  const { status, stdout } = passlens(["--help"]);
  expect(status).toBe(0);
  for (const command of [...COMMANDS, "open"]) expect(stdout).toContain(`\n  ${command} `);
  for (const command of COMMANDS)
    expect(passlens([command, "-h"]).stdout).toMatch(`usage: passlens ${command} [OPTION]... FILE`);
  expect(passlens(["--version"]).stdout).toMatch(/^passlens \d+\.\d+\.\d+ /);
});

test.each([
  [[], "give a command"],
  [["regbanks", BEFORE], "`regbanks` is not a command"],
  [["regbank"], "give a FILE"],
  [["regbank", "--has0", BEFORE], "regbank has no option `--has0`"],
  [["regbank", BEFORE, "--mode"], "--mode needs"],
  [["regbank", BEFORE, BEFORE], "one file too many"],
  [["regbank", "--function", "other", BEFORE], "no function named `other`"],
  [["report", "--has0", BEFORE], "not an option of regbank"],
  [["extract", BEFORE], "needs --function"],
  [["open", BEFORE], "npm package"],
])("%j is bad usage", (args, message) => {
  expect(passlens(args)).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});

test("bad input gets its file, line and column", () => {
  expect(passlens(["regbank", "-"], "bb.0:\n  %0:_(s32) = COPY %1\n")).toMatchObject({
    status: 1,
    stderr: "<stdin>:2:20: %1 is used but never defined\n",
  });
});

test("a refusal's command names the file as one word for a shell", () =>
  inScratchFolder((folder) => {
    const path = join(folder, "Bob's $file.c");
    copyFileSync(join(root, "tests/forms/source.c"), path);
    const { status, stderr } = passlens(["regbank", path]);
    expect(stderr).toContain(`-emit-llvm '${folder}/Bob'\\''s $file.c' -o - | llc-22`);
    expect(status).toBe(1);
  }));

test("report ranks the functions", () => {
  const { stdout } = passlens(["report", "tests/forms/07_several_functions.mir"]);
  expect(stdout.match(/^\w+/gm)).toEqual(["blend", "first", "last"]);
});

test("compare exits with 3 on a difference", () => {
  expect(passlens(["compare", BEFORE, "tests/forms/21_post_pass.mir"]).status).toBe(0);
  expect(passlens(["compare", BEFORE, BEFORE])).toMatchObject({
    status: 3,
    stdout: expect.stringMatching(/^blend: In bb.1, .* See step 1\.\n$/),
  });
});
