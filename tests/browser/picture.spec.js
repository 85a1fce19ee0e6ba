// The picture of the CFG: steering it, following the step, picking, and exporting it.
import { readFile } from "node:fs/promises";
import {
  button,
  drawn,
  expect,
  expectAccessible,
  goToStep,
  openExample,
  paste,
  test,
} from "./support.js";

const viewport = (page) => page.locator(".picture-viewport");
const block = (page, number) => drawn(page, `[data-block="${number}"] .cfg-block-ground`);
const boxOf = (page, number) => block(page, number).boundingBox();

/** A chain of blocks with `rows` additions in each. */
function additions(blocks, rows, first = "") {
  const body = Array.from({ length: blocks }, (_, number) => {
    const add = (_, row) => `    %${number * rows + row + 1}:_(s32) = G_ADD %0, %0\n`;
    const start = number ? "" : `    %0:_(s32) = COPY $w0\n${first}`;
    const end = number + 1 < blocks ? "" : "    RET_ReallyLR\n";
    return `  bb.${number}:\n${start}${Array.from({ length: rows }, add).join("")}${end}`;
  });
  return `---\nname: additions\nlegalized: true\nbody: |\n${body.join("")}...\n`;
}

async function show(page, text) {
  await paste(page, text);
  await expect(viewport(page)).toHaveAttribute("aria-label", /^additions/);
  await goToStep(page, 1);
  await expect(drawn(page, ".cfg-current")).toBeInViewport();
}

async function exported(page, format) {
  await page.keyboard.press("Control+k");
  await page.getByRole("dialog").locator("input").fill(format);
  const download = page.waitForEvent("download");
  await page.keyboard.press("Enter");
  return readFile(await (await download).path());
}

test("stepping moves nothing, and a repair fills the room kept for it", async ({ page }) => {
  await openExample(page, "regbank/float-phi");
  await goToStep(page, 1);
  await expect(page.locator(".cfg-row.cfg-pending").first()).toBeVisible();
  const loop = () => page.locator(".picture .cfg-loop rect").boundingBox();
  const before = await loop();
  await goToStep(page, "end");
  await expect(page.locator(".cfg-row.cfg-pending")).toHaveCount(0);
  expect(await loop()).toEqual(before);
  await expectAccessible(page);
});

test("a clicked register is outlined at its definition and uses", async ({ page }) => {
  await show(page, additions(2, 2));
  await page.locator('[data-register="%0"]').last().click();
  await expect(page.locator(".picture .cfg-definition")).toHaveCount(1);
  await expect(page.locator(".picture .cfg-use")).toHaveCount(8);
  await viewport(page).click({ position: { x: 5, y: 5 } });
  await expect(page.locator(".picture .cfg-definition")).toHaveCount(0);
});

test("mouse, wheel, keys and buttons steer it", async ({ page }) => {
  await show(page, additions(30, 5));
  const start = await boxOf(page, 1);
  const moved = (by) =>
    expect.poll(async () => (await boxOf(page, 1)).y - start.y).toBeCloseTo(by, 0);
  await page.mouse.move(start.x + 30, start.y + 40);
  await page.mouse.down();
  await page.mouse.move(start.x + 30, start.y + 140, { steps: 4 });
  await page.mouse.up();
  await moved(100);
  await expect(page.locator(".picture .cfg-definition")).toHaveCount(0);
  await page.mouse.wheel(0, 60);
  await moved(40);
  await page.keyboard.press("ArrowDown");
  await moved(-40);
  await button(page, "Zoom in").click();
  await expect.poll(async () => (await boxOf(page, 1)).width / start.width).toBeCloseTo(1.3, 1);
  await button(page, "Fit the picture").click();
  await expect(block(page, 29)).toBeInViewport();
  await expect(drawn(page, ".cfg-row")).toHaveCount(0);
  await expect(drawn(page, ".cfg-collapsed").last()).toContainText("bb.29");
});

test("two fingers zoom it", async ({ page }) => {
  await show(page, additions(30, 5));
  const { x, y, width } = await boxOf(page, 1);
  const touches = await page.context().newCDPSession(page);
  const spread = (type, by) =>
    touches.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: [-by, by].map((offset, id) => ({ x: x + 100 + offset, y, id })),
    });
  await spread("touchStart", 50);
  await spread("touchMove", 100);
  await touches.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect.poll(async () => (await boxOf(page, 1)).width / width).toBeCloseTo(2, 1);
});

test("in a block of 14,000 rows it follows the step and draws only what is near", async ({
  page,
}) => {
  await show(page, additions(1, 14_000));
  await goToStep(page, 9000);
  await expect(drawn(page, ".cfg-current")).toBeInViewport();
  await expect(drawn(page, ".cfg-current")).toContainText("%8999:gpr");
  expect(await drawn(page, ".cfg-row").count()).toBeLessThan(150);
  await page.locator(".minimap").click({ position: { x: 22, y: 14 } });
  await expect(drawn(page, ".cfg-row text").first()).toContainText(/%1[345]\d\d:gpr/);
});

test("no frame shows a step without its rows, however far it leads", async ({ page }) => {
  await show(page, additions(60, 12));
  await page.evaluate(() => {
    window.seen = [];
    const look = () => {
      const sheet = document.querySelector(".picture-sheet:not([aria-hidden])");
      const row = sheet.querySelector(".cfg-current [data-width]")?.textContent.match(/%(\d+):gpr/);
      window.seen.push([Number(document.querySelector(".why").dataset.step), Number(row?.[1])]);
      requestAnimationFrame(look);
    };
    look();
  });
  await goToStep(page, 500);
  for (const [key, move] of [
    ["ArrowRight", 1],
    ["ArrowLeft", -1],
  ])
    for (let presses = 0, step = move > 0 ? 500 : 545; presses < 45; presses++) {
      await page.keyboard.press(key);
      step += move;
      await expect(drawn(page, ".cfg")).toHaveAttribute("data-step", String(step));
    }
  await expect(drawn(page, ".cfg-current")).toBeInViewport();
  const seen = await page.evaluate(() => window.seen);
  expect(new Set(seen.map(([step]) => step)).size).toBeGreaterThan(20);
  expect(seen.filter(([step, register]) => register !== step - 1)).toEqual([]);
});

test("a pasted function's blocks never show before their rows", async ({ page }) => {
  await page.addInitScript(() => {
    window.seen = new Set();
    const look = () => {
      const count = (selector) => document.querySelectorAll(selector).length;
      if (count(".cfg-block")) window.seen.add(count(".cfg-row") ? "with rows" : "bare");
    };
    new MutationObserver(look).observe(document, { subtree: true, childList: true });
  });
  await show(page, additions(60, 12));
  await expect(drawn(page, ".cfg-row").first()).toBeVisible();
  expect(await page.evaluate(() => [...window.seen])).toEqual(["with rows"]);
});

test("an export in many portions has each row, block and edge once", async ({ page }) => {
  await show(page, additions(3, 300));
  await goToStep(page, "end");
  const svg = String(await exported(page, "SVG"));
  const defined = [...svg.matchAll(/> %(\d+):gpr</g)].map(([, number]) => Number(number));
  expect(defined).toEqual(Array.from({ length: 901 }, (_, number) => number));
  expect(svg.match(/<title>bb\.\d runs/g)).toHaveLength(3);
  expect(svg.match(/<title>bb\.\d → /g)).toHaveLength(2);
});

test("text fits its block, in any script", async ({ page }) => {
  const name = "語".repeat(200);
  await show(page, additions(1, 3, `    %9:_(p0) = G_GLOBAL_VALUE @"${name}"\n`));
  const { x, width } = await boxOf(page, 0);
  for (const text of await page.locator(".cfg-row text[data-width]").all()) {
    const box = await text.boundingBox();
    expect(box.x + box.width).toBeLessThan(x + width);
    const columns = Number(await text.getAttribute("data-width"));
    expect((await text.evaluate((each) => each.getBBox().width)) / columns).toBeCloseTo(1, 1);
  }
  await expect(page.locator(".cfg-row title").nth(1)).toContainText(name);
});

test("an export has all of the picture, and users' text stays text", async ({ page }) => {
  await show(page, additions(40, 5, '    %900:_(p0) = G_GLOBAL_VALUE @"<script>&"\n'));
  await goToStep(page, "end");
  const svg = String(await exported(page, "SVG"));
  expect(svg).toContain("bb.39");
  expect(svg).toContain("%200:gpr");
  expect(svg).toContain("%1:gpr");
  expect(svg).toContain("&lt;script&gt;&amp;");
  expect(svg).not.toMatch(/<script|<style|var\(| class=/);
  const png = await exported(page, "PNG");
  expect(String(png.subarray(1, 4))).toBe("PNG");
  expect(png.readUInt32BE(20)).toBeGreaterThan(40 * 5 * 18);
  await expect(block(page, 0)).toHaveCount(0);
});
