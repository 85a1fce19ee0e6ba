import {
  button,
  command,
  expect,
  fixture,
  goToStep,
  openExample,
  operand,
  paste,
  picture,
  slider,
  test,
  why,
} from "./support.js";

const DECAY = fixture("cases/regbank/phi_bits_seed.mir");

test("it opens on a live example, with a hint the first time only", async ({ page }) => {
  await page.goto("./");
  await expect(picture(page)).toContainText("G_PHI");
  await expect(page.getByRole("note", { name: "Hint" })).toBeVisible();
  await page.reload();
  await expect(picture(page)).toContainText("G_PHI");
  await expect(page.getByRole("note", { name: "Hint" })).toBeHidden();
});

test("keys and buttons step both ways, and banks come and go", async ({ page }) => {
  await paste(page, DECAY);
  await page.keyboard.press("Home");
  await expect(operand(page, "%0")).not.toHaveAttribute("data-class");
  await page.keyboard.press("ArrowRight");
  await expect(slider(page)).toHaveValue("1");
  await expect(operand(page, "%0")).toHaveAttribute("data-class", "gpr");
  await expect(page.locator(".announcer")).toContainText(/^Step 1 of \d+\. .*%0/);
  await button(page, "Forward").click();
  await slider(page).press("ArrowRight");
  await expect(slider(page)).toHaveValue("3");
  await button(page, "Back").click();
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await expect(operand(page, "%0")).not.toHaveAttribute("data-class");
  await expect(page.locator(".cfg-diamond.cfg-proposed").first()).toBeVisible();
  await page.keyboard.press("End");
  await expect(page.locator(".cfg-diamond.cfg-applied").first()).toBeVisible();
});

test("play advances until paused, and notable steps are a key apart", async ({ page }) => {
  await paste(page, DECAY);
  await page.keyboard.press("Home");
  await page.keyboard.press("Space");
  await expect.poll(async () => Number(await slider(page).inputValue())).toBeGreaterThan(1);
  await button(page, "Pause").click();
  await page.keyboard.press("Home");
  await page.keyboard.press("n");
  await expect(page.locator('[aria-current="step"][data-notable]')).toBeVisible();
  await page.keyboard.press("p");
  await expect(slider(page)).toHaveValue("0");
});

test("the list unfolds routine steps, and is searchable", async ({ page }) => {
  await paste(page, DECAY);
  const list = page.getByRole("list", { name: "Decisions" });
  await list
    .getByRole("button", { name: /routine steps/ })
    .first()
    .click();
  await list.getByRole("button", { name: /^2\s/ }).click();
  await expect(slider(page)).toHaveValue("2");
  await page.getByRole("searchbox", { name: "Search the decisions" }).fill("g_zext");
  await expect(list.getByRole("listitem")).toHaveCount(1);
  await list.getByRole("button").click();
  await expect(why(page)).toContainText("G_ZEXT");
});

test("the list and the announcer give a sentence as the Why pane does", async ({ page }) => {
  const sentence = "The cell of %3 is %1[28:0] 000.";
  await openExample(page, "insert/set-field");
  await goToStep(page, 5);
  await expect(why(page).locator(".sentence")).toHaveText(sentence);
  await expect(page.locator(".announcer")).toContainText(sentence);
  await page.getByRole("searchbox", { name: "Search the decisions" }).fill("cell %3");
  await expect(page.locator(".step-list .words").first()).toHaveText(sentence);
});

test("a register leads to the step that decided its bank", async ({ page }) => {
  await paste(page, DECAY);
  await goToStep(page, "end");
  await operand(page, "%8").click();
  await expect(page.locator(".cfg-use").first()).toBeVisible();
  await page.getByRole("button", { name: /Decided at step/ }).click();
  await expect(why(page).locator(".sentence")).toContainText(/G_PHI.*%8/);
});

test("search finds a register, a block and an opcode", async ({ page }) => {
  await paste(page, DECAY);
  for (const [query, selected] of [
    ["%13", "%13"],
    ["bb.2", "bb.2"],
    ["fma", "Instruction in bb.4"],
  ]) {
    await page.keyboard.press("/");
    await page.getByRole("textbox", { name: "Register, block or opcode" }).fill(query);
    await expect(page.getByRole("dialog").getByRole("status")).toContainText("found");
    await page.keyboard.press("Enter");
    await expect(
      page.getByRole("region", { name: "Selection" }).getByRole("heading").first(),
    ).toHaveText(selected);
  }
});

test("the palette runs commands, and Why says whose decisions it shows", async ({ page }) => {
  await paste(page, DECAY);
  await expect(why(page)).toContainText("LLVM 22");
  await command(page, "optimal mode");
  await expect(why(page)).toContainText("Passlens's own");
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog", { name: "Help" })).toContainText("Next notable step");
});

test("panes resize and fold away", async ({ page }) => {
  await paste(page, DECAY);
  const width = async () => (await picture(page).boundingBox()).width;
  const [before, step] = [await width(), await slider(page).inputValue()];
  await page.getByRole("separator", { name: "Width of the steps" }).press("ArrowRight");
  expect(await width()).toBe(before - 24);
  await expect(slider(page)).toHaveValue(step);
  await button(page, "List of steps").click();
  await button(page, "Why pane").click();
  await expect.poll(width).toBe(1440);
});
