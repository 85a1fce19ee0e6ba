import {
  button,
  expect,
  expectAccessible,
  fixture,
  goToStep,
  openExample,
  paste,
  picture,
  slider,
  test,
  trouble,
  why,
} from "./support.js";

const EXAMPLES = ["regbank/float-phi", "spill/call-in-loop", "insert/set-field"];

for (const colorScheme of ["light", "dark"]) {
  test.describe(colorScheme, () => {
    test.use({ colorScheme });

    for (const example of EXAMPLES) {
      test(`axe finds nothing in ${example}, in any panel`, async ({ page }) => {
        test.slow();
        await openExample(page, example);
        await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
        await goToStep(page, 0);
        await button(page, "Legend").click();
        await expect(page.getByRole("region", { name: "Legend" })).toBeVisible();
        await expectAccessible(page);
        await button(page, "Legend").click();
        for (const tab of await page
          .getByRole("tablist", { name: "Panels" })
          .getByRole("tab")
          .all()) {
          await button(page, "Next notable step").click({ force: true });
          await tab.click();
          await expectAccessible(page);
        }
        await goToStep(page, "end");
        await expectAccessible(page);
      });
    }

    test("axe finds nothing in the dialogs, the editor or an error", async ({ page }) => {
      test.slow();
      await openExample(page, EXAMPLES[0]);
      for (const key of ["g", "o", "s", "?", "f", "Control+k"]) {
        await page.keyboard.press(key);
        await expect(page.getByRole("dialog")).toBeVisible();
        await expectAccessible(page);
        await page.keyboard.press("Escape");
      }
      await paste(page, fixture("forms/02_simplify.mir").replace("G_FADD", "G_FADD %999,"));
      await trouble(page).getByRole("button").click();
      await expect(page.getByRole("textbox", { name: "MIR" })).toBeFocused();
      await expectAccessible(page);
    });
  });
}

test("the chosen theme is remembered", async ({ page }) => {
  await page.goto("./");
  await button(page, "Switch between light and dark").click();
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(20, 23, 28)");
});

test("a pane that fails to load takes nothing else with it", async ({ page }) => {
  await page.route("**/StepList-*", (route) => route.abort());
  await openExample(page, EXAMPLES[0]);
  await expect(page.getByRole("tabpanel", { name: "Steps" })).toContainText("failed");
  await goToStep(page, 2);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

  for (const example of EXAMPLES) {
    test(`${example} fits, steps and opens its sheet`, async ({ page }) => {
      await openExample(page, example);
      await goToStep(page, 1);
      const { width, height } = await button(page, "Forward").boundingBox();
      expect(Math.min(width, height)).toBeGreaterThanOrEqual(44);
      await button(page, "Forward").tap();
      await expect(slider(page)).toHaveValue("2");
      await expect(why(page).locator(".sentence")).toBeInViewport();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
      await expectAccessible(page);
      await button(page, "Details").tap();
      await expect(page.getByRole("tablist", { name: "Panels" })).toBeVisible();
    });
  }

  test("the text is edited in a plain textarea", async ({ page }) => {
    await openExample(page, EXAMPLES[0]);
    await page.getByRole("tab", { name: "MIR" }).tap();
    const area = page.locator("textarea");
    await area.fill((await area.inputValue()).replace("G_ADD", "G_SUB"));
    await page.getByRole("tab", { name: "Picture" }).tap();
    await expect(picture(page)).toContainText("G_SUB");
  });
});
