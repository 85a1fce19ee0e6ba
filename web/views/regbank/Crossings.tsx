// Every value that changes banks, hottest first. Each opens on the decisions that led to it.
import { useLayoutEffect, useRef } from "preact/hooks";
import { Badge, Notice } from "../../ui/content.tsx";
import { Sentence } from "../../ui/links.tsx";
import { usePaging } from "../../ui/paging.tsx";
import { useMoment, useScene } from "../scene.ts";
import { MovementChips } from "./banks.tsx";
import type { RankedCrossing } from "./protocol.ts";
import { counted, keyOf, modeOf, setMode, useChain, useCrossings, whyLabel } from "./state.ts";

const PAGE = 12;

function placeOf({ kind, repair, site, block }: RankedCrossing): string {
  if ("from" in site) return `phi input, bb.${site.from} → bb.${site.to}`;
  return `${repair && kind === "copy" ? "repair" : kind} in bb.${block}`;
}

function Chain({ crossing }: { crossing: RankedCrossing }) {
  const scene = useScene();
  const { position } = useMoment();
  const links = useChain();
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    box.current?.parentElement?.scrollIntoView({ block: "nearest" });
  }, [links.length]);
  return (
    <div ref={box} class="stack bank-explanation">
      <ol class="bank-chain" aria-label="Decisions behind this crossing">
        {links.map(({ step, sentence }, index) => (
          <li key={index} aria-current={step === position ? "step" : undefined}>
            <Sentence text={sentence} />{" "}
            {step > 0 && (
              <button type="button" class="link" onClick={() => scene.goTo(step)}>
                step {step}
              </button>
            )}
          </li>
        ))}
      </ol>
      <Notice tone={crossing.avoidable ? "good" : "muted"}>
        <Sentence text={crossing.verdict} />{" "}
        {crossing.avoidable && modeOf(scene.options) !== "optimal" && (
          <button type="button" class="link" onClick={() => setMode(scene, "optimal", "end")}>
            Show it
          </button>
        )}
      </Notice>
    </div>
  );
}

function Entry({ crossing }: { crossing: RankedCrossing }) {
  const scene = useScene();
  const open = scene.notes.crossing === keyOf(crossing);
  const toggle = () => {
    scene.setNotes({ crossing: open ? undefined : keyOf(crossing) });
    if (!open && (scene.session.position ?? 0) < crossing.step) scene.goTo(crossing.step);
  };
  return (
    <li>
      <button type="button" class="bank-crossing" aria-expanded={open} onClick={toggle}>
        <b title="How often it runs, for each call">×{crossing.frequency}</b>
        <span>
          <code>{crossing.register}</code> <MovementChips {...crossing} />
        </span>
        <Badge tone={crossing.avoidable ? "warning" : "muted"}>
          {crossing.avoidable ? "avoidable" : "needed"}
        </Badge>
        <span class="muted">{placeOf(crossing)}</span>
        <span class="link">{open ? "Hide" : whyLabel(scene.session.options)}</span>
      </button>
      {open && <Chain crossing={crossing} />}
    </li>
  );
}

export function Crossings() {
  const { notes } = useScene();
  const answer = useCrossings();
  const isOpen = (crossing: RankedCrossing) => keyOf(crossing) === notes.crossing;
  const { listed, showMore } = usePaging(answer?.crossings ?? [], PAGE, isOpen);
  if (!answer) return null;
  const { count, proven } = answer;
  if (count === 0) return <p class="muted">No value crosses between banks in this function.</p>;
  return (
    <div class="stack">
      <ol class="bank-crossings" aria-label="Crossings, hottest first">
        {listed.map((crossing) => (
          <Entry key={keyOf(crossing)} crossing={crossing} />
        ))}
      </ol>
      {listed.length < count && (
        <p class="cluster muted">
          The hottest {listed.length} of {counted(count, "crossing")}.{showMore}
        </p>
      )}
      {!proven && (
        <p class="muted">Judged by the best assignment found, which is not proven optimal.</p>
      )}
    </div>
  );
}
