// Under `passlens open`: shows the file that the local server offers, and again when it changes.
import { plainFailure } from "../engine/messages.ts";
import { failureOf } from "../engine/session.ts";
import { addressOf } from "../model/address.ts";
import { decodeLink } from "../model/link.ts";
import { sameStep } from "./actions.ts";
import { beginEntry } from "./history.ts";
import { cancelLoad, load } from "./load.ts";
import { type OpenedFile, store } from "./state.ts";

let fetches = 0;

async function refresh(): Promise<void> {
  const turn = ++fetches;
  const response = await fetch("./opened.json", { cache: "no-store" });
  if (!response.ok) throw new Error("No file is open. Start the page with `passlens open FILE`.");
  const opened: OpenedFile = await response.json();
  if (turn !== fetches) return;
  const { address, shown, draft } = store.state;
  store.set({ opened });
  if (opened.error) {
    cancelLoad();
    const failure = plainFailure("bad-input", opened.advice ?? "This file could not be opened.");
    return store.set({ failure: { ...failure, output: opened.error }, work: null });
  }
  const origin = { text: opened.text, name: opened.name };
  const fresh = addressOf(origin, { pass: opened.pass ?? null });
  if (draft) beginEntry(null); // Back returns to what was typed in the page
  store.set({ draft: null });
  if (shown) await load({ ...address, origin, step: sameStep() });
  else await load(await decodeLink(location.hash, origin).catch(() => fresh));
}

export function followOpenedFile(): void {
  const follow = () =>
    refresh().catch((error) => store.set({ failure: failureOf(error), work: null }));
  follow();
  new EventSource("./opened.events").onmessage = follow;
}
