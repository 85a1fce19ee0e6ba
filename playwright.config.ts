// Browser tests, on the production build. `npm test -- browser` builds it first.
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { defineConfig } from "@playwright/test";
import { findChromium, findFirefox } from "./scripts/setup/system.js";

async function freePort(): Promise<string> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  server.close();
  return String(port);
}

// Playwright's workers read this file again, and inherit the port through the environment.
process.env.PASSLENS_TEST_PORT ??= await freePort();
const port = process.env.PASSLENS_TEST_PORT;
// Not at the root, so that every test also shows that the site works under a base path.
const base = "/some/folder/";
const url = `http://127.0.0.1:${port}${base}`;

export default defineConfig({
  testDir: "tests/browser",
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  timeout: 90_000,
  expect: { timeout: 20_000 },
  use: {
    baseURL: url,
    actionTimeout: 30_000,
    viewport: { width: 1440, height: 900 },
  },
  webServer: { command: `npx vite preview --port ${port} --strictPort --base ${base}`, url },
  projects: [
    {
      name: "chromium",
      testIgnore: "firefox.spec.js",
      use: { serviceWorkers: "block", launchOptions: { executablePath: findChromium() } },
    },
    {
      name: "firefox",
      testMatch: "firefox.spec.js",
      use: {
        browserName: "firefox",
        channel: "moz-firefox",
        launchOptions: { executablePath: findFirefox() },
      },
    },
  ],
});
