// The list of decisions: notable ones in view, routine runs folded, all of them searchable.
import { useEffect, useMemo, useState } from "preact/hooks";
import type { StepSummary } from "../engine/questions.ts";
import type { Session } from "../engine/session.ts";
import { useAnswer, usePreparation, useSession } from "../engine/use-answer.ts";
import { plainText } from "../model/sentence.ts";
import { FoldedSteps, type ListRow, mentions, range } from "../model/steps.ts";
import { Icon } from "../ui/Icon.tsx";
import { Memo } from "../ui/Memo.tsx";
import { STRIDE, VirtualList } from "../ui/VirtualList.tsx";
import { useMoment } from "../views/scene.ts";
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
  const words = step && plainText(step.sentence);
  return (
    <button
      type="button"
      title={words}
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
      <span class="words">{words}</span>
    </button>
  );
}

const sentencesOf = (rows: ListRow[]) =>
  ({ ask: "steps", numbers: rows.flatMap((row) => ("step" in row ? row.step : [])) }) as const;

/** The numbers of the groups of STRIDE rows that hold those from `first` up to `end`. */
const groupsOf = (first: number, end: number) =>
  range(Math.floor(first / STRIDE), Math.ceil(end / STRIDE));

function Group(props: { rows: ListRow[]; current: number; toggle(first: number): void }) {
  const { rows, current, toggle } = props;
  const steps = useAnswer(sentencesOf(rows))?.steps;
  return rows.map((row, index) =>
    "step" in row ? (
      <li key={row.step}>
        <Decision
          number={row.step}
          step={steps?.find(({ step }) => step === row.step)}
          current={index === current}
        />
      </li>
    ) : (
      <li key={-row.first}>
        <button
          type="button"
          class="routine"
          aria-expanded={row.open}
          aria-current={index === current ? "step" : undefined}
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
  const { position } = useMoment();
  const [query, setQuery] = useState("");
  const [opened, setOpened] = useState<ReadonlySet<number>>(new Set());
  const found = useMatches(session, query.trim());
  const folded = useMemo(() => {
    const kept = [...new Set([...session.notable, ...session.assumed])].sort((a, b) => a - b);
    return new FoldedSteps(session.summary.steps, kept, opened);
  }, [session, opened]);
  const toggle = (first: number) =>
    setOpened((before) => {
      const next = new Set(before);
      if (!next.delete(first)) next.add(first);
      return next;
    });
  const count = found?.steps.length ?? folded.count;
  const rowAt = (index: number) => (found ? { step: found.steps[index] ?? 0 } : folded.row(index));
  const rowsOf = (group: number) =>
    range(group * STRIDE, Math.min(count, (group + 1) * STRIDE)).map(rowAt);
  const indexOf = (step: number) => (found ? found.steps.indexOf(step) : folded.indexOf(step));
  usePreparation(session, (step) => {
    const [index, reach] = [indexOf(step?.step ?? 0), innerHeight / ROW_PIXELS];
    const near = groupsOf(Math.max(0, index - reach), Math.min(count, index + reach));
    return near.map((group) => session.learn(sentencesOf(rowsOf(group))));
  });
  const followed = indexOf(position);
  const drawGroup = (group: number) => {
    const rows = rowsOf(group);
    const current = Math.floor(followed / STRIDE) === group ? followed % STRIDE : -1;
    const draw = () => <Group rows={rows} current={current} toggle={toggle} />;
    return <Memo key={group} inputs={[rows, current]} draw={draw} />;
  };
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
        count={count}
        rowHeight={ROW_PIXELS}
        follow={followed}
        followOn={[session, position, found]}
      >
        {(first, end) => groupsOf(first, end).map(drawGroup)}
      </VirtualList>
    </div>
  );
}
