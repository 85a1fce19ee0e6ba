// Long work: it shows progress, gives way to the next input, and never has the page wait for it.
import { expect, fixture, paste, picture, settled, slider, test, why } from "./support.js";

const BLEND = fixture("forms/02_simplify.mir");

const LONG = `---\nname: long\nlegalized: true\nbody: |\n  bb.0:\n    %0:_(s32) = COPY $w0
${Array.from({ length: 20_000 }, (_, row) => `    %${row + 1}:_(s32) = G_ADD %0, %0\n`).join("")}`;

async function pasteWithoutWaiting(page, text) {
  await page.evaluate((pasted) => {
    const clipboardData = { files: [], getData: () => pasted };
    dispatchEvent(Object.assign(new Event("paste"), { clipboardData }));
  }, text);
}

/** Each time a run looks at the clock, the worker first spins for this long. */
async function slowWorker(page, milliseconds) {
  await paste(page, BLEND.replaceAll("blend", "before"));
  const [worker] = page.workers();
  await worker.evaluate((spin) => {
    const now = performance.now.bind(performance);
    performance.now = () => {
      console.log("spinning");
      for (const end = now() + spin; now() < end; );
      return now();
    };
  }, milliseconds);
  return worker;
}

test("a long run shows progress, lets the last one be stepped, and gives way to the next paste", async ({
  page,
}) => {
  const worker = await slowWorker(page, 200);
  await pasteWithoutWaiting(page, LONG);
  await expect(picture(page)).toContainText(/Running: [\d,]+ steps/);
  await slider(page).fill("2");
  await expect(why(page)).toHaveAttribute("data-step", "2");
  await pasteWithoutWaiting(page, BLEND);
  await expect(page).toHaveTitle(/^blend/);
  await settled(page);
  expect(page.workers()).toEqual([worker]);
});

test("a worker that is stuck in a run is replaced for the next paste", async ({ page }) => {
  const worker = await slowWorker(page, 600_000);
  const stuck = worker.waitForEvent("console");
  await pasteWithoutWaiting(page, LONG);
  await stuck;
  await pasteWithoutWaiting(page, BLEND);
  await expect(page).toHaveTitle(/^blend/, { timeout: 30_000 });
  await expect.poll(() => page.workers().includes(worker)).toBe(false);
});

test("only a long text fetches the whole engine, which decides the same", async ({ page }) => {
  const fetched = [];
  page.on(
    "request",
    (request) => /engine-[\w-]+\.wasm/.test(request.url()) && fetched.push(request),
  );
  await paste(page, BLEND);
  const reasons = await why(page).locator(".sentence").textContent();
  expect(fetched).toHaveLength(0);
  await paste(
    page,
    `${`# ${"x".repeat(97)}\n`.repeat(90_000)}${BLEND.replaceAll("blend", "after")}`,
  );
  await expect(page).toHaveTitle(/^after/);
  await expect(why(page).locator(".sentence")).toHaveText(reasons);
  expect(fetched).toHaveLength(1);
});
