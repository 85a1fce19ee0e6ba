import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { root } from "../../scripts/shell.js";

test("npm start prints a loopback address that serves the page", async () => {
  const env = { ...process.env, NO_COLOR: "1" };
  const server = spawn("npm", ["start"], {
    cwd: root,
    env,
    detached: true,
    stdio: ["ignore", "pipe", "ignore"],
  });
  onTestFinished(() => process.kill(-server.pid));
  let address;
  for await (const line of createInterface(server.stdout)) {
    address = line.match(/http:\/\/127\.0\.0\.1:\d+\//)?.[0];
    if (address) break;
  }
  expect(await (await fetch(address)).text()).toContain("<title>Passlens");
});
