// What the page says in passing: to screen readers, in a toast, and on a first visit.
import { useEffect, useState } from "preact/hooks";
import { plainText } from "../model/sentence.ts";
import { Button } from "../ui/controls.tsx";
import { recall, remember } from "./preferences.ts";
import { embedded, store, useStore } from "./state.ts";

const TOAST_MILLISECONDS = 4000;
const MOVES_TO_LEARN = 2;

export function Announcer() {
  const { step, shown } = useStore("step", "shown");
  const steps = shown?.session.summary.steps;
  return (
    <div class="visually-hidden announcer" role="status">
      {shown &&
        (step
          ? `Step ${step.step} of ${steps}. ${plainText(step.sentence)}`
          : "Before the first step.")}
    </div>
  );
}

export function Toast() {
  const { toast, dialog } = useStore("toast", "dialog");
  useEffect(() => {
    const timer = toast && setTimeout(() => store.set({ toast: null }), TOAST_MILLISECONDS);
    return () => clearTimeout(timer ?? undefined);
  }, [toast]);
  // An open dialog covers this, and shows the text itself.
  return <div role="status">{toast && !dialog && <p class="toast">{toast.text}</p>}</div>;
}

export function Hint() {
  const { compact, presenting } = useStore("compact", "presenting");
  const [seen, setSeen] = useState(() => recall("hint") !== null);
  useEffect(() => {
    remember("hint", "seen");
    let moves = 0;
    return store.listen((before) => {
      if (store.state.position !== before.position && ++moves === MOVES_TO_LEARN) setSeen(true);
    });
  }, []);
  if (seen || embedded || presenting) return null;
  return (
    <div class="hint" role="note" aria-label="Hint">
      {compact ? (
        <p>Step below, or tap a register.</p>
      ) : (
        <p>
          <kbd>←</kbd> <kbd>→</kbd> step. Click a register to ask about it. Paste your own MIR
          anywhere.
        </p>
      )}
      <Button look="quiet" icon="close" label="Dismiss the hint" onClick={() => setSeen(true)} />
    </div>
  );
}
