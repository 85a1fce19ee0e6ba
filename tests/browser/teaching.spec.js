import { readdirSync } from "node:fs";
import {
  button,
  expect,
  goToStep,
  openExample,
  settled,
  slider,
  test,
  trouble,
  why,
} from "./support.js";

const lesson = (page) => page.getByRole("region", { name: "Lesson" });
const told = (page) => lesson(page).locator("[data-told]");

async function readLesson(page) {
  await settled(page);
  await expect(trouble(page)).toBeHidden();
  for (let left = await lesson(page).locator("p").count(); left > 1; left--) {
    const before = await told(page).textContent();
    await button(page, "Next in the lesson").click();
    await expect(told(page)).not.toHaveText(before);
    await expect(why(page)).toHaveAttribute("data-step", await slider(page).inputValue());
    await expect(page.getByText("This part of the page failed")).toHaveCount(0);
  }
}

for (const [pass, title] of [
  ["regbank", "Banks"],
  ["spill", "Spills"],
  ["insert", "Inserts"],
]) {
  test(`every example of ${pass} tells its lesson, both ways`, async ({ page }) => {
    test.slow();
    await page.goto("./");
    const { length } = readdirSync(new URL(`../../examples/${pass}`, import.meta.url));
    for (let index = 0; index < length; index++) {
      await button(page, "Examples").click();
      await page.getByRole("dialog").getByRole("tab", { name: title }).click();
      await page.getByRole("dialog").getByRole("listitem").nth(index).getByRole("button").click();
      await readLesson(page);
      await lesson(page).getByRole("switch").click();
      await expect(lesson(page).getByRole("switch")).toBeChecked();
      await readLesson(page);
    }
  });
}

test("an example shows its C, a legend, and definitions on hover and focus", async ({ page }) => {
  await openExample(page, "regbank/float-phi");
  await page.getByRole("tab", { name: "Source" }).click();
  await expect(page.getByRole("tabpanel", { name: "Source" })).toContainText("float decay(");
  await button(page, "Legend").click();
  await expect(page.getByRole("region", { name: "Legend" })).toContainText("hot path");
  await goToStep(page, 0);
  const term = button(why(page), "bank").first();
  await term.hover();
  await expect(page.getByRole("tooltip")).toContainText(/register/);
  await page.mouse.move(0, 0);
  await expect(page.getByRole("tooltip")).toBeHidden();
  await term.focus();
  await expect(term).toHaveAccessibleDescription(/register/);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("tooltip")).toBeHidden();
});

test("a presentation has large type, and asks before it reveals", async ({ page }) => {
  await openExample(page, "regbank/float-phi");
  await goToStep(page, 0);
  await button(page, "Present").click();
  await expect(why(page).locator(".sentence")).toHaveCSS("font-size", /^(2[4-9]|[34]\d)/);
  await page.keyboard.press("n");
  const quiz = page.getByRole("region", { name: "Predict" });
  await expect(quiz).toBeVisible();
  const before = Number(await slider(page).inputValue());
  await quiz.locator(".button").first().click();
  await expect(slider(page)).toHaveValue(String(before + 1));
  await expect(why(page)).toContainText(/Right:|The answer:/);
  await button(page, "Leave presentation").click();
  await expect(button(page, "Edit")).toBeVisible();
});
