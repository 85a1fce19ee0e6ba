import { readdirSync } from "node:fs";
import {
  button,
  currentLink,
  drawn,
  expect,
  fixture,
  goToStep,
  paste,
  picture,
  settled,
  slider,
  test,
  trouble,
  why,
} from "./support.js";

const DECAY = fixture("cases/regbank/phi_bits_seed.mir");
const editor = (page) => page.getByRole("textbox", { name: "MIR", exact: true });
const chosenPass = (page) => page.locator("header label:has(:checked)");

test("every form that people paste is shown, for its own pass", async ({ page }) => {
  test.slow();
  const names = readdirSync(new URL("../forms", import.meta.url)).filter((name) =>
    /^(?!21)\d/.test(name),
  );
  for (const name of names) {
    await paste(page, fixture(`forms/${name}`));
    await expect(trouble(page), name).toBeHidden();
    const pass = /greedy/.test(name) ? "Spills" : /hexagon/.test(name) ? "Inserts" : "Banks";
    await expect(chosenPass(page), name).toHaveText(pass);
  }
});

test("a real paste explains the fmov within three clicks, and its link reopens there", async ({
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("./");
  await page.evaluate((text) => navigator.clipboard.writeText(text), DECAY);
  await page.keyboard.press("ControlOrMeta+v");
  await expect(page).toHaveTitle(/^decay/);
  await page
    .getByRole("button", { name: /Why this fmov/ })
    .first()
    .click();
  await expect(page.locator(".why-pane")).toContainText("$w0");
  const other = await context.newPage();
  await other.goto(await currentLink(page));
  await expect(other.locator(".why-pane")).toHaveText(
    await page.locator(".why-pane").textContent(),
  );
});

test("a dropped file opens, and so does one pasted in the dialog", async ({ page }) => {
  await page.goto("./");
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([`\uFEFF${text}`], "decay.mir"));
    return transfer;
  }, DECAY);
  await page.dispatchEvent("body", "drop", { dataTransfer });
  await expect(page).toHaveTitle(/^decay/);
  await button(page, "Paste MIR").click();
  await page.getByRole("textbox", { name: "Your MIR" }).fill(fixture("forms/02_simplify.mir"));
  await button(page, "Open").click();
  await expect(page).toHaveTitle(/^blend/);
});

test("the wrong kind of input gets the command that makes the right one", async ({
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  for (const path of [
    "forms/source.c",
    "cases/regbank/greedy_wins_or.ll",
    "forms/21_post_pass.mir",
  ]) {
    await paste(page, fixture(path));
    await expect(trouble(page), path).toBeVisible();
    await button(page, "Copy the command").click();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toContain("-stop-before=");
  }
  await button(page, "Return to it").click();
  await expect(trouble(page)).toBeHidden();
  await expect(page).toHaveURL(/example=regbank/);
});

test("an error shows at its place, over the last good picture", async ({ page }) => {
  await paste(page, DECAY);
  await goToStep(page, 5);
  await button(page, "Edit").click();
  await editor(page).getByText("G_ZEXT").click();
  await page.keyboard.press("End");
  await page.keyboard.type(", %999");
  const line = DECAY.split("\n").findIndex((text) => text.includes("G_ZEXT")) + 1;
  await expect(trouble(page)).toContainText(`Line ${line}, column`);
  await expect(page.locator(".cm-lintRange-error, .cm-lintPoint-error").first()).toBeAttached();
  await expect(picture(page)).toContainText("stale");
  await expect(picture(page)).toContainText("G_FMA");
  for (const _ of ", %999") await page.keyboard.press("Backspace");
  await expect(trouble(page)).toBeHidden();
  await expect(slider(page)).toHaveValue("5");
});

test("an edit reruns, and outlives a reload and a visit to an example", async ({ page }) => {
  await page.goto("./");
  await button(page, "Edit").click();
  await editor(page).getByText("G_ADD", { exact: true }).dblclick();
  await page.keyboard.type("G_SUB");
  await expect(page.locator(".picture")).toContainText("G_SUB");
  await page.reload();
  await expect(page.locator(".picture")).toContainText("G_SUB");
  await page.getByRole("radio", { name: "Inserts" }).check();
  await expect(page).toHaveURL(/example=insert/);
  await page.goBack();
  await expect(page.locator(".picture")).toContainText("G_SUB");
  await page.goBack();
  await expect(page.locator(".picture")).toContainText("G_ADD");
  await button(page, "Paste MIR").click();
  await page
    .getByRole("dialog")
    .getByRole("button", { name: /^\w+ ?\d/ })
    .click();
  await expect(page.locator(".picture")).toContainText("G_SUB");
});

test("a module's functions are ranked and searchable", async ({ page }) => {
  const dull = "---\nname: dull\nlegalized: true\nbody: |\n  bb.0:\n    RET_ReallyLR\n...\n";
  await paste(
    page,
    dull +
      DECAY.slice(DECAY.indexOf("---\nname:"))
        .replace(/ :: .*/g, "")
        .replace(/(bb\.\d+)\.[\w.]+| \(%ir-block\.\d+\)/g, "$1"),
  );
  await expect(page).toHaveTitle(/^decay/);
  await page.keyboard.press("f");
  const rows = page.getByRole("list", { name: "Results" }).getByRole("button");
  await expect(rows).toHaveText([/^decay.*crossing/, /^dull/]);
  await page.getByRole("textbox", { name: "Search the functions" }).fill("ul");
  await page.keyboard.press("Enter");
  await expect(page).toHaveTitle(/^dull/);
});

test("LLVM's own result is compared, and leads to the first difference", async ({ page }) => {
  await paste(page, fixture("forms/01_stop_before.mir"));
  await button(page, "Compare with your llc").click();
  const [box, result] = [
    page.getByRole("textbox", { name: "LLVM's result" }),
    fixture("forms/21_post_pass.mir"),
  ];
  await box.fill(result);
  await expect(page.getByRole("dialog")).toContainText("They agree");
  await box.fill(result.replace("G_FADD %21, %7", "G_FADD %7, %21"));
  await button(page, "Go to the first difference").click();
  await expect(why(page)).toContainText("G_FADD");
  await paste(page, fixture("forms/10_print_after_all.txt"));
  await button(page, "Compare with the log's result").click();
  await expect(page.getByRole("dialog")).toContainText("They agree");
});

test("stepping goes on after the worker has failed", async ({ page }) => {
  await paste(page, DECAY);
  const [worker] = page.workers();
  const closed = worker.waitForEvent("close");
  await worker.evaluate(() => {
    TextDecoder.prototype.decode = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
  await page.keyboard.press("ArrowLeft");
  await closed;
  await goToStep(page, 2);
  await expect(why(page)).toContainText("%1");
});

test("a failed allocation is an error, after which the same text can be tried again", async ({
  page,
}) => {
  await paste(page, fixture("forms/02_simplify.mir"));
  await page.workers()[0].evaluate(() => {
    WebAssembly.Memory.prototype.grow = () => {
      throw new RangeError("no more memory");
    };
  });
  await paste(page, `${DECAY}# ${"padding ".repeat(2_500_000)}\n`);
  await expect(trouble(page)).toContainText("memory");
  await button(page, "Try again").click();
  await expect(page).toHaveTitle(/^decay/);
});

test("`passlens open` shows its commands, and follows the file", async ({ page }) => {
  const opened = { name: "a.c", text: DECAY, commands: ["clang '<b>a.c'"] };
  let changed;
  await page.route("**/opened.json", (route) => route.fulfill({ json: opened }));
  await page.route("**/opened.events", async (route) => {
    await new Promise((resolve) => {
      changed = resolve;
    });
    await route.fulfill({ contentType: "text/event-stream", body: "data: changed\n\n" });
  });
  await page.goto("./?open");
  await expect(picture(page)).toContainText("clang '<b>a.c'");
  await goToStep(page, 4);
  opened.text = DECAY.replace("G_ZEXT", "G_SEXT");
  changed();
  await expect(page.locator(".picture")).toContainText("G_SEXT");
  await expect(slider(page)).toHaveValue("4");
});

test("`passlens open` shows a compiler's words as they are, under the advice", async ({ page }) => {
  const error = "1 | #include <b> `x`";
  const json = { name: "a.c", text: "", commands: [], error, advice: "Install the headers." };
  await page.route("**/opened.json", (route) => route.fulfill({ json }));
  await page.goto("./?open");
  await expect(trouble(page)).toHaveText(json.advice);
  await expect(page.locator(".trouble pre")).toHaveText(error);
});

test("the editor opens at the body, past a jump table", async ({ page }) => {
  const table = `jumpTable:\n  kind: label-difference32\n  entries:\n    - id: 0\n      blocks: [
${"        '%bb.0',\n".repeat(200)}        '%bb.0' ]\nbody:`;
  await paste(page, DECAY.replace(/^body:/m, table));
  await page.keyboard.press("e");
  await expect(page.locator(".cm-activeLine")).toHaveText(/^ *bb\.\d/);
});

test("the editor marks the step's line, and follows it until the user types", async ({ page }) => {
  const padded = DECAY.replace(/^.*G_ZEXT.*$/m, `${"    ; padding\n".repeat(300)}$&`);
  const marked = editor(page).locator('[aria-current="step"]');
  await paste(page, padded);
  await page.keyboard.press("e");
  await goToStep(page, 0);
  await expect(marked).toHaveCount(0);
  const steps = Number(await slider(page).getAttribute("max"));
  for (let step = 1; step <= steps; step++) {
    await goToStep(page, step);
    const opcode = (await drawn(page, ".cfg-current text[data-width]").textContent()).match(
      /[A-Z]\w+/,
    )[0];
    await expect(marked).toContainText(opcode);
    await expect(marked).toBeInViewport();
  }
  const last = await marked.textContent();
  await editor(page).focus();
  await page.keyboard.press("Control+Home");
  await page.keyboard.type("# a note\n");
  await settled(page);
  await expect(editor(page).getByText("a note")).toBeInViewport();
  await page.keyboard.press("Control+End");
  await expect(marked).toHaveText(last);
});
