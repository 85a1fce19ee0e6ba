import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { decodeLink } from "../../web/model/link.ts";
import {
  button,
  currentLink,
  expect,
  fixture,
  goToStep,
  operand,
  paste,
  picture,
  slider,
  test,
  trouble,
  why,
} from "./support.js";

const DECAY = fixture("cases/regbank/phi_bits_seed.mir");
const MARKUP = "</script><img src=x onerror=alert(1)>";
const MARKED = `name: '${MARKUP}'\nlegalized: true\nbody: |\n  bb.0:\n    %0:_(s32) = COPY $w0 ; ${MARKUP}\n`;

async function saved(page, title) {
  const download = page.waitForEvent("download");
  await button(page, title).click();
  const path = test.info().outputPath((await download).suggestedFilename());
  await (await download).saveAs(path);
  return path;
}

test("a link restores the input, the options, the step and the selection", async ({
  page,
  browser,
}) => {
  await paste(page, DECAY);
  await page.getByRole("radio", { name: "Greedy" }).check();
  await goToStep(page, 9);
  await operand(page, "%8").click();
  const other = await browser.newPage();
  await other.goto(await currentLink(page));
  await expect(slider(other)).toHaveValue("9");
  await expect(other.getByRole("radio", { name: "Greedy" })).toBeChecked();
  await expect(other.getByRole("region", { name: "Selection" })).toContainText("%8");
  await other.close();
});

test("the committed link of format 1 opens", async ({ page }) => {
  await page.goto(`./${fixture("model/link-v1.txt").trim()}`);
  await expect(slider(page)).toHaveValue("16");
  await expect(why(page)).toContainText("G_FMA");
});

test("a link carries only the function in view, but a reload keeps the module", async ({
  page,
}) => {
  await paste(page, fixture("forms/07_several_functions.mir"));
  const { origin } = await decodeLink(new URL(await currentLink(page)).hash);
  expect(origin.text.match(/^name:/gm)).toHaveLength(1);
  await page.reload();
  await expect(page.locator(".subject")).toContainText(/of [2-9]/);
});

test("a cut link says so, and stays in the address bar", async ({ page }) => {
  const cut = fixture("model/link-v1.txt").slice(0, -200);
  await page.goto(`./${cut}`);
  await expect(trouble(page)).toContainText("cut short");
  expect(page.url()).toContain(cut);
  await button(page, "Show an example").click();
  await expect(why(page)).toBeVisible();
});

test("Back and Forward go between inputs, each at its own step", async ({ page }) => {
  await page.goto("./");
  await expect(why(page)).toBeVisible();
  await goToStep(page, 3);
  await paste(page, fixture("forms/02_simplify.mir"));
  await goToStep(page, 6);
  await currentLink(page);
  await page.goBack();
  await expect(slider(page)).toHaveValue("3");
  await page.goForward();
  await expect(page).toHaveTitle(/^blend/);
  await expect(slider(page)).toHaveValue("6");
});

test("the code to embed gives a frame that steps, and leads to the full page", async ({ page }) => {
  await paste(page, DECAY);
  await goToStep(page, 4);
  await button(page, "Share").click();
  const code = await page.getByText(/^<iframe/).textContent();
  await page.route("**/slide.html", (route) =>
    route.fulfill({ contentType: "text/html", body: code }),
  );
  await page.goto("./slide.html");
  const frame = page.frameLocator("iframe");
  await button(frame, "Forward").click();
  await expect(slider(frame)).toHaveValue("5");
  await expect(button(frame, "Edit")).toBeHidden();
  const link = frame.getByRole("link", { name: "Open in Passlens" });
  await expect(link).toHaveAttribute("href", /folder\/#v=1.*step=5/);
});

test("the picture, the MIR, the trace and Markdown are exported", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await paste(page, DECAY);
  await button(page, "Share").click();
  const contents = async (title) => readFileSync(await saved(page, title), "latin1");
  expect(await contents("Save the picture as SVG")).toMatch(/^<svg.*G_FMA/s);
  expect(await contents("Save the picture as PNG")).toMatch(/^.PNG/);
  expect(await contents("Save the input")).toContain("%8:_(s32) = G_PHI");
  expect(await contents("Save the result")).toContain("%8:gpr(s32) = G_PHI");
  const trace = (await contents("Save the trace")).trim().split("\n").map(JSON.parse);
  expect(String(trace.at(-1).step)).toBe(await page.locator(".scrubber input").getAttribute("max"));
  await button(page, "Copy as Markdown").click();
  await expect(page.getByRole("dialog")).toContainText("Copied as Markdown");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /^\*\*RegBankSelect\*\* on `decay`.*```yaml.*G_FMA.*#v=1/s,
  );
});

test("the HTML export opens from disk with no network, and names stay text", async ({
  page,
  context,
}) => {
  await paste(page, MARKED);
  await expect(page.locator(".subject")).toContainText(MARKUP);
  await button(page, "Share").click();
  expect(readFileSync(await saved(page, "Save the picture as SVG"), "utf8")).not.toContain("<img");
  const path = await saved(page, "Save as one HTML file");
  await context.setOffline(true);
  await page.goto(pathToFileURL(path).href);
  await expect(page.locator(".subject")).toContainText(MARKUP);
  await expect(page.locator('img[src="x"]')).toHaveCount(0);
  await expect(operand(page, "%0")).toHaveAttribute("data-class", "gpr");
  await button(page, "Edit").click();
  await expect(page.getByRole("textbox", { name: "MIR" })).toContainText("COPY");
});

test("the first picture costs at most 200 KB, gzipped", async ({ page }) => {
  const addresses = new Set();
  const note = (request) => addresses.add(request.url());
  page.on("request", note);
  await page.goto("./");
  await expect(picture(page)).toContainText("G_PHI");
  page.off("request", note);
  let bytes = 0;
  for (const address of addresses)
    bytes += gzipSync(await (await page.request.get(address)).body()).length;
  test.info().annotations.push({ type: "gzipped bytes", description: String(bytes) });
  expect([...addresses].join()).toMatch(/\.wasm.*aarch64/);
  expect([...addresses].join()).not.toMatch(/Editor|hexagon/);
  expect(bytes).toBeLessThanOrEqual(200_000);
});

test.describe("with its service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("all of the site works offline after one visit", async ({ page, context }) => {
    await page.goto("./");
    await expect
      .poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state))
      .toBe("activated");
    await context.route("**", (route) => route.abort());
    await context.setOffline(true);
    await page.reload();
    await page.getByRole("radio", { name: "Inserts" }).click();
    await expect(page).toHaveURL(/example=insert/);
    await expect(trouble(page)).toBeHidden();
    await button(page, "Edit").click();
    await expect(page.getByRole("textbox", { name: "MIR" })).toBeVisible();
  });
});
