// RegBankSelect's view: banks and repairs on the picture, and each of its panels.
import { readFileSync } from "node:fs";
import {
  currentLink,
  expect,
  expectAccessible,
  goToStep,
  openExample,
  paste,
  slider,
  test,
  why,
} from "./support.js";

const SEED = readFileSync("tests/cases/regbank/phi_bits_seed.mir", "utf8");

const register = (page, name) => page.locator(`.cfg-row [data-register="${name}"]`).first();
const diamonds = (page, state, text) =>
  page.locator(`.cfg-diamond.cfg-${state}`, { hasText: text });
const mode = (page, name) =>
  page.getByRole("radiogroup", { name: "Mode", exact: true }).getByLabel(name);
const openPanel = (page, name) => page.getByRole("tab", { name }).click();
const chain = (page) => page.getByRole("list", { name: "Decisions behind this crossing" });
const mappings = (page) => page.getByRole("table", { name: "Mappings" });

async function expectBank(page, name, slot) {
  await expect(register(page, name)).toHaveClass(`ink-${slot}`);
}

/** As someone who was sent the link would: with nothing of this page's memory. */
async function reopen(page) {
  const link = await currentLink(page);
  await page.goto("about:blank");
  await page.goto(link);
}

async function pasteSeed(page) {
  await paste(page, SEED);
  await expect(why(page)).toContainText("G_FMA");
}

test("pasted MIR steps both ways, and its link reopens at the same step", async ({ page }) => {
  await pasteSeed(page);
  await goToStep(page, 15);
  await expectBank(page, "%8", 0);
  await expectBank(page, "%10", "none");
  await expect(diamonds(page, "proposed", "Repair of %8")).toHaveCount(1);
  await page.keyboard.press("ArrowRight");
  await expectBank(page, "%10", 1);
  await expect(diamonds(page, "applied", "Repair of %8")).toHaveCount(1);
  await expect(diamonds(page, "applied", "Crossing of %10: phi")).toHaveCount(1);
  await page.keyboard.press("ArrowLeft");
  await expectBank(page, "%10", "none");
  await expect(diamonds(page, "applied", "Repair of %8")).toHaveCount(0);
  await reopen(page);
  await expect(slider(page)).toHaveValue("15");
  await expect(diamonds(page, "proposed", "Repair of %8")).toHaveCount(1);
});

test("one click explains a pasted fmov, and the link reopens on that", async ({ page }) => {
  await pasteSeed(page);
  await page.getByRole("button", { name: /%8.*avoidable.*Why this fmov/ }).click();
  const causes = [/%8 crosses from GPR to FPR/, /%8 is on GPR.*first input/, /%0 .* \$w0/];
  await expect(chain(page).getByRole("listitem")).toHaveText(causes);
  await reopen(page);
  await expect(chain(page).getByRole("listitem")).toHaveText(causes);
  await chain(page).getByRole("button", { name: "step 12" }).click();
  await expect(why(page)).toContainText("G_PHI puts %8 on GPR");
});

test("a clicked register leads to the step that decided its bank", async ({ page }) => {
  await openExample(page, "regbank/float-phi");
  await register(page, "%5").click();
  await page
    .getByRole("button", { name: /step 6/ })
    .first()
    .click();
  await expect(slider(page)).toHaveValue("6");
});

test("Greedy shows its sums and ghosts before one mapping wins", async ({ page }) => {
  await openExample(page, "regbank/two-banks");
  await expect(mappings(page)).toContainText("1 + 1 + 1 = 3");
  await expect(mappings(page)).not.toContainText("chosen");
  await expect(diamonds(page, "proposed", "Mapping b")).toHaveCount(2);
  await page.keyboard.press("ArrowRight");
  await expect(mappings(page)).toContainText("chosen");
  await expect(diamonds(page, "proposed")).toHaveCount(0);
  await expect(diamonds(page, "applied", "Repair of")).toHaveCount(2);
});

test("a repair splits an edge, and going back joins it again", async ({ page }) => {
  await openExample(page, "regbank/edge-split");
  await goToStep(page, 6);
  await expect(page.locator(".cfg-block.cfg-pending")).toHaveCount(1);
  await expect(diamonds(page, "proposed", "Repair of %6")).toContainText("×7");
  await page.keyboard.press("ArrowRight");
  await expect(page.locator(".cfg-block.cfg-pending")).toHaveCount(0);
  await expect(mappings(page)).toContainText("splits an edge");
  await page.keyboard.press("ArrowLeft");
  await expect(page.locator(".cfg-block.cfg-pending")).toHaveCount(1);
});

test("a breakdown is repaired with unmerges and a merge", async ({ page }) => {
  await openExample(page, "regbank/breakdown");
  await expect(mappings(page)).toContainText("15:8");
  await page.keyboard.press("ArrowRight");
  await expect(diamonds(page, "applied", ": unmerge")).toHaveCount(2);
  await expect(diamonds(page, "applied", ": merge")).toHaveCount(1);
});

test("the comparison gives three totals and marks the differences", async ({ page }) => {
  await openExample(page, "regbank/float-phi");
  await openPanel(page, "Compare");
  await expect(page.locator(".bank-mode b")).toHaveText(["283", "283", "4"]);
  await expect(page.locator(".cfg-row", { hasText: "Optimal puts %5 on FPR" })).toHaveCount(1);
  await expect(diamonds(page, "proposed", "Optimal moves %0")).toHaveCount(1);
  await page.locator(".bank-mode", { hasText: "Optimal" }).click();
  await expect(mode(page, "Optimal")).toBeChecked();
  await expectBank(page, "%5", 1);
});

test("a pin takes effect at once, travels in the link and can be reset", async ({ page }) => {
  await openExample(page, "regbank/float-phi");
  await register(page, "%5").click();
  await page.getByRole("radiogroup", { name: "Pin %5" }).getByLabel("FPR").check();
  await expectBank(page, "%5", 1);
  await expect(diamonds(page, "applied", "Repair of %5")).toHaveCount(0);
  await reopen(page);
  await expectBank(page, "%5", 1);
  await openPanel(page, "What if");
  await page.getByRole("button", { name: "Reset" }).click();
  await expectBank(page, "%5", 0);
});

test("a dearer copy turns Greedy's choice, and a forbidden one is impossible", async ({ page }) => {
  await openExample(page, "regbank/two-banks");
  await goToStep(page, "end");
  await expectBank(page, "%2", 1);
  await openPanel(page, "What if");
  await page.getByLabel("Cost of a copy from A to B").fill("3");
  await expectBank(page, "%2", 0);
  await page.getByRole("button", { name: "Forbid a copy from A to B" }).click();
  await goToStep(page, 3);
  await expect(mappings(page)).toContainText("impossible");
  await expect(diamonds(page, "impossible")).toHaveCount(2);
});

test("a likelier branch turns the optimum", async ({ page }) => {
  await openExample(page, "regbank/cold-branch");
  await mode(page, "Optimal").check();
  await goToStep(page, "end");
  await openPanel(page, "What if");
  const result = page.getByRole("status").filter({ hasText: "A call costs" });
  const before = await result.textContent();
  await page.getByLabel("Probability from bb.1 to bb.2").fill("50");
  await expect(result).not.toHaveText(before);
  await expect(page.locator('.cfg-block[data-block="2"]')).toContainText("×0.5");
});

test("an edited target runs, names a bad key and travels in the link", async ({ page }) => {
  await openExample(page, "regbank/two-banks");
  await goToStep(page, "end");
  await openPanel(page, "Target");
  const editor = page.getByLabel("Target description");
  const text = await editor.inputValue();
  await editor.fill(text.replace('"size": 32', '"size": "wide"'));
  await expect(page.getByRole("tabpanel").last()).toContainText("banks[0].size");
  await editor.fill(text.replace('"cost": 5', '"cost": 2'));
  await expectBank(page, "%2", 0);
  await reopen(page);
  await expectBank(page, "%2", 0);
  await expect(editor).toHaveValue(/"cost": 2/);
});

test("a step that lacks the IR lets the user set the fact", async ({ page }) => {
  const text = readFileSync("examples/regbank/union-load/input.mir", "utf8");
  await paste(page, text.slice(text.indexOf("  bb.1")));
  await goToStep(page, 6);
  await expectBank(page, "%3", 0);
  await why(page).getByRole("button", { name: "@port: float" }).click();
  await expectBank(page, "%3", 1);
  await page.getByRole("button", { name: "Forget @port" }).click();
  await expectBank(page, "%3", 0);
});

test("a class predicts a phi's bank before it is revealed", async ({ page }) => {
  await openExample(page, "regbank/float-phi");
  await goToStep(page, 5);
  await page.getByRole("button", { name: "Present" }).click();
  await page.getByRole("button", { name: "Forward" }).click();
  await expect(why(page)).toContainText("Which bank does %5 get?");
  await expectBank(page, "%5", "none");
  await expect(diamonds(page, "proposed")).toHaveCount(0);
  await why(page).getByRole("button", { name: "GPR" }).click();
  await expectBank(page, "%5", 0);
});

for (const colorScheme of ["light", "dark"])
  test(`every panel is accessible in the ${colorScheme} theme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await openExample(page, "regbank/float-phi");
    await page.getByRole("button", { name: /%5.*Why this fmov/ }).click();
    await expect(chain(page)).toContainText("$w0");
    await expectAccessible(page);
    await openExample(page, "regbank/breakdown");
    await page.keyboard.press("ArrowRight");
    const panels = { Compare: "Cost of a call", "What if": "A call costs", Target: "its example" };
    for (const [name, text] of Object.entries(panels)) {
      await openPanel(page, name);
      await expect(page.getByText(text)).toBeVisible();
      await expectAccessible(page);
    }
  });

test("generic MIR of another architecture leads to a target to edit", async ({ page }) => {
  const body = "bb.0:\n    %0:_(s64) = COPY $x10\n    %1:_(s64) = G_ADD %0, %0";
  await paste(page, `--- |\n  target triple = "riscv64"\n...\n---\nname: f\nbody: |\n  ${body}\n`);
  await page.getByRole("button", { name: "Describe its target" }).click();
  await expect(why(page)).toContainText("no bank covers the s64");
  const banks = [{ name: "whole", size: 64, registers: ["x10"] }];
  const target = { format: "passlens-target", version: 1, name: "Mine", banks };
  await page.getByRole("textbox", { name: "Target description" }).fill(JSON.stringify(target));
  await expect(why(page)).toContainText("WHOLE");
  await reopen(page);
  await expect(why(page)).toContainText("WHOLE");
});

test("a long list of crossings is shown a page at a time", async ({ page }) => {
  const move = (_, row) => `  %${row + 1}:_(s32) = G_FNEG %0\n`;
  await paste(page, `bb.0:\n  %0:_(s32) = COPY $w0\n${Array.from({ length: 30 }, move).join("")}`);
  const crossings = page.getByRole("list", { name: /^Crossings/ }).locator("> li");
  await expect(crossings).toHaveCount(12);
  await page.getByRole("button", { name: "Show more" }).click();
  await expect(crossings).toHaveCount(30);
  await expect(page.getByRole("button", { name: "Show more" })).toBeHidden();
});
