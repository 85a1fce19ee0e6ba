// Keeps the address bar equal to the share link, and follows Back, Forward and pasted links.
import { failureOf } from "../engine/session.ts";
import { addressOf, type Origin } from "../model/address.ts";
import {
  decodeLink,
  encodeLink,
  MOST_PACKED_CHARACTERS,
  MOST_UNPACKED_MEGABYTES,
  type PackedOrigin,
  pack,
} from "../model/link.ts";
import { readDraft } from "./drafts.ts";
import { FIRST_EXAMPLE } from "./examples.ts";
import { cancelLoad, load } from "./load.ts";
import { carriedAddress } from "./site.ts";
import { type State, store } from "./state.ts";

/** Changing the address takes a browser longer than a step does, so a run of steps is written when
 * it pauses. That also keeps within Safari's hundred changes in ten seconds. */
const PAUSE_MILLISECONDS = 110;
/** The browser copies a whole link at each change, which for a long one takes several frames. */
const LONG = { characters: 20_000, milliseconds: 350 };
/** A change on its own waits only for its picture. */
const FRAME_MILLISECONDS = 20;
/** Text that could not be run has no function in view, and goes into the link whole if short. */
const MOST_UNREAD_CHARACTERS = 200_000;

let carried: { key: unknown[]; packed: Promise<string | null> } | undefined;
/** Counts changes of history entry, so that a link made for one is never written to another. */
let entry = 0;
let lastChange = Number.NEGATIVE_INFINITY;
let writing: ReturnType<typeof setTimeout> | undefined;
let linkLength = 0;
let unreadable = false;

async function packInput({ shown, text, failure }: State): Promise<string | null> {
  const session = shown?.session;
  let part = text;
  if (session?.source.text === text) {
    const { pass, function: name } = session.summary;
    part = (await session.source.ask({ ask: "extract", pass, function: name })).text;
  } else if (!failure || text.length > MOST_UNREAD_CHARACTERS) return null;
  if (part.length > (MOST_UNPACKED_MEGABYTES * 2 ** 20) / 4) return null;
  const packed = await pack(part);
  return packed.length > MOST_PACKED_CHARACTERS ? null : packed;
}

async function packOrigin(state: State): Promise<PackedOrigin> {
  const { origin, pass, function: name } = state.address;
  if ("example" in origin) return origin;
  const key = [origin.text, pass, name, state.shown?.session.source];
  if (!carried || key.some((part, index) => part !== carried?.key[index]))
    carried = { key, packed: packInput(state).catch(() => null) };
  return { packed: await carried.packed };
}

/** The fragment for what is on screen, and whether the input fits in it. */
export async function currentLink(): Promise<{ fragment: string; whole: boolean }> {
  const { state } = store;
  const origin = await packOrigin(state);
  const whole = !("packed" in origin) || origin.packed !== null;
  return { fragment: await encodeLink(state.address, origin), whole };
}

async function write(): Promise<void> {
  const [made, { draft, address, work }] = [entry, store.state];
  if (work || unreadable) return;
  const { fragment } = await currentLink();
  linkLength = fragment.length;
  if (made === entry && !store.state.work && store.state.address === address)
    history.replaceState({ draft }, "", fragment);
}

function writeSoon(): void {
  const now = performance.now();
  const alone = now - lastChange > 2 * PAUSE_MILLISECONDS;
  lastChange = now;
  clearTimeout(writing);
  const wait = alone ? FRAME_MILLISECONDS : PAUSE_MILLISECONDS;
  writing = setTimeout(write, linkLength > LONG.characters ? LONG.milliseconds : wait);
}

/** Call it before going somewhere new. */
export function beginEntry(draft: string | null): void {
  // The entry being left may not have had its latest step written yet.
  const { step } = store.state.address;
  const left = location.hash.replace(/&step=\w+/, step === "opening" ? "" : `&step=${step}`);
  if (!unreadable && left !== location.hash) history.replaceState(history.state, "", left);
  entry++;
  linkLength = 0;
  unreadable = false;
  history.pushState({ draft }, "");
}

/** An exported file, and `passlens open`, have an input that was too large for the link. */
function originOutsideLink(): Origin | undefined {
  const { opened } = store.state;
  if (!location.hash.includes("&local=")) return undefined;
  return opened ? { text: opened.text, name: opened.name } : carriedAddress()?.origin;
}

async function read(): Promise<void> {
  entry++;
  const signal = cancelLoad();
  store.set({ work: "Reading", dialog: null });
  try {
    const draft: string | null = history.state?.draft ?? null;
    const origin = draft ? await readDraft(draft) : undefined;
    const address = location.hash
      ? await decodeLink(location.hash, origin ?? originOutsideLink())
      : (carriedAddress() ?? addressOf(origin ?? { example: FIRST_EXAMPLE }));
    if (signal.aborted) return;
    unreadable = false;
    store.set({ draft: origin ? draft : null });
    await load(address);
  } catch (error) {
    if (signal.aborted) return;
    unreadable = true; // so that the link stays there to be looked at
    store.set({ failure: failureOf(error), work: null });
  }
}

export function followHistory(): void {
  addEventListener("popstate", read);
  if (new URLSearchParams(location.search).has("open"))
    import("./opened-file.ts").then(({ followOpenedFile }) => followOpenedFile());
  else read();
  store.listen((before) => {
    const { address, work, draft, shown } = store.state;
    // A reload must find the text even before its link is ready.
    if (draft !== before.draft && draft !== history.state?.draft)
      history.replaceState({ draft }, "");
    if (address !== before.address || work !== before.work) writeSoon();
    if (shown && shown !== before.shown)
      document.title = `${shown.example?.title ?? shown.session.summary.function} · Passlens`;
  });
}
