// Over the picture: the bundles that wait for an update, and the cost over the steps.
import { useMemo } from "preact/hooks";
import { Button } from "../../ui/controls.tsx";
import { Memo } from "../../ui/Memo.tsx";
import { Term } from "../../ui/Term.tsx";
import { useMoment, useScene } from "../scene.ts";
import type { Details, Solved } from "./protocol.ts";
import { BundleLink } from "./selection.tsx";

const HEIGHT = 1000;
const QUEUE_NAMES = {
  scan: "Left to scan",
  worklist: "Worklist",
  recent: "Recent positives",
  backward: "Sweeping back",
  forward: "Sweeping on",
};

export const nextPause = ({ pauses }: Solved, position: number) =>
  pauses.find((step) => step > position);

function Plot({ plot }: { plot: Solved["plot"] }) {
  const { position, step } = useMoment<Details>();
  const steps = plot.points.at(-1)?.[0] ?? 1;
  const line = useMemo(
    () =>
      `M0 ${HEIGHT}${plot.points.map(([at, height]) => `H${at - 1}V${HEIGHT - height}`).join("")}H${steps}`,
    [plot],
  );
  return (
    <div class="spill-plot">
      <div>
        <p class="eyebrow">Cost</p>
        <b>{step?.details.cost ?? 0}</b>
      </div>
      <svg
        viewBox={`0 0 ${steps} ${HEIGHT}`}
        preserveAspectRatio="none"
        role="img"
        aria-label={`The cost over the steps, which peaks at ${plot.top}`}
      >
        <title>{`The cost over the steps, from 0 to ${plot.top}. The dashed line is the optimum.`}</title>
        <path class="plot-area" d={`${line}V${HEIGHT}`} />
        <path class="plot-line" d={line} />
        <path class="plot-optimum" d={`M0 ${HEIGHT - plot.optimum}H${steps}`} />
        <path class="plot-now" d={`M${Math.max(0, position - 0.5)} 0V${HEIGHT}`} />
      </svg>
    </div>
  );
}

export function Strip({ solved }: { solved: Solved }) {
  const { goTo, session } = useScene();
  const { position, step } = useMoment<Details>();
  const {
    waiting = [],
    waiting_states: states,
    waiting_count: count = 0,
    update,
  } = step?.details ?? {};
  const pause = nextPause(solved, position);
  const resting = session.options.solver === "sweep" ? "recent" : "worklist";
  return (
    <div class="spill-strip">
      <section class="spill-queue" aria-label="Bundles waiting for an update">
        <p class="eyebrow">
          <Term of="worklist">{QUEUE_NAMES[update?.phase ?? resting]}</Term>
          {count > 0 && ` · ${count}`}
        </p>
        <div>
          {waiting.map((bundle, index) => (
            <Memo
              key={waiting.indexOf(bundle) === index ? bundle : `again ${index}`}
              inputs={[bundle, states?.[index]]}
              draw={() => <BundleLink bundle={bundle} state={states?.[index]} />}
            />
          ))}
          {count === 0 && <span class="muted">Empty</span>}
        </div>
      </section>
      <Button
        title="Run to the end of the next scan or iterate (i)"
        disabled={pause === undefined}
        onClick={() => pause && goTo(pause)}
      >
        Iterate
      </Button>
      <Plot plot={solved.plot} />
    </div>
  );
}
