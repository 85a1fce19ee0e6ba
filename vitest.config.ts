import { defineConfig } from "vitest/config";

// `--mode conformance` runs the tests that need LLVM. They spread their own work over the cores.
export default defineConfig(({ mode }) => ({
  test:
    mode === "conformance"
      ? {
          include: ["tests/conformance/**/*.test.js"],
          testTimeout: 3_600_000,
          fileParallelism: false,
        }
      : {
          include: ["tests/{wasm,model,package}/**/*.test.{js,ts}"],
          testTimeout: 300_000,
          hookTimeout: 600_000,
        },
}));
