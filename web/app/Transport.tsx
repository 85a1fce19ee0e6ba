// Back, play, forward, and the scrubber with its notable steps marked.
import { useMemo } from "preact/hooks";
import type { Session } from "../engine/session.ts";
import { Button } from "../ui/controls.tsx";
import { toggleSteps, toggleWhy } from "./commands.ts";
import { store, useDerived, useStore } from "./state.ts";
import { back, forward, goTo, togglePlay, toNotable } from "./stepping.ts";

/** Marks that fall on the same one of this many places are drawn once. */
const PLACES = 400;
const NUMBERS = new Intl.NumberFormat("en");

function marksOf({ notable, summary }: Session): string {
  const exact = (step: number) => (step / summary.steps) * PLACES;
  const places = notable.map(summary.steps > PLACES ? (step) => Math.round(exact(step)) : exact);
  return [...new Set(places)].map((place) => `M${place} 0v1`).join("");
}

function Scrubber() {
  const { shown, position } = useStore("shown", "position");
  const steps = shown?.session.summary.steps ?? 0;
  const marks = useMemo(
    () => (
      <svg viewBox={`0 0 ${PLACES} 1`} preserveAspectRatio="none" aria-hidden="true">
        <path d={shown ? marksOf(shown.session) : ""} />
      </svg>
    ),
    [shown],
  );
  const total = NUMBERS.format(steps);
  return (
    <>
      <div class="scrubber">
        {marks}
        <div
          class="track"
          style={{ backgroundSize: `${steps && (100 * position) / steps}% 100%` }}
        />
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
        <b>{NUMBERS.format(position)}</b> / {total}
      </span>
    </>
  );
}

export function Transport() {
  const state = useStore("playing", "compact", "pane", "whyOpen");
  const { playing, compact } = state;
  const atStart = useDerived(({ position }) => position === 0);
  const atEnd = useDerived(
    ({ position, shown }) => position === (shown?.session.summary.steps ?? 0),
  );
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
      <Scrubber />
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
