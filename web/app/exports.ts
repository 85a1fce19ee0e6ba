// The ways to take what is on screen elsewhere. Each is a command in commands.ts.
import standaloneUrl from "virtual:standalone";
import type { Session } from "../engine/session.ts";
import type { Options } from "../model/address.ts";
import { markdownOf } from "../model/markdown.ts";
import { factsOf } from "../views/passes.ts";
import { toast } from "./actions.ts";
import { currentLink } from "./history.ts";
import { CARRIED_ID, standalone } from "./site.ts";
import { picture, store } from "./state.ts";

/** GitHub takes 65,536 characters in a comment, and the input has to fit as well. */
const MOST_MARKDOWN_LINK_CHARACTERS = 20_000;

function shownSession(): Session {
  const session = store.state.shown?.session;
  if (!session) throw new Error("there is no run to export");
  return session;
}

function save(ending: string, contents: Blob | string): void {
  const name =
    shownSession()
      .summary.function.replace(/[^\w.-]+/g, "_")
      .slice(0, 80) + ending;
  const href = URL.createObjectURL(typeof contents === "string" ? new Blob([contents]) : contents);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  toast(`Saved ${name}`);
}

/** The function in view, with only the IR that it needs. */
async function extracted({ source, summary }: Session): Promise<string> {
  const question = { ask: "extract", pass: summary.pass, function: summary.function } as const;
  return (await source.ask(question)).text;
}

async function savePicture(format: "svg" | "png") {
  if (!picture.current) throw new Error("there is no picture on screen");
  const ending = `.step-${store.state.position}.${format}`;
  const onShare = (share: number) =>
    share >= 0.1 && toast(`Drawing: ${10 * Math.floor(10 * share)}%`);
  save(ending, await picture.current.export(format, onShare));
}

export const saveSvg = () => savePicture("svg");
export const savePng = () => savePicture("png");

export async function saveInput() {
  const recorded = store.state.shown?.description.form === "recording";
  save(recorded ? ".jsonl" : ".mir", await extracted(shownSession()));
}

export async function saveResult() {
  const { source, options } = shownSession();
  const ending = factsOf(options.pass)?.resultCommand ? "mir" : "jsonl";
  save(`.${options.pass}.${ending}`, await source.output(options));
}

export async function saveTrace() {
  const { source, options } = shownSession();
  save(".trace.jsonl", await source.output({ ...options, trace: true }));
}

export async function copyMarkdown() {
  const session = shownSession();
  const { summary } = session;
  const { pass, function: _, ...options } = session.options;
  const { position, step } = store.state;
  const { fragment, whole } = await currentLink();
  const links = whole && !standalone && fragment.length <= MOST_MARKDOWN_LINK_CHARACTERS;
  const text = markdownOf({
    ...summary,
    llvmName: factsOf(pass)?.llvmName ?? pass,
    options: options as Options,
    position,
    sentence: step?.sentence ?? null,
    warnings: summary.warnings.map(({ message }) => message),
    input: await extracted(session),
    link: links ? location.origin + location.pathname + fragment : null,
  });
  await navigator.clipboard.writeText(text);
  toast("Copied as Markdown");
}

export async function saveHtml() {
  const { address } = store.state;
  const origin =
    "text" in address.origin ? { text: await extracted(shownSession()) } : address.origin;
  const json = JSON.stringify({ ...address, origin }).replaceAll("<", "\\u003c");
  const response = await fetch(standaloneUrl);
  if (!response.ok) throw new Error("the page's own code could not be loaded");
  const slot = `id="${CARRIED_ID}">`;
  save(
    ".html",
    (await response.text()).replace(slot, () => slot + json),
  );
}
