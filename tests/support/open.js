// `passlens open`, as built in this checkout.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { root } from "../../scripts/shell.js";

/** Serves until the test ends, and returns the address that it printed. */
export async function startOpen(args, options, command = join(root, "lib/passlens.js")) {
  const server = spawn(command, ["open", "--no-browser", ...args], options);
  onTestFinished(() => server.kill());
  const [address] = await once(createInterface(server.stdout), "line");
  return new URL(address);
}

export const fetchOpened = async (address) => (await fetch(new URL("opened.json", address))).json();
