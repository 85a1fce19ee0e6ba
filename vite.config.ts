// The static site in dist/, which works under any base path.
import { defineConfig } from "vite";
import { offlineWorker, standalonePage, withoutWasmAddress } from "./scripts/site-plugins.js";

const loopback = { host: "127.0.0.1" };

export default defineConfig({
  root: "web",
  base: "./",
  cacheDir: "../build/vite",
  appType: "mpa",
  build: {
    outDir: "../dist",
    emptyOutDir: true,
    target: "es2022",
    assetsInlineLimit: 0, // the content security policy allows no data: address to be fetched
    modulePreload: { polyfill: false },
    rolldownOptions: { checks: { pluginTimings: false } },
  },
  plugins: [standalonePage(), offlineWorker()],
  worker: { format: "es", plugins: () => [withoutWasmAddress()] },
  server: loopback,
  preview: loopback,
});
