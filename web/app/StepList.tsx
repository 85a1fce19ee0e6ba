// The list of decisions: notable ones in view, routine runs folded, all of them searchable.
import { useEffect, useMemo, useState } from "preact/hooks";
import type { StepSummary } from "../engine/questions.ts";
import type { Session } from "../engine/session.ts";
import { useAnswer, useSession } from "../engine/use-answer.ts";
import { FoldedSteps, type ListRow, mentions, range } from "../model/steps.ts";
import { Icon } from "../ui/Icon.tsx";
import { VirtualList } from "../ui/VirtualList.tsx";
import { useStore } from "./state.ts";
import { goTo } from "./stepping.ts";

const ROW_PIXELS = 46;
const SEARCH_BATCH = 1000;

/** The steps whose sentences match, growing as the search goes on; null without a query. */
function useMatches(session: Session, query: string) {
  const [found, setFound] = useState<{ steps: number[]; done: boolean } | null>(null);
  useEffect(() => {
    if (!query) return setFound(null);
    let wanted = true;
    const search = async () => {
      const steps: number[] = [];
      const end = session.summary.steps + 1;
      for (let first = 1; wanted && first < end; first += SEARCH_BATCH) {
        const numbers = range(first, Math.min(first + SEARCH_BATCH, end));
        for (const step of (await session.ask({ ask: "steps", numbers })).steps)
          if (mentions(`${step.sentence} ${step.kind}`, query)) steps.push(step.step);
        if (wanted) setFound({ steps, done: first + SEARCH_BATCH >= end });
      }
    };
    search().catch(() => {}); // the run was replaced
    return () => {
      wanted = false;
    };
  }, [session, query]);
  return found;
}

function Decision(props: { number: number; step: StepSummary | undefined; current: boolean }) {
  const { number, step, current } = props;
  return (
    <button
      type="button"
      title={step?.sentence}
      aria-current={current ? "step" : undefined}
      data-notable={step?.notable || undefined}
      onClick={() => goTo(number)}
    >
      <span class="number">
        {number}
        {step?.notable && <i title="Notable">◆</i>}
        {step?.assumed && (
          <i title="Assumed" data-tone="warning">
            ?
          </i>
        )}
      </span>
      <span class="words">{step?.sentence}</span>
    </button>
  );
}

function Rows({
  rows,
  position,
  toggle,
}: {
  rows: ListRow[];
  position: number;
  toggle(first: number): void;
}) {
  const numbers = rows.flatMap((row) => ("step" in row ? row.step : []));
  const steps = useAnswer({ ask: "steps", numbers })?.steps;
  return rows.map((row) =>
    "step" in row ? (
      <li key={row.step}>
        <Decision
          number={row.step}
          step={steps?.find(({ step }) => step === row.step)}
          current={row.step === position}
        />
      </li>
    ) : (
      <li key={-row.first}>
        <button
          type="button"
          class="routine"
          aria-expanded={row.open}
          aria-current={
            !row.open && row.first <= position && position <= row.last ? "step" : undefined
          }
          onClick={() => toggle(row.first)}
        >
          <Icon name={row.open ? "down" : "forward"} />
          {(row.last - row.first + 1).toLocaleString("en")} routine steps
          <small>
            {row.first}–{row.last}
          </small>
        </button>
      </li>
    ),
  );
}

export function StepList() {
  const session = useSession();
  const { position } = useStore("position");
  const [query, setQuery] = useState("");
  const [opened, setOpened] = useState<ReadonlySet<number>>(new Set());
  const found = useMatches(session, query.trim());
  const folded = useMemo(() => {
    const kept = [...new Set([...session.notable, ...session.assumed])].sort((a, b) => a - b);
    return new FoldedSteps(session.summary.steps, kept, opened);
  }, [session, opened]);
  const toggle = (first: number) => {
    const next = new Set(opened);
    if (!next.delete(first)) next.add(first);
    setOpened(next);
  };
  const rowAt = (index: number) => (found ? { step: found.steps[index] ?? 0 } : folded.row(index));
  return (
    <div class="step-list">
      <input
        class="input"
        type="search"
        aria-label="Search the decisions"
        placeholder="Search the decisions"
        value={query}
        onInput={(event) => setQuery(event.currentTarget.value)}
      />
      {found && (
        <p class="muted" role="status">
          {found.steps.length.toLocaleString("en")} found{!found.done && " so far"}
        </p>
      )}
      <VirtualList
        label="Decisions"
        count={found?.steps.length ?? folded.count}
        rowHeight={ROW_PIXELS}
        follow={found ? found.steps.indexOf(position) : folded.indexOf(position)}
      >
        {(first, end) => (
          <Rows rows={range(first, end).map(rowAt)} position={position} toggle={toggle} />
        )}
      </VirtualList>
    </div>
  );
}
