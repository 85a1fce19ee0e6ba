import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["tests/{wasm,model}/**/*.test.{js,ts}"], testTimeout: 120_000 },
});
