// Moving through the run on screen.
import { nearest } from "../model/steps.ts";
import { store } from "./state.ts";

const PLAY_MILLISECONDS = 700;

let asking = new AbortController();
let timer: ReturnType<typeof setTimeout> | undefined;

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
    ...(position === 0 && { step: null }),
  });
  asking.abort();
  asking = new AbortController();
  if (position === 0) return;
  session.ask({ ask: "step", at: position }, asking.signal).then(
    (step) => store.state.shown === shown && store.state.position > 0 && store.set({ step }),
    () => {}, // superseded
  );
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
  const step = await shown.session.ask({ ask: "step", at: target });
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
