// What the browser tests share. Each test fails on an uncaught error, a breach of the content
// security policy, or a request to another origin.
import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";

export { expect };

export const test = base.extend({
  page: async ({ page }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => {
      if (/Content.Security.Policy/i.test(message.text())) faults.push(message.text());
    });
    page.on("request", (request) => {
      if (/^https?:(?!\/\/127\.0\.0\.1:)/.test(request.url())) faults.push(request.url());
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

export const slider = (page) => page.getByRole("slider", { name: "Step", exact: true });
export const why = (page) => page.getByRole("region", { name: "Why", exact: true });
export const picture = (page) => page.getByRole("region", { name: "Picture", exact: true });
export const button = (page, name) => page.getByRole("button", { name, exact: true });

/** Waits until the latest input or option has been run, or has failed. */
export const settled = (page) =>
  expect(page.locator(".stage")).toHaveAttribute("aria-busy", "false");

/** `name` is "PASS/NAME". */
export async function openExample(page, name) {
  await page.goto("about:blank");
  await page.goto(`./#v=1&example=${name}`);
  await expect(why(page)).toBeVisible();
}

/** Pastes onto the page, which is opened first if need be. */
export async function paste(page, text) {
  if (page.url() === "about:blank") await page.goto("./");
  await settled(page);
  await page.evaluate((pasted) => {
    const event = new Event("paste", { bubbles: true });
    event.clipboardData = { files: [], getData: () => pasted };
    document.body.dispatchEvent(event);
  }, text);
  await settled(page);
}

export async function goToStep(page, step) {
  await settled(page);
  const number = step === "end" ? await slider(page).getAttribute("max") : String(step);
  await slider(page).fill(number);
  await expect(why(page)).toHaveAttribute("data-step", number);
}

/** The address, once it has caught up with the page. */
export async function currentLink(page) {
  await settled(page);
  await expect(page).toHaveURL(new RegExp(`&step=${await slider(page).inputValue()}&`));
  let link;
  do {
    link = page.url();
    await page.waitForTimeout(300);
  } while (link !== page.url());
  return link;
}

export async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 200)}\n${failureSummary}`),
  );
  expect(found).toEqual([]);
}

/** A file under tests/. */
export const fixture = (path) => readFileSync(new URL(`../${path}`, import.meta.url), "utf8");

/** What went wrong with the input, as the picture's pane says it. */
export const trouble = (page) => picture(page).getByRole("alert");

/** Within the sheet that is on screen, rather than the one kept ready for the next step. */
export const drawn = (page, selector) =>
  page.locator(".picture-sheet:not([aria-hidden])").locator(selector);

/** The first mention of a register in the picture. */
export const operand = (page, register) => drawn(page, `[data-register="${register}"]`).first();

/** Runs a command from the palette. */
export async function command(page, title) {
  await page.keyboard.press("Control+k");
  await page.getByRole("textbox", { name: "Search the commands" }).fill(title);
  await page.keyboard.press("Enter");
}
