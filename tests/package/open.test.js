// The server of `passlens open`, with stand-ins for clang and llc.
import { existsSync, renameSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fetchOpened, startOpen } from "../support/open.js";
import { inScratchFolder } from "../support/programs.js";

// fetch would tidy the path before sending it.
const statusOf = ({ hostname, port }, path) =>
  new Promise((resolve) =>
    get({ hostname, port, path }, (response) => resolve(response.resume().statusCode)),
  );

function standIn(folder, name, script) {
  writeFileSync(join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return { [name.toUpperCase()]: join(folder, name) };
}

test("it serves the site and the one file, on loopback, under its own path", () =>
  inScratchFolder(async (cwd) => {
    writeFileSync(join(cwd, "a.mir"), "bb.0:");
    writeFileSync(join(cwd, "other.mir"), "private");
    const address = await startOpen(["a.mir"], { cwd });
    expect(address.hostname).toBe("127.0.0.1");
    expect(await fetchOpened(address)).toEqual({ name: "a.mir", text: "bb.0:", commands: [] });
    expect(await statusOf(address, address.pathname)).toBe(200);
    for (const path of [
      "other.mir",
      "../package.json",
      "%2e%2e/package.json",
      "assets",
      join(cwd, "other.mir"),
    ]) {
      expect(await statusOf(address, address.pathname + path)).toBe(404);
    }
    expect(await statusOf(address, "/opened.json")).toBe(404);
  }));

test("it tells the page when an editor saves the file by renaming", () =>
  inScratchFolder(async (cwd) => {
    writeFileSync(join(cwd, "a.mir"), "before");
    const address = await startOpen(["a.mir"], { cwd });
    const events = (await fetch(new URL("opened.events", address))).body.getReader();
    writeFileSync(join(cwd, "saved"), "after");
    renameSync(join(cwd, "saved"), join(cwd, "a.mir"));
    expect(new TextDecoder().decode((await events.read()).value)).toMatch(/^data:/);
    expect((await fetchOpened(address)).text).toBe("after");
    await events.cancel();
  }));

test("a file's name reaches clang as one word, and no shell", () =>
  inScratchFolder(async (cwd) => {
    const name = "@it's $(touch ran); x.c";
    writeFileSync(join(cwd, name), "");
    const tools = {
      ...standIn(cwd, "clang", 'printf "%s\\n" "$@"'),
      ...standIn(cwd, "llc", 'cat; echo "$@"'),
    };
    const opened = await fetchOpened(
      await startOpen([name, "--pass", "insert", "--", "-DN=1"], {
        cwd,
        env: { ...process.env, ...tools },
      }),
    );
    expect(opened.text.split("\n")).toEqual(
      expect.arrayContaining([
        "--target=hexagon",
        "-DN=1",
        `./${name}`,
        "-O2 -stop-before=hexinsert -o -",
      ]),
    );
    expect(opened.commands[0]).toContain("'./@it'\\''s $(touch ran); x.c' | ");
    expect(existsSync(join(cwd, "ran"))).toBe(false);
  }));

test("a compiler's complaint, or its absence, goes to the page", () =>
  inScratchFolder(async (cwd) => {
    writeFileSync(join(cwd, "a.c"), "");
    const openWith = async (tools) =>
      fetchOpened(await startOpen(["a.c"], { cwd, env: { ...process.env, ...tools } }));
    const errorWith = async (tools) => (await openWith(tools)).error;
    expect(await errorWith(standIn(cwd, "clang", "echo a.c:1: no >&2; exit 1"))).toBe(
      "a.c:1: no\n",
    );
    const missing = (name) =>
      standIn(
        cwd,
        "clang",
        `printf '%s\\n' 'x.h file not found' '1 | #include ${name}' >&2; exit 1`,
      );
    expect((await openWith(missing("<x.h>"))).advice).toContain("--sysroot");
    expect(await openWith(missing('"x.h"'))).not.toHaveProperty("advice");
    expect(await errorWith({ CLANG: join(cwd, "absent") })).toMatch(
      /^cannot find .*install LLVM 22/,
    );
  }));
