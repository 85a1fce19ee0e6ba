// Moving through the run on screen.
import { isCancelled } from "../engine/messages.ts";
import { failureOf, type Session } from "../engine/session.ts";
import { nearest } from "../model/steps.ts";
import { afterPaint, pause } from "../ui/waits.ts";
import { store } from "./state.ts";

const PLAY_MILLISECONDS = 700;
/** Jumps that come faster than this are a drag of the scrubber. */
const DRAG_MILLISECONDS = 80;

let catchingUp: Session | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

const shows = (session: Session) => store.state.shown?.session === session;

/** While the user reads, the steps on either side are made ready, the likelier one first. */
export async function lookAhead(session: Session, moved = Number.POSITIVE_INFINITY): Promise<void> {
  const { position } = store.state;
  await afterPaint();
  if (Math.abs(moved) > 1) await pause(DRAG_MILLISECONDS);
  const direction = moved === -1 ? -1 : 1;
  const exists = (at: number) => at >= 0 && at <= session.summary.steps;
  const wants = (at: number) => shows(session) && store.state.position === position && exists(at);
  const ignore = () => {}; // the run was replaced
  // What a step needs depends on where it is, so knowing that early saves the next a round trip.
  const beyond = position + 2 * direction;
  if (beyond && wants(beyond)) session.learn({ ask: "step", at: beyond }).catch(ignore);
  for (const at of [position + direction, position - direction])
    if (wants(at)) await session.prepare(at).catch(ignore);
}

/** One step is prepared at a time, so a drag skips those that it has already left behind. */
async function catchUp(session: Session): Promise<void> {
  catchingUp = session;
  const drawn = () => store.state.step?.step ?? 0;
  const from = drawn();
  try {
    while (shows(session) && drawn() !== store.state.position) {
      const prepare = () => session.prepare(store.state.position);
      const step = await prepare().catch(prepare); // a worker that failed is replaced
      if (shows(session)) store.set({ step });
    }
    lookAhead(session, drawn() - from);
  } catch (error) {
    const failure = failureOf(error);
    if (shows(session) && !isCancelled(failure)) store.set({ failure });
  } finally {
    if (catchingUp === session) catchingUp = undefined;
  }
}

export function goTo(wanted: number): void {
  const { shown, address, quiz } = store.state;
  if (!shown) return;
  const { session } = shown;
  const position = Math.max(0, Math.min(wanted, session.summary.steps));
  session.position = position;
  store.set({
    position,
    address: { ...address, step: position },
    quiz: quiz?.chosen !== undefined && quiz.step.step === position ? quiz : null,
  });
  if (catchingUp !== session) catchUp(session);
}

/** Reveals the step that the class was asked about. */
export function answerQuiz(chosen: number): void {
  const { quiz } = store.state;
  if (!quiz) return;
  store.set({ quiz: { ...quiz, chosen } });
  goTo(quiz.step.step);
}

/** In a presentation, a step worth predicting is first put as a question. */
async function advanceTo(target: number): Promise<void> {
  const { shown, presenting, predicting, quiz } = store.state;
  if (quiz && quiz.chosen === undefined) return answerQuiz(-1);
  if (!shown?.view.predict || !presenting || !predicting || target > shown.session.summary.steps)
    return goTo(target);
  const step = await shown.session.learn({ ask: "step", at: target });
  const prediction = shown.view.predict(step);
  goTo(prediction ? target - 1 : target);
  if (prediction) store.set({ quiz: { step, prediction }, playing: false });
}

export const forward = () => advanceTo(store.state.position + 1);

export function back(): void {
  const { position, quiz } = store.state;
  goTo(quiz && quiz.chosen === undefined ? position : position - 1);
}

/** Past the last notable step comes the end, and before the first the start. */
export function toNotable(direction: 1 | -1): void {
  const { shown, position } = store.state;
  if (!shown) return;
  const step = nearest(shown.session.notable, position, direction);
  if (direction > 0) advanceTo(step ?? shown.session.summary.steps);
  else goTo(step ?? 0);
}

function tick(): void {
  const { playing, position, shown } = store.state;
  const last = shown?.session.summary.steps ?? 0;
  if (!playing) return;
  forward();
  if (position + 1 >= last) store.set({ playing: false });
  else timer = setTimeout(tick, PLAY_MILLISECONDS);
}

export function togglePlay(): void {
  const { playing, position, shown } = store.state;
  clearTimeout(timer);
  if (!playing && position === shown?.session.summary.steps) goTo(0);
  store.set({ playing: !playing });
  tick();
}
