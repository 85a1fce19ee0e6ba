// Plain CMake installs the command and the library, and the docs' C program builds against them.
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../../scripts/shell.js";
import { codeBlocks, shellBlocks } from "../support/docs.js";
import { inScratchFolder, output } from "../support/programs.js";

const inApiPage = (blocks) => blocks.find(({ page }) => page === "docs/api.md").code;

test("cmake --install gives a command and a package that a C program can use", () =>
  inScratchFolder(async (home) => {
    const [checkout, project, prefix] = ["passlens", "steps", ".local"].map((name) =>
      join(home, name),
    );
    for (const name of ["CMakeLists.txt", "package.json", "cmake", "engine", "tools"]) {
      cpSync(join(root, name), join(checkout, name), { recursive: true });
    }
    const install = inApiPage(
      shellBlocks("install").filter(({ code }) => code.startsWith("cmake")),
    );
    await output("bash", ["-euc", install], "", {
      cwd: checkout,
      env: { ...process.env, HOME: home },
    });
    expect(await output(join(prefix, "bin/passlens"), ["--version"])).toMatch(/^passlens \d/);

    mkdirSync(project);
    writeFileSync(join(project, "CMakeLists.txt"), inApiPage(codeBlocks("cmake")));
    writeFileSync(join(project, "steps.c"), inApiPage(codeBlocks("c")));
    await output("cmake", ["-B", "build", `-DCMAKE_PREFIX_PATH=${prefix}`], "", { cwd: project });
    await output("cmake", ["--build", "build"], "", { cwd: project });
    const steps = (await output(join(project, "build/steps"), []))
      .trim()
      .split("\n")
      .map(JSON.parse);
    expect(steps.map(({ notable }) => notable)).toEqual([false, true]);
  }));
