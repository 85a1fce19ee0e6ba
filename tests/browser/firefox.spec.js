import {
  button,
  currentLink,
  expect,
  fixture,
  operand,
  paste,
  slider,
  test,
  why,
} from "./support.js";

test("Firefox takes a paste, steps, reopens the link, and edits", async ({ page }) => {
  await paste(page, fixture("cases/regbank/phi_bits_seed.mir"));
  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowRight");
  await expect(operand(page, "%0")).toHaveAttribute("data-class", "gpr");
  const link = await currentLink(page);
  await page.goto("about:blank");
  await page.goto(link);
  await expect(slider(page)).toHaveValue("1");
  await expect(why(page)).toContainText("%0");
  await button(page, "Edit").click();
  await expect(page.locator(".cm-content")).toContainText("G_ZEXT");
});
