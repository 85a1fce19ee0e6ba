// Back, play, forward, and the scrubber with its notable steps marked.
import { useMemo } from "preact/hooks";
import type { Session } from "../engine/session.ts";
import { Button } from "../ui/controls.tsx";
import { toggleSteps, toggleWhy } from "./commands.ts";
import { store, useStore } from "./state.ts";
import { back, forward, goTo, togglePlay, toNotable } from "./stepping.ts";

/** Marks that fall on the same one of this many places are drawn once. */
const PLACES = 400;

function marksOf({ notable, summary }: Session): string {
  const exact = (step: number) => (step / summary.steps) * PLACES;
  const places = notable.map(summary.steps > PLACES ? (step) => Math.round(exact(step)) : exact);
  return [...new Set(places)].map((place) => `M${place} 0v1`).join("");
}

export function Transport() {
  const state = useStore("shown", "position", "playing", "compact", "pane", "whyOpen");
  const { shown, position, playing, compact } = state;
  const steps = shown?.session.summary.steps ?? 0;
  const marks = useMemo(() => shown && marksOf(shown.session), [shown]);
  const [atStart, atEnd] = [position === 0, position === steps];
  const total = steps.toLocaleString("en");
  return (
    <footer class="transport">
      {!compact && (
        <Button
          look="quiet"
          class="fold"
          icon="leftPane"
          label="List of steps"
          aria-expanded={state.pane !== "picture"}
          onClick={toggleSteps}
        />
      )}
      <div class="buttons">
        <Button
          look="quiet"
          icon="previousNotable"
          label="Previous notable step"
          aria-disabled={atStart}
          onClick={() => toNotable(-1)}
        />
        <Button look="quiet" icon="back" label="Back" aria-disabled={atStart} onClick={back} />
        <Button
          look="primary"
          class="play"
          icon={playing ? "pause" : "play"}
          label={playing ? "Pause" : "Play"}
          onClick={togglePlay}
        />
        <Button
          look="quiet"
          icon="forward"
          label="Forward"
          aria-disabled={atEnd}
          onClick={forward}
        />
        <Button
          look="quiet"
          icon="nextNotable"
          label="Next notable step"
          aria-disabled={atEnd}
          onClick={() => toNotable(1)}
        />
      </div>
      <div class="scrubber" style={{ "--done": steps ? position / steps : 0 }}>
        <svg viewBox={`0 0 ${PLACES} 1`} preserveAspectRatio="none" aria-hidden="true">
          <path d={marks ?? ""} />
        </svg>
        {shown && (
          <input
            type="range"
            aria-label="Step"
            aria-valuetext={`${position} of ${steps}`}
            min={0}
            max={steps}
            value={position}
            onInput={(event) => {
              store.set({ playing: false });
              goTo(event.currentTarget.valueAsNumber);
            }}
          />
        )}
      </div>
      <span class="counter" style={{ minWidth: `${2 * total.length + 3}ch` }}>
        <b>{position.toLocaleString("en")}</b> / {total}
      </span>
      {!compact && (
        <Button
          look="quiet"
          class="fold"
          icon="rightPane"
          label="Why pane"
          aria-expanded={state.whyOpen}
          onClick={toggleWhy}
        />
      )}
    </footer>
  );
}
