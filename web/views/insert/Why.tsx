// What the Why panel shows: a step's arithmetic, the run's outcome, and "why not?".

import type { Step } from "../../engine/questions.ts";
import { useAnswer } from "../../engine/use-answer.ts";
import type { Selection } from "../../model/address.ts";
import { Facts, Notice, Section, Table } from "../../ui/content.tsx";
import { Button } from "../../ui/controls.tsx";
import { RegisterLink, Sentence, StepLink } from "../../ui/links.tsx";
import { useScene } from "../scene.ts";
import { RemovableSet } from "./Candidates.tsx";
import { Change } from "./Diff.tsx";
import { Fact } from "./Fact.tsx";
import type { Candidate, Details } from "./protocol.ts";
import { counted, selectionOf, subjectOf } from "./subject.ts";

function Parts({ candidate }: { candidate: Candidate }) {
  const { source, field, width, offset, removable } = candidate;
  const facts = [
    ["Source", <RegisterLink key="source" register={source} />],
    [
      "Field",
      <Sentence key="field" text={`${counted(width, "bit")} of ${field}, put at bit ${offset}`} />,
    ],
    ["Could free", <RemovableSet key="set" candidate={candidate} />],
  ] as const;
  return <Facts facts={removable ? facts : facts.slice(0, -1)} />;
}

function Rivals({ pruned, winner }: { pruned: Candidate; winner: Candidate }) {
  const { select } = useScene();
  const form = (each: Candidate) => (
    <button type="button" class="mono" onClick={() => select(selectionOf(each))}>
      {each === pruned ? <s>{each.form}</s> : each.form}
    </button>
  );
  return (
    <Table
      label="The candidate and the one that beat it"
      rows={[pruned, winner]}
      tone={(each) => (each === winner ? "good" : undefined)}
      columns={[
        { title: "For", cell: ({ register }) => <RegisterLink register={register} /> },
        { title: "Candidate", cell: form },
        { title: "Could free", cell: (each) => <RemovableSet candidate={each} /> },
      ]}
    />
  );
}

function Scores({ scores }: { scores: NonNullable<Details["scores"]> }) {
  return (
    <Table
      label="Ranking"
      rows={scores}
      tone={(_, index) => (index ? "good" : undefined)}
      columns={[
        {
          title: "Candidate",
          cell: ({ form }, index) => <code>{index ? form : <s>{form}</s>}</code>,
        },
        { title: "Left unused", number: true, cell: ({ unused }) => unused },
        { title: "Uses each", number: true, cell: ({ uses, size }) => `${uses}/${size}` },
      ]}
    />
  );
}

function Distances({
  candidate,
  distances,
}: {
  candidate: Candidate;
  distances: NonNullable<Details["distances"]>;
}) {
  const isFar = (part: "source" | "field") => distances[part] >= distances.cutoff;
  return (
    <Table
      label="Distances"
      rows={["source", "field"] as const}
      tone={(part) => (isFar(part) ? "bad" : undefined)}
      columns={[
        { title: "Operand", cell: (part) => <Sentence text={`${part} ${candidate[part]}`} /> },
        { title: "Distance", number: true, cell: (part) => distances[part] },
        { title: "Cutoff", cell: (part) => `${isFar(part) ? "≥" : "<"} ${distances.cutoff}` },
        { title: "Verdict", cell: (part) => (isFar(part) ? "too far" : "near enough") },
      ]}
    />
  );
}

function Reads({ reads }: { reads: NonNullable<Details["reads"]> }) {
  return (
    <Table
      label="What the definition reads"
      rows={reads}
      tone={({ left }) => (left ? "bad" : undefined)}
      columns={[
        { title: "It reads", cell: ({ register }) => <RegisterLink register={register} /> },
        {
          title: "Uses",
          number: true,
          cell: ({ uses, freeing }) => (freeing ? uses : "not counted"),
        },
        {
          title: "Inserts free",
          number: true,
          cell: ({ freeing }) => (freeing ? `−${freeing}` : ""),
        },
        { title: "Left", number: true, cell: ({ left }) => <b>{left}</b> },
      ]}
    />
  );
}

export function StepDetails({ step: { details } }: { step: Step<Details> }) {
  const { candidate, rival, scores, distances, reads, before, after, order, missing } = details;
  return (
    <>
      {missing && <Fact missing={missing} />}
      {scores ? (
        <Scores scores={scores} />
      ) : (
        candidate && rival && <Rivals pruned={candidate} winner={rival} />
      )}
      {candidate && !(rival || distances || reads || before) && <Parts candidate={candidate} />}
      {candidate && distances && <Distances candidate={candidate} distances={distances} />}
      {reads && reads.length > 0 && <Reads reads={reads} />}
      {before && (
        <div class="diff">
          <Change sign="-" text={before} />
          {after && <Change sign="+" text={after} />}
        </div>
      )}
      {order && (
        <Section title="First in the order">
          <p>
            <Sentence text={order.join(" < ")} />
          </p>
        </Section>
      )}
    </>
  );
}

export function Introduction() {
  return (
    <p>
      <Sentence
        terms
        text="The pass works out a cell for each register, finds each candidate for an insert instruction, and prunes them until the useful ones are left."
      />
    </p>
  );
}

export function Outcome() {
  const { openPanel, session } = useScene();
  const funnel = useAnswer({ ask: "insert_funnel", at: session.summary.steps });
  if (!funnel) return null;
  const { stages, removed, faults, full_at, first_drop_at } = funnel;
  const [found = 0, inserts = 0] = [stages[0]?.survivors, stages.at(-1)?.survivors];
  const notices = [
    [faults[0], "bad", `LLVM changes the result of ${counted(faults.length, "definition")}.`],
    [full_at, "warning", "Collection stopped at its cap."],
    [first_drop_at, "warning", "The list of available registers reached its cap."],
  ] as const;
  return (
    <Section title="Result">
      <div class="cluster">
        <span>
          {counted(inserts, "insert")} from {counted(found, "candidate")}
          {removed > 0 && `, and ${counted(removed, "dead instruction")} removed`}.
        </span>
        {inserts + removed > 0 && <Button onClick={() => openPanel("diff")}>Show the diff</Button>}
      </div>
      {notices.map(([step, tone, text]) =>
        step ? (
          <Notice key={text} tone={tone}>
            {text} <StepLink step={step} />
          </Notice>
        ) : null,
      )}
    </Section>
  );
}

export function WhyNot({ selection }: { selection: Selection }) {
  const subject = subjectOf(selection);
  const answer = useAnswer(subject && { ask: "insert_why_not", register: subject.register });
  if (!answer) return null;
  return (
    <Section title={answer.inserted ? "Outcome" : "Why not?"}>
      <p>
        <Sentence terms text={answer.sentence} />
      </p>
    </Section>
  );
}
