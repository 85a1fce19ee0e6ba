import { defineConfig } from "vitest/config";

// The mode picks the folder. Those two suites spread their own work over the cores.
const SLOW_SUITES = ["conformance", "package"];

export default defineConfig(({ mode }) => ({
  test: SLOW_SUITES.includes(mode)
    ? {
        include: [`tests/${mode}/**/*.test.js`],
        fileParallelism: false,
        testTimeout: 3_600_000,
        hookTimeout: 3_600_000,
      }
    : { include: ["tests/{wasm,model}/**/*.test.{js,ts}"], testTimeout: 300_000 },
}));
