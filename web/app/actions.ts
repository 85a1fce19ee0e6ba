// Everything but stepping that changes the address.
import {
  type Address,
  addressOf,
  type Landing,
  type OptionValue,
  type Origin,
  patched,
  type Selection,
} from "../model/address.ts";
import { isFlipped } from "../model/example.ts";
import { newDraft, saveDraft } from "./drafts.ts";
import { listExamples } from "./examples.ts";
import { beginEntry } from "./history.ts";
import { cancelLoad, load } from "./load.ts";
import { store } from "./state.ts";

/** The engine's limit. A larger file would not even fit in a string. */
const MOST_FILE_MEGABYTES = 500;
const TYPING_PAUSE_MILLISECONDS = 150;

export const toast = (text: string) => store.set({ toast: { text } });

/** Goes somewhere that the browser's Back returns from. */
function visit(address: Address, draft = store.state.draft): Promise<void> {
  beginEntry(draft);
  store.set({ draft, dialog: null, ...(store.state.compact && { pane: "picture" }) });
  return load(address);
}

export async function openInput(origin: Origin, draft = newDraft()): Promise<void> {
  await visit(addressOf(origin), "text" in origin ? draft : null);
  const { address } = store.state;
  if (!("text" in origin) || (store.state.draft === draft && address.origin !== origin)) return;
  saveDraft(draft, origin, (address.origin === origin && address.function) || undefined);
}

export async function openFile(file: File): Promise<void> {
  if (file.size > MOST_FILE_MEGABYTES * 2 ** 20)
    toast(`${file.name} is larger than the limit of ${MOST_FILE_MEGABYTES} MB.`);
  else await openInput({ text: await file.text(), name: file.name });
}

export function chooseFile(): void {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.onchange = () => input.files?.[0] && openFile(input.files[0]);
  input.click();
}

/** The step to keep across a rerun: the same number, or the end if it was the end. */
export function sameStep(): Landing {
  const { shown, position, address } = store.state;
  if (!shown || typeof address.step !== "number") return address.step;
  return position > 0 && position === shown.session.summary.steps ? "end" : position;
}

/** The text is kept at once, and run when the typing pauses. */
export function editText(text: string): void {
  const { address, draft } = store.state;
  const origin = { ...("text" in address.origin && address.origin), text };
  const kept = draft ?? newDraft();
  if (!draft) beginEntry(kept);
  saveDraft(kept, origin, address.function ?? undefined);
  const signal = cancelLoad();
  store.set({
    text,
    draft: kept,
    work: "Reading",
    address: { ...address, origin, step: sameStep() },
  });
  setTimeout(() => signal.aborted || load(store.state.address), TYPING_PAUSE_MILLISECONDS);
}

export function showFunction(name: string): void {
  const { origin, pass, options } = store.state.address;
  // What-ifs, which are the lists, name one function's registers and blocks.
  const general = Object.entries(options).filter(([, value]) => !Array.isArray(value));
  visit(addressOf(origin, { pass, function: name, options: Object.fromEntries(general) }));
}

/** On the same input if that suits the pass, and otherwise on the pass's first example. */
export async function showPass(pass: string): Promise<void> {
  const { address, shown } = store.state;
  if ("text" in address.origin && shown?.description.passes.some((suited) => suited === pass))
    return visit(addressOf(address.origin, { pass }));
  const [first] = await listExamples(pass);
  if (first) await openInput({ example: first.name });
}

export function setOptions(patch: Record<string, OptionValue | undefined>, landing = sameStep()) {
  const { address } = store.state;
  load({ ...address, options: patched(address.options, patch), step: landing });
}

export function resetOptions(): void {
  load({ ...store.state.address, options: store.state.shown?.example?.options ?? {} });
}

/** Generic MIR of another architecture runs on a small target, which the user then makes their own. */
export async function describeTarget(): Promise<void> {
  const { default: target } = await import("../../examples/targets/two-banks.json?raw");
  const { origin } = store.state.address;
  store.set({ whyOpen: true });
  await load(
    addressOf(origin, { pass: "regbank", options: { target }, notes: { panel: "target" } }),
  );
}

/** Leaves a paste, a link or an option that failed. */
export function returnToShown(): void {
  const { shown, position, draft, address } = store.state;
  if (!shown) return;
  const { origin } = shown.address;
  // A failed edit has taken the draft over, and stays there to be found again.
  const kept =
    draft && draft === shown.draft && origin !== address.origin ? newDraft() : shown.draft;
  if (kept && kept !== shown.draft && "text" in origin)
    saveDraft(kept, origin, address.function ?? undefined);
  visit({ ...shown.address, step: position }, kept);
}

export function flipExample(): void {
  const { shown, address } = store.state;
  if (!shown?.example) return;
  const { name, flip, options } = shown.example;
  const on = !isFlipped(shown.example, address);
  const origin = { example: name, flipped: on && flip.input !== undefined };
  load(addressOf(origin, { options: { ...options, ...(on && flip.options) } }));
}

export function select(selection: Selection | null): void {
  store.set({ address: { ...store.state.address, selection } });
}

export function setNotes(patch: Record<string, string | undefined>): void {
  const { address } = store.state;
  store.set({ address: { ...address, notes: patched(address.notes, patch) } });
}

export function openPanel(panel: string): void {
  setNotes({ panel });
  store.set({ whyOpen: true });
}

export function showInText(caret: { line: number; column: number }): void {
  store.set({ pane: "mir", caret: { ...caret }, presenting: false });
}
