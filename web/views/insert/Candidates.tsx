// Lists of candidates, with the pruned ones struck through beside their reasons.
import { useState } from "preact/hooks";
import { useAnswer } from "../../engine/use-answer.ts";
import { Badge } from "../../ui/content.tsx";
import { Button } from "../../ui/controls.tsx";
import { Sentence, StepLink } from "../../ui/links.tsx";
import { useMoment, useScene } from "../scene.ts";
import { PHASE_TITLES } from "./phases.ts";
import type { Candidate, Details, Phase, SettledCandidate } from "./protocol.ts";
import { selectionOf, subjectOf, useFreshSubject } from "./subject.ts";

export function RemovableSet({ candidate }: { candidate: Candidate }) {
  const { removable = [], removable_count: count = 0 } = candidate;
  const named = removable.slice(0, 8);
  const more = count > named.length ? ` and ${count - named.length} more` : "";
  return <Sentence text={count ? named.join(", ") + more : "nothing"} />;
}

function Item({
  candidate,
  settled,
  marked,
}: {
  candidate: SettledCandidate;
  settled: boolean;
  marked: boolean;
}) {
  const { select } = useScene();
  const { register, form, cause, fate } = candidate;
  const text = `${register} = ${form}`;
  return (
    <li data-marked={marked || undefined}>
      <div class="cluster">
        <button type="button" class="mono" onClick={() => select(selectionOf(candidate))}>
          {settled && cause ? <s>{text}</s> : text}
        </button>
        {settled && <Badge tone={cause ? "bad" : "good"}>{PHASE_TITLES[fate]}</Badge>}
      </div>
      <p class="muted">
        {settled && cause ? (
          <Sentence text={`Pruned: ${cause}.`} />
        ) : (
          <>
            Could free <RemovableSet candidate={candidate} />.
          </>
        )}{" "}
        <StepLink step={candidate.settled_at}>{settled ? undefined : "See its fate"}</StepLink>
      </p>
    </li>
  );
}

interface ListProps {
  of: { register: string } | { phase: Phase };
  /** The candidate whose page to open at. */
  around?: number | undefined;
  /** Shows each fate, whether or not its step has come. */
  final?: boolean;
  empty: string;
}

export function CandidateList({ of, around = 0, final = false, empty }: ListProps) {
  const { selection } = useScene();
  const { position, step } = useMoment<Details>();
  const place = JSON.stringify([of, around]);
  const [turned, turn] = useState({ place, first: around });
  const page = useAnswer({
    ask: "insert_candidates",
    ...of,
    first: turned.place === place ? turned.first : around,
  });
  if (!page) return null;
  const { first, count, page_size: size } = page;
  const shown = page.candidates.filter((each) => final || each.found_at <= position);
  const current = step?.details.candidate;
  const subjects = [
    subjectOf(selection),
    { register: current?.register, candidate: current?.index },
  ];
  const isMarked = ({ register, index }: Candidate) =>
    subjects.some((subject) => subject?.register === register && subject.candidate === index);
  if (shown.length === 0 && first === 0)
    return <p class="muted">{count ? "None has been found yet." : empty}</p>;
  return (
    <>
      <ul class="candidates" aria-label="Candidates">
        {shown.map((each) => (
          <Item
            key={each.found_at}
            candidate={each}
            settled={final || each.settled_at <= position}
            marked={isMarked(each)}
          />
        ))}
      </ul>
      {count > size && (
        <div class="cluster">
          <Button disabled={first === 0} onClick={() => turn({ place, first: first - size })}>
            Earlier
          </Button>
          <Button
            disabled={first + size >= count}
            onClick={() => turn({ place, first: first + size })}
          >
            Later
          </Button>
          <span class="muted">
            {first + 1}–{Math.min(first + size, count)} of {count.toLocaleString("en")}
          </span>
        </div>
      )}
    </>
  );
}

export function CandidatesPanel() {
  const { step } = useMoment<Details>();
  const subject = useFreshSubject() ?? {
    register: step?.register,
    candidate: step?.details.candidate?.index,
  };
  const { register, candidate } = subject;
  if (!register)
    return <p class="muted">Select a register, or step to one, to see its candidates.</p>;
  return (
    <div class="stack">
      <CandidateList
        of={{ register }}
        around={candidate}
        empty={`${register} has no candidates.`}
      />
    </div>
  );
}
