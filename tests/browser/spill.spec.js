// SpillPlacement in the page: both ways in, stepping, the optimum and the what-ifs.
import { readFileSync } from "node:fs";
import {
  button,
  currentLink,
  expect,
  expectAccessible,
  goToStep,
  openExample,
  paste,
  picture,
  slider,
  test,
  why,
} from "./support.js";

const example = (path) => readFileSync(`examples/spill/${path}`, "utf8");
const knot = (page, bundle) => picture(page).locator(`.knot[data-bundle="${bundle}"]`).first();
const spillCode = (page) => page.getByRole("table", { name: "Spill code" });
const selection = (page) => page.getByRole("region", { name: "Selection" });
const expectState = (page, bundle, state) =>
  expect(knot(page, bundle).locator(".capsule")).toHaveAttribute("data-state", state);

test("a pasted recording opens on the committed split, and lists the others", async ({ page }) => {
  await paste(page, example("call-in-loop/input.jsonl"));
  await expect(button(page, "Recorded")).toBeVisible();
  const problems = page.getByRole("list", { name: "Problems" }).getByRole("button");
  await expect(problems.first()).toContainText("committed");
  await expect(problems.first()).toHaveAttribute("aria-current", "true");

  await page.getByRole("searchbox", { name: "Filter the problems" }).fill("rsi");
  await expect(problems).toHaveCount(1);
  await problems.click();
  await expect(why(page)).toContainText("%7 is in a register");
  await expect(why(page)).toContainText("did not take this candidate");
});

test("a recording with no MIR is drawn too", async ({ page }) => {
  const {
    blocks,
    problems,
    mir: _,
    ranges: __,
    ...rest
  } = JSON.parse(example("missed-optimum/input.jsonl"));
  const bare = problems.map(({ vreg, physreg, calls }) => ({ vreg, physreg, calls }));
  await paste(page, JSON.stringify({ ...rest, blocks, problems: bare }));
  await goToStep(page, "end");
  await expectState(page, 1, "register");
  await expect(why(page)).toContainText("The recording has no live range");
});

test("the bundles, the worklist and the sums follow the steps", async ({ page }) => {
  await openExample(page, "spill/calling-loop");
  await goToStep(page, 2);
  await expectState(page, 1, "undecided");
  const waiting = page.getByRole("region", { name: "Bundles waiting for an update" });
  await expect(waiting.getByRole("button", { name: "EB#1, undecided" })).toBeVisible();

  await button(page, "Iterate").click();
  await expect(why(page)).toContainText("The scan ends");
  await expectState(page, 1, "register");
  await page.keyboard.press("i");
  await expect(why(page)).toContainText("The iteration ends");
  await expectState(page, 1, "stack");

  await page.keyboard.press("ArrowLeft");
  await expect(why(page).getByRole("row").last()).toHaveText(/40\s*sum\s*2/);
  await expect(why(page)).toContainText("0.000122");
  await goToStep(page, 3);
  await expectState(page, 1, "register");
  await knot(page, 1).click();
  await button(page, "Decided at step 7").click();
  await expect(slider(page)).toHaveValue("7");
});

test("blocks show the instructions that matter, or all of them", async ({ page }) => {
  await openExample(page, "spill/calling-loop");
  const opcode = (name) => picture(page).getByText(name, { exact: true });
  await expect(opcode("PseudoCALL")).toBeVisible();
  await expect(opcode("BNE")).toHaveCount(0);
  await page.getByRole("switch", { name: "All code" }).click();
  await expect(opcode("BNE")).toBeVisible();
});

test("LLVM's answer stands beside the optimum", async ({ page }) => {
  await openExample(page, "spill/missed-optimum");
  await goToStep(page, "end");
  await expect(why(page)).toContainText("misses the optimum by 30");
  await expect(knot(page, 1)).toContainText("≠");
  await expect(spillCode(page)).toContainText("spill in bb.2");
  await button(page, "Show the optimum").click();
  await expectState(page, 1, "stack");
  await expect(spillCode(page)).toContainText("spill in bb.0");
  await expect(why(page)).toContainText("Passlens's own");
});

test("pasted MIR is assumed, and its interference is edited by clicking", async ({ page }) => {
  await paste(page, example("calling-loop/input.mir"));
  await expect(button(page, "Assumed").first()).toBeVisible();
  await page.getByRole("list", { name: "Problems" }).getByRole("button", { name: "%0" }).click();
  await expect(spillCode(page)).toContainText("reload in bb.3");
  await picture(page).getByText("PseudoCALL", { exact: true }).click();
  await selection(page).getByRole("switch", { name: "busy at this instruction" }).click();
  await expect(why(page)).toContainText("None is needed");

  const link = await currentLink(page);
  await page.goto("about:blank");
  await page.goto(link);
  await expect(why(page)).toContainText("None is needed");
  await page.getByRole("tab", { name: "What if" }).click();
  await button(page, "Undo bb.2:2=free").click();
  await expect(spillCode(page)).toContainText("reload in bb.3");
});

test("a probability and a constraint move the spill code", async ({ page }) => {
  await openExample(page, "spill/calling-loop");
  await goToStep(page, "end");
  await spillCode(page).getByRole("button", { name: "bb.0" }).click();
  await selection(page).getByRole("spinbutton", { name: "going to bb.1" }).fill("0.01");
  await expect(spillCode(page)).toContainText("spill in bb.2");
  await expect(picture(page).getByText("reload 0.32", { exact: true })).toBeVisible();
  await selection(page).getByRole("combobox", { name: "on the exit" }).selectOption("MustSpill");
  await expectState(page, 1, "stack");
  await expect(knot(page, 1).locator(".lock")).toBeVisible();
});

for (const colorScheme of ["light", "dark"])
  test(`the view is accessible in the ${colorScheme} theme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await openExample(page, "spill/missed-optimum");
    for (const step of [2, 12, "end"]) {
      await goToStep(page, step);
      await expectAccessible(page);
    }
    await spillCode(page).getByRole("button", { name: "bb.2" }).first().click();
    await expect(selection(page).getByRole("switch").first()).toBeVisible();
    await expectAccessible(page);
  });

test("a long list of problems is shown a page at a time", async ({ page }) => {
  const recording = JSON.parse(example("call-in-loop/input.jsonl").split("\n")[0]);
  const [first] = recording.problems;
  recording.problems = Array.from({ length: 30 }, (_, vreg) => ({ ...first, vreg }));
  await paste(page, JSON.stringify(recording));
  const problems = page.getByRole("list", { name: "Problems" }).getByRole("button");
  await expect(problems).toHaveCount(20);
  await button(page, "Show more").click();
  await expect(problems).toHaveCount(30);
});
