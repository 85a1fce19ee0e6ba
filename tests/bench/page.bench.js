// The page, in Chromium on the production build: from a paste, a key or a drag to the paint.
import { chromium } from "@playwright/test";
import { preview } from "vite";
import { findChromium } from "../../scripts/setup/system.js";
import { librarySources } from "../support/corpus.js";
import { loadEngine } from "../support/engine.js";
import { compileToMir } from "../support/llvm.js";
import { percentile, printTable, rounded } from "./measure.js";
import { installProbes } from "./page-probes.js";

const KEY_PRESSES = 500;
const JUMPS = 200;
const PASTES = 8;
const EDITS = 500;
/** Nobody pastes the moment a picture appears. */
const READING_MILLISECONDS = 6000;

/** The module, its largest function, and its functions of nearest 300 instructions. */
async function inputsOf(engine, pass) {
  const whole = await compileToMir(
    pass,
    librarySources("regbank").find(({ name }) => name === "duktape"),
  );
  const input = engine.open(whole);
  const { functions } = input.ask({ ask: "describe", pass });
  const lines = whole.split("\n");
  const size = ({ line }, next) =>
    lines.slice(line, next?.line).filter((text) => /^ {4}(?!successors|liveins)\S/.test(text))
      .length;
  const sized = functions.map((each, index) => ({
    ...each,
    size: size(each, functions[index + 1]),
  }));
  const extract = ({ name }) =>
    engine.withTables(() => input.ask({ ask: "extract", pass, function: name }).text);
  const best = (cost) => sized.toSorted((a, b) => cost(a) - cost(b));
  const small = [];
  for (const each of best(({ size }) => Math.abs(size - 300)).slice(0, PASTES))
    small.push(await extract(each));
  const largest = await extract(best(({ size }) => -size)[0]);
  input.close();
  return { whole, small, largest };
}

async function openPage(browser, address) {
  const page = await browser.newPage({
    viewport: { width: 1440, height: 900 },
    serviceWorkers: "block",
  });
  await page.addInitScript(installProbes);
  await page.goto(address);
  await page.locator(".cfg-row").first().waitFor();
  await page.waitForTimeout(READING_MILLISECONDS);
  return page;
}

const probe = (page, name, argument) =>
  page.evaluate(([called, given]) => window.probes[called](given), [name, argument]);

async function longestTaskInExport(page) {
  await page.keyboard.press("Control+k");
  await page.getByRole("textbox", { name: "Search the commands" }).fill("as SVG");
  await probe(page, "longestTask");
  const saved = page.waitForEvent("download", { timeout: 120_000 });
  await page.keyboard.press("Enter");
  await saved;
  return probe(page, "longestTask");
}

async function longestTaskInEditing(page) {
  await page.keyboard.press("Escape");
  await probe(page, "longestTask");
  await page.keyboard.press("e");
  await page.locator(".cm-content").focus();
  await page.keyboard.press("End");
  await page.keyboard.press("Space");
  await page.waitForTimeout(READING_MILLISECONDS);
  await probe(page, "rest");
  return probe(page, "longestTask");
}

async function measure(page, pass, { whole, small, largest }) {
  const pastes = [];
  for (const text of [...small, largest]) {
    pastes.push(await probe(page, "paste", text));
    await page.waitForTimeout(READING_MILLISECONDS / 6);
  }
  const row = {
    pass,
    "first paste of 300, ms": pastes[0],
    "later ones p50, ms": percentile(pastes.slice(1, -1), 0.5),
    "paste largest, ms": pastes.at(-1),
  };
  const spread = (times) =>
    [0.5, 0.95, 0.99].map((share) => rounded(percentile(times, share))).join(", ");
  const steps = async (pace) => spread(await probe(page, "steps", { count: KEY_PRESSES, pace }));
  return {
    ...row,
    "tapped step p50, p95, p99, ms": await steps("tapped"),
    "held step p50, p95, p99, ms": await steps("held"),
    "jump p50, p95, p99, ms": spread(await probe(page, "jumps", JUMPS)),
    "pan, frames/s": await probe(page, "wheel", { deltaY: 30 }),
    "zoom, frames/s": await probe(page, "wheel", { deltaY: 4, ctrlKey: true }),
    "longest task in export, ms": await longestTaskInExport(page),
    "module, MB": whole.length / 1e6,
    "module listed, ranked, ms": (await probe(page, "list", whole)).map(rounded).join(", "),
    "longest task in editing it, ms": await longestTaskInEditing(page),
  };
}

async function memoryOverEdits(page, text) {
  const devtools = await page.context().newCDPSession(page);
  const [worker] = page.workers();
  await worker.evaluate(() => {
    const { grow } = WebAssembly.Memory.prototype;
    self.grown = 0;
    WebAssembly.Memory.prototype.grow = function (pages) {
      self.grown += Math.floor(pages) * 65536;
      return grow.call(this, pages);
    };
  });
  await probe(page, "paste", text);
  await page.keyboard.press("e");
  await page.locator(".cm-content").focus();
  await page.keyboard.press("End");
  const rows = [];
  for (let edits = 1; edits <= EDITS; edits++) {
    await page.keyboard.press(edits % 4 === 0 ? "Backspace" : "Space");
    await probe(page, "rest");
    if (edits % 100 > 0) continue;
    await devtools.send("HeapProfiler.collectGarbage");
    rows.push({
      edits,
      "page heap, MB": (await devtools.send("Runtime.getHeapUsage")).usedSize / 1e6,
      "wasm growth, MB": (await worker.evaluate(() => self.grown)) / 1e6,
      "DOM nodes": (await devtools.send("Memory.getDOMCounters")).nodes,
    });
  }
  return rows;
}

export default async function benchmark() {
  const engine = await loadEngine();
  const server = await preview({ preview: { port: 0 }, logLevel: "error" });
  const [address] = server.resolvedUrls.local;
  // Frames are drawn as soon as they are ready, so that no time is a wait for the display.
  const args = ["--disable-frame-rate-limit", "--disable-gpu-vsync"];
  const browser = await chromium.launch({ executablePath: findChromium(), args });
  try {
    const rows = [];
    let edited;
    for (const pass of ["regbank", "insert", "spill"]) {
      const inputs = await inputsOf(engine, pass);
      const page = await openPage(browser, address);
      rows.push(await measure(page, pass, inputs));
      edited ??= inputs.small[0];
      await page.close();
    }
    printTable("The page on duktape, to the paint", rows);
    printTable(
      "The page's memory",
      await memoryOverEdits(await openPage(browser, address), edited),
    );
  } finally {
    await browser.close();
    await server.close();
  }
}
