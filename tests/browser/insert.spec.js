// The view of insert generation: each way a candidate dies, "why not?", the funnel and the options.
import { readFileSync } from "node:fs";
import {
  button,
  currentLink,
  expect,
  expectAccessible,
  goToStep,
  openExample,
  paste,
  settled,
  slider,
  test,
  why,
} from "./support.js";

const bits = (page) => page.getByRole("region", { name: "Bits", exact: true });
const strip = (page, role) => bits(page).locator(`.bit-strip[data-role="${role}"]`);
const stage = (page, title) => page.getByRole("button", { name: new RegExp(`^${title}`) });
const result = (page) => page.getByRole("status", { name: "Result" });
const tab = (page, name) => page.getByRole("tab", { name, exact: true });
const exampleText = (name) => readFileSync(`examples/insert/${name}/input.mir`, "utf8");

for (const [example, title, reason, detail] of [
  ["frees-nothing", "Empty sets", "its removable set is empty", "nothing"],
  ["covered", "Covered sets", "could free that and 1 more", "%6, %3"],
  ["debug-distance", "Distance", "defined 35 instructions earlier", "≥ 30"],
  ["whole-half", "Register copies", "one whole half of the pair", "32 bits of %1"],
  ["ranking", "Ranking", "wins by the order of definitions", "Left unused"],
  ["shared-use", "Benefit", "%3 has 1 other use", "Inserts free"],
  ["conflict", "Conflicts", "accepted for %4 is meant to free", "insert(%0, %1, 8, 4)"],
  ["vreg-cutoff", "Vreg cutoff", "the vreg cutoff is 6", "8 bits of %2"],
]) {
  test(`a candidate dies at ${title}, and stepping back revives it`, async ({ page }) => {
    await openExample(page, `insert/${example}`);
    await stage(page, title).click();
    await expect(why(page)).toContainText(reason);
    await expect(why(page).locator("table, dl")).toContainText(detail);
    await tab(page, "Candidates").click();
    const dying = page.locator(".candidates [data-marked]");
    await expect(dying.locator("s")).toBeVisible();
    await expect(dying).toContainText(reason);
    const struck = page.locator(".candidates s", {
      hasText: await dying.locator("s").textContent(),
    });
    await slider(page).press("ArrowLeft");
    await expect(struck).toHaveCount(0);
    await slider(page).press("ArrowRight");
    await expect(struck).toHaveCount(1);
  });
}

test("why not: a register that never had a candidate", async ({ page }) => {
  await openExample(page, "insert/set-field");
  await page.locator('[data-register="%4"]').last().click();
  await expect(page.getByRole("heading", { name: "Why not?" })).toBeVisible();
  const answer = page.getByRole("region", { name: "Selection" });
  await expect(answer).toContainText("%4 got no insert: %2 differs from it only in bits 11:3");
  await answer.getByRole("button", { name: /^Decided at step/ }).click();
  await expect(why(page)).toContainText("%4 has no candidate");
  await expect(bits(page).locator(".bit-caption")).toHaveText(["nearest %2", "result %4"]);
  await currentLink(page);
  await page.reload();
  await expect(answer).toContainText("%4 got no insert");
});

test("a candidate is laid over its cells, and its removable set is marked", async ({ page }) => {
  await openExample(page, "insert/set-field");
  await stage(page, "Benefit").click();
  await expect(strip(page, "result").locator(".bit-run")).toHaveText([
    "%2[31:12]",
    "%1[8:0]",
    "%2[2:0]",
  ]);
  await expect(strip(page, "field").locator(".bit-run:not([data-unused])")).toHaveText(
    "own: %1[8:0]",
  );
  await expect(strip(page, "source").locator("[data-unused]")).toHaveText("own: %2[11:3]");
  await expect(page.locator("svg").getByText("removable")).toHaveCount(2);
  await button(page, "%1[8:0]: show its origin").click();
  await expect(bits(page).locator(".bit-caption")).toHaveText(["origin %1", "result %5"]);
});

test("dragging the distance cutoff changes the result, and the diff", async ({ page }) => {
  await openExample(page, "insert/debug-distance");
  await tab(page, "Diff").click();
  const cutoff = page.getByRole("slider", { name: "Distance cutoff" });
  await cutoff.fill("35");
  await expect(result(page)).toHaveText("0 inserts");
  await cutoff.fill("40");
  await expect(result(page)).toHaveText("1 insert");
  await expect(page.locator(".diff-row ins").first()).toContainText("S2_insert %0, %1, 6, 8");
  await expect(page.locator(".diff-row del").first()).toContainText("S4_or_andix");
});

test("the options reach the engine, and a cap is a step", async ({ page }) => {
  await openExample(page, "insert/shared-use");
  await page.getByText("has0", { exact: true }).first().click();
  await expect(result(page)).toHaveText("1 insert");
  await tab(page, "Options").click();
  await page.getByText("Per phase").click();
  await expect(page.getByRole("tabpanel").filter({ hasText: "Timing" })).toContainText(
    /pruning[\d.]+ ms/,
  );
  await page.getByRole("spinbutton", { name: "Available registers" }).fill("1");
  await expect(result(page)).toHaveText("0 inserts");
  await goToStep(page, "end");
  await why(page).locator(".notice").getByRole("button").click();
  await expect(why(page)).toContainText("at its cap of 1, so LLVM silently drops");
});

test("the checker's finding is shown with its values", async ({ page }) => {
  await paste(page, readFileSync("tests/cases/insert/physxor.mir", "utf8"));
  await goToStep(page, "end");
  await expect(why(page)).toContainText(
    /LLVM changes the result here: %5 is 0x\w+ before.*\$r2 = 0x/,
  );
});

test("a body without IR assumes its arguments, until they are set", async ({ page }) => {
  await paste(
    page,
    exampleText("frees-nothing")
      .split(/^body:.*\n/m)[1]
      .replace("...\n", ""),
  );
  await goToStep(page, 2);
  await expect(why(page)).toContainText("assuming that the argument is not extended");
  await why(page).getByRole("combobox").selectOption("zeroext i8");
  await settled(page);
  await expect(why(page)).toContainText("The cell of %2 is 0×24 %2[7:0]");
});

test("presentation mode asks what becomes of a candidate", async ({ page }) => {
  await openExample(page, "insert/shared-use");
  await goToStep(page, 18);
  await button(page, "Present").click();
  await page.keyboard.press("ArrowRight");
  await expect(page.getByText("What becomes of")).toBeVisible();
  await expect(bits(page)).toContainText("%5 = insert(%0, %1, 6, 8)");
  await page.getByRole("button", { name: "What it frees has other uses" }).click();
  await expect(why(page)).toContainText("%3 has 1 other use");
});

for (const colorScheme of ["light", "dark"]) {
  test(`every panel is accessible in the ${colorScheme} theme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await openExample(page, "insert/ranking");
    await stage(page, "Ranking").click();
    for (const name of ["Funnel", "Candidates", "Diff", "Options"]) {
      await tab(page, name).click();
      await expectAccessible(page);
    }
  });
}
