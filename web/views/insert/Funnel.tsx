// The funnel: how many candidates survive each phase. A bar leads to its phase and its casualties.
import { Section } from "../../ui/content.tsx";
import { StepLink } from "../../ui/links.tsx";
import { useAnswerNow, useMoment, useScene } from "../scene.ts";
import { CandidateList } from "./Candidates.tsx";
import { PHASE_TITLES } from "./phases.ts";
import type { Phase, Stage } from "./protocol.ts";

const WITHOUT_BAR: readonly Phase[] = ["dead_code", "tracking", "ordering", "removable", "check"];
/** Above this many candidates, the few that survive would vanish on a linear scale. */
const MOST_LINEAR = 200;

/** A phase under way counts as far as it has come; any other shows its result. */
function countsOf({ phase, survivors, killed, done }: Stage, current: boolean) {
  if (!current) return { living: survivors, dead: killed };
  return killed
    ? { living: survivors + killed - done, dead: done }
    : { living: phase === "benefit" ? survivors : done, dead: 0 };
}

function Bar({ stage, found }: { stage: Stage; found: number }) {
  const { session, notes, setNotes, goTo } = useScene();
  const { position } = useMoment();
  const { phase, first_step: first, steps } = stage;
  const current = position >= first && position < first + steps;
  const { living, dead } = countsOf(stage, current);
  const scale = found > MOST_LINEAR ? Math.log1p : (count: number) => count;
  const share = (count: number) => `${(100 * scale(count)) / scale(found || 1)}%`;
  const isOpen = notes.phase === phase;
  const open = () => {
    setNotes({ phase: isOpen ? undefined : phase });
    if (steps && !isOpen) goTo(first);
  };
  return (
    <li>
      <button
        type="button"
        class="funnel-stage"
        data-phase={phase}
        data-ahead={position < Math.min(first, session.summary.steps) || undefined}
        aria-current={current ? "step" : undefined}
        aria-expanded={isOpen}
        onClick={open}
      >
        <span>{PHASE_TITLES[phase]}</span>
        <span class="funnel-bar">
          {dead > 0 && <span class="funnel-dead" style={{ width: share(living + dead) }} />}
          {living > 0 && <span class="funnel-living" style={{ width: share(living) }} />}
        </span>
        <span class="funnel-loss">{dead > 0 && `−${dead.toLocaleString("en")}`}</span>
        <span class="funnel-count">{living.toLocaleString("en")}</span>
      </button>
      {isOpen && (
        <div class="stack funnel-list">
          <CandidateList of={{ phase }} final empty="No candidate." />
        </div>
      )}
    </li>
  );
}

export function FunnelPanel() {
  const stages = useAnswerNow({ ask: "insert_funnel" })?.stages;
  if (!stages) return null;
  const found = stages[0]?.survivors ?? 0;
  const bars = stages.filter(
    ({ phase, killed }) => !WITHOUT_BAR.includes(phase) && (phase !== "cutoff" || killed),
  );
  const others = stages.filter(({ phase, steps }) => WITHOUT_BAR.includes(phase) && steps);
  return (
    <div class="stack">
      <ol class="funnel" aria-label="Survivors of each phase">
        {bars.map((stage) => (
          <Bar key={stage.phase} stage={stage} found={found} />
        ))}
      </ol>
      {found > MOST_LINEAR && <small class="muted">The bars are on a logarithmic scale.</small>}
      <Section title="Other phases">
        <div class="cluster">
          {others.map(({ phase, first_step }) => (
            <StepLink key={phase} step={first_step}>
              {PHASE_TITLES[phase]}
            </StepLink>
          ))}
        </div>
      </Section>
    </div>
  );
}
