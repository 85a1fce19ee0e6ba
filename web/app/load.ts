// Turns an address into a run on screen. A later load cancels an earlier one, and a failure leaves
// the last good run where it is.
import { PasslensError } from "../engine/error.ts";
import type { InputDescription, PassName } from "../engine/input-questions.ts";
import { isCancelled } from "../engine/messages.ts";
import { failureOf, type Session, Source } from "../engine/session.ts";
import { type Address, addressOf, type Landing } from "../model/address.ts";
import { lessonOf, stepOf } from "../model/example.ts";
import { ranked } from "../model/ranking.ts";
import { range } from "../model/steps.ts";
import { factsOf, loadView } from "../views/passes.ts";
import { type OpenedExample, openExample } from "./examples.ts";
import { scoreFunctions } from "./ranking.ts";
import { type Setback, type Shown, store } from "./state.ts";
import { lookAhead } from "./stepping.ts";

/** A larger module lists its functions at once, and ranks them while the user looks. */
const MOST_RANKED_FIRST = 1_000_000;
const MOST_LESSON_STEPS = 10_000;

let loading = new AbortController();

async function choosePass(source: Source, { pass: wanted, options }: Address) {
  const describe = (pass?: string | null) =>
    source.ask({ ask: "describe", pass: factsOf(pass)?.name as PassName | undefined });
  let description = await describe(wanted);
  const { passes, refusal } = description;
  const stays = wanted && (passes.length === 0 || passes.includes(wanted as PassName));
  const pass = stays ? wanted : passes[0];
  const wantsTarget = description.wants_target && !options.target;
  if (refusal && (!pass || wantsTarget || description.functions.length === 0)) {
    const failure: Setback = { status: "unsupported", ...refusal, wantsTarget };
    throw new PasslensError(failure);
  }
  if (pass !== description.pass) description = await describe(pass);
  return { pass: pass ?? "", description };
}

async function chooseFunction(
  source: Source,
  pass: string,
  description: InputDescription,
  signal: AbortSignal,
) {
  const { functions } = description;
  const ranks = functions.length > 1 && source.text.length <= MOST_RANKED_FIRST;
  const reports = ranks ? await scoreFunctions(source, pass, description, signal) : [];
  return functions[ranked(functions, reports)[0] ?? 0]?.name ?? null;
}

async function tieLesson(session: Session, example: OpenedExample | null, address: Address) {
  if (!example) return [];
  const numbers = range(1, Math.min(session.summary.steps, MOST_LESSON_STEPS) + 1);
  const { steps } = await session.ask({ ask: "steps", numbers });
  return lessonOf(example, address).map(({ at }) => stepOf(at, steps));
}

async function land({ session, view, lessonSteps }: Shown, landing: Landing): Promise<number> {
  const { steps } = session.summary;
  if (landing !== "opening") return landing === "end" ? steps : Math.min(landing, steps);
  const opening = lessonSteps[0] ?? (await view.openingStep?.(session)) ?? session.notable[0];
  return opening ?? Math.min(1, steps);
}

/** The address with its pass and function filled in. What was set for others does not carry over. */
async function complete(address: Address, source: Source, signal: AbortSignal) {
  const { pass, description } = await choosePass(source, address);
  const view = loadView(pass);
  view.catch(() => {}); // it is awaited once the function is chosen
  const found = description.functions.some(({ name }) => name === address.function);
  const name = found ? address.function : await chooseFunction(source, pass, description, signal);
  const other = (address.pass ?? pass) !== pass || (address.function !== null && !found);
  const rest = other ? addressOf(address.origin) : address;
  const asksUser = !found && description.functions.length > 1;
  return { address: { ...rest, pass, function: name }, description, view, asksUser };
}

/** An example that is opened by its name alone brings its own pass, function and options. */
function withDefaults(address: Address, example: OpenedExample | null): Address {
  if (!example || address.pass) return address;
  const flipped = "example" in address.origin && address.origin.flipped;
  const options = { ...example.options, ...(flipped && example.flip.options), ...address.options };
  const pass = example.name.split("/")[0] ?? null;
  return { ...address, pass, function: address.function ?? example.function ?? null, options };
}

async function show(wanted: Address, signal: AbortSignal, made: { free(): void }[]) {
  const { origin } = wanted;
  if ("example" in origin) loadView(origin.example.split("/")[0] ?? "").catch(() => {});
  const example = "example" in origin ? await openExample(origin.example, origin.flipped) : null;
  const text = "text" in origin ? origin.text : (example?.text ?? "");
  signal.throwIfAborted();
  store.set({ text });
  const before = store.state.shown?.session;
  const source =
    before?.source.text === text ? before.source : await new Source(text).begin({ signal });
  if (source !== before?.source) made.push(source);

  const { address, description, view, asksUser } = await complete(
    withDefaults(wanted, example),
    source,
    signal,
  );
  const onSteps = (steps: number) =>
    signal.aborted || store.set({ work: `Running: ${steps.toLocaleString("en")} steps` });
  const options = {
    ...address.options,
    pass: address.pass,
    function: address.function ?? undefined,
  };
  const session = await source.start(options, { signal, onSteps });
  made.push(session);
  const lessonSteps = await tieLesson(session, example, address);
  const { draft } = store.state;
  const shown = { address, draft, session, description, view: await view, example, lessonSteps };
  // A failure here is shown in the pane that asks again.
  const learned = shown.view.learnFirst(session, address.notes).catch(() => {});
  const position = await land(shown, address.step);
  session.position = position;
  const step = await session.prepare(position);
  await learned;
  signal.throwIfAborted();

  made.splice(0, made.length, ...(before ? [before] : []));
  if (before && before.source !== source) made.push(before.source);
  // What the user selected while this was loading stands.
  const { selection, notes } = address.notes === wanted.notes ? store.state.address : address;
  const lesson = example && address.step === "opening" ? lessonOf(example, address)[0] : undefined;
  store.set({
    address: {
      ...address,
      step: position,
      selection: lesson?.select ?? selection,
      notes: lesson?.panel ? { ...notes, panel: lesson.panel } : notes,
    },
    shown,
    position,
    step,
    work: null,
    failure: null,
    quiz: null,
    ...(asksUser && text.length > MOST_RANKED_FIRST && { dialog: "functions" }),
  });
  lookAhead(session);
}

/** Cancels the load under way, for one that will follow. */
export function cancelLoad(): AbortSignal {
  loading.abort();
  loading = new AbortController();
  return loading.signal;
}

export async function load(address: Address): Promise<void> {
  const signal = cancelLoad();
  const unwanted: { free(): void }[] = [];
  store.set({ address, work: "Reading", playing: false });
  try {
    await show(address, signal, unwanted);
  } catch (error) {
    const failure = failureOf(error);
    if (signal.aborted) return;
    // The worker was replaced for being stuck in earlier work, and took this with it.
    if (isCancelled(failure)) load(address);
    else store.set({ failure, work: null });
  } finally {
    for (const each of unwanted) each.free();
  }
}
