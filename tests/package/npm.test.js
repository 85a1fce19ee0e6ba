// The npm package, installed outside the checkout in each way that the docs give.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { build, preview } from "vite";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { findChromium } from "../../scripts/setup/system.js";
import { root } from "../../scripts/shell.js";
import { codeBlocks, shellBlocks } from "../support/docs.js";
import { passlens } from "../support/engine.js";
import { startOpen } from "../support/open.js";
import { execute, output } from "../support/programs.js";

const CASE = join(root, "tests/cases/regbank/phi_bits_seed.mir");
const home = mkdtempSync(join(tmpdir(), "passlens-"));
const browser = await chromium.launch({ executablePath: findChromium() });

afterAll(async () => {
  await browser.close();
  rmSync(home, { recursive: true });
});

const INSTALLS = {
  async tarball(cwd) {
    mkdirSync(join(home, "passlens"));
    await output("npm", ["pack", "--pack-destination", join(home, "passlens")], "", { cwd: root });
    const { code } = shellBlocks("install").find((block) => block.code.startsWith("npm install"));
    expect(await output("bash", ["-euc", code], "", { cwd })).toMatch(/passlens \d+\.\d+/);
  },
  git: (cwd) => output("npm", ["install", "--no-audit", `git+file://${root}`], "", { cwd }),
};

describe.each(Object.keys(INSTALLS))("from the %s", (way) => {
  const cwd = join(home, way);
  const command = join(cwd, "node_modules/.bin/passlens");

  beforeAll(async () => {
    mkdirSync(cwd);
    writeFileSync(join(cwd, "package.json"), '{"type": "module"}');
    await INSTALLS[way](cwd);
  });

  test("the command prints what the native one prints, through a slow pipe too", async () => {
    const text = readFileSync(CASE, "utf8");
    const many = text.slice(text.indexOf("---\nname:")).repeat(300);
    const piped = await output(
      "sh",
      ["-c", '"$0" regbank --trace - | (sleep 1; cat)', command],
      many,
    );
    expect(piped).toBe(passlens(["regbank", "--trace", "-"], many).stdout);
    expect(piped.length).toBeGreaterThan(1e6);
  });

  test("the command exits with 1 for bad input and 2 for bad usage", async () => {
    const status = async (args) =>
      (await output("sh", ["-c", `"$0" ${args}; echo $?`, command], "bb.0:\n  %0 = (")).trim();
    expect([
      await status("regbank -"),
      await status("regbank --nothing -"),
      await status("open"),
    ]).toEqual(["1", "2", "2"]);
  });

  test("the docs' program steps a pass", async () => {
    writeFileSync(
      join(cwd, "steps.js"),
      codeBlocks("js").find(({ page }) => page === "docs/api.md").code,
    );
    expect(await output("node", ["steps.js", CASE], "", { cwd })).toMatch(
      /^\d+ .*FPR.*%0:gpr\(s32\) = COPY \$w0/ms,
    );
  });

  test("the module is typed", async () => {
    const lines = [
      'import { load } from "passlens";',
      'const run = (await load()).open("").start({ pass: "regbank" });',
      'export const sentence: string = run.ask({ ask: "step" }).sentence;',
      "// @ts-expect-error",
      'run.ask({ ask: "steps" });',
    ];
    writeFileSync(join(cwd, "typed.ts"), lines.join("\n"));
    const flags = [
      "--strict",
      "--noEmit",
      "--module",
      "nodenext",
      "--target",
      "es2022",
      "typed.ts",
    ];
    const { failed, stdout } = await execute(join(root, "node_modules/.bin/tsc"), flags, "", {
      cwd,
    });
    expect({ failed, stdout }).toEqual({ failed: false, stdout: "" });
  });

  test("the module works in a browser, through a bundler", async () => {
    const script = `import { load } from "passlens";
      document.title = (await load()).open("bb.0:\\n  %0:_(s32) = COPY $s0").output({ pass: "regbank" });`;
    writeFileSync(join(cwd, "index.html"), `<script type="module">${script}</script>`);
    const config = {
      root: cwd,
      configFile: false,
      logLevel: "error",
      preview: { host: "127.0.0.1", port: 0 },
    };
    await build(config);
    const server = await preview(config);
    onTestFinished(() => server.close());
    const page = await browser.newPage();
    await page.goto(server.resolvedUrls.local[0]);
    await expect.poll(() => page.title(), { timeout: 30_000 }).toContain("%0:fpr(s32)");
  });

  test("the docs' `passlens open` shows the file in the page", async () => {
    for (const name of ["examples", "tests"]) symlinkSync(join(root, name), join(cwd, name));
    const lines = shellBlocks("server").flatMap(
      ({ code }) => code.match(/passlens open .*\.mir/g) ?? [],
    );
    expect(lines).not.toEqual([]);
    for (const line of lines) {
      const address = await startOpen(line.split(" ").slice(2), { cwd }, command);
      const page = await browser.newPage();
      await page.goto(address.href);
      const name = readFileSync(join(cwd, line.split(" ").at(-1)), "utf8").match(
        /^name: +(\w+)/m,
      )[1];
      await page.getByText(name).first().waitFor();
      expect(
        Number(await page.getByRole("slider", { name: "Step" }).getAttribute("max")),
      ).toBeGreaterThan(0);
    }
  });
});
