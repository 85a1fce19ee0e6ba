#!/usr/bin/env node
// The package's command: the C command line as wasm, plus `open`, which needs a server.
export {};

if (process.argv[2] === "open") {
  const { open } = await import("./open/command.ts");
  await open(process.argv.slice(3));
} else {
  const program = await import(
    /* @vite-ignore */ new URL("cli.mjs", import.meta.url.toString()).href
  );
  await program.default();
}
