// Why a step went as it did: a bundle's two sums against the threshold, or the terms just added.
import type { Step } from "../../engine/questions.ts";
import { Section, Table } from "../../ui/content.tsx";
import { BlockLink } from "../../ui/links.tsx";
import { Term as Defined } from "../../ui/Term.tsx";
import type { Details, Term, Weighing } from "./protocol.ts";
import { BundleLink } from "./selection.tsx";
import { Bar } from "./shapes.tsx";

const AT_THRESHOLD = 25;

export function More({ shown, count = 0 }: { shown: number; count?: number | undefined }) {
  return count > shown ? <p class="muted">and {count - shown} more</p> : null;
}

function Gauge({ weighing: { gauge, lead, threshold } }: { weighing: Weighing }) {
  return (
    <figure class="spill-gauge">
      <div aria-hidden="true">
        <span data-state="stack">stack</span>
        <span data-state="undecided" style={{ flex: `0 0 ${AT_THRESHOLD}%` }}>
          undecided
        </span>
        <span data-state="register">register</span>
        <i style={{ left: `${50 + gauge / 2}%` }} />
      </div>
      <figcaption class="muted">
        The sums differ by <b>{lead}</b>; the <Defined of="threshold" /> is <b>{threshold}</b>.
      </figcaption>
    </figure>
  );
}

export function Sums({ weighing }: { weighing: Weighing }) {
  const { stack, register, links } = weighing;
  const row = (name: "bias" | "neighbours" | "sum") => (
    <tr>
      <td title={name === "sum" ? stack.raw : undefined}>{stack[name]}</td>
      <th scope="row">
        <Defined of={name} />
      </th>
      <td title={name === "sum" ? register.raw : undefined}>{register[name]}</td>
    </tr>
  );
  return (
    <>
      <table class="spill-sums" aria-label={`The pulls on EB#${weighing.bundle}`}>
        <thead>
          <tr>
            <th scope="col" data-state="stack">
              Stack
            </th>
            <th scope="col" class="muted">
              × entry frequency
            </th>
            <th scope="col" data-state="register">
              Register
            </th>
          </tr>
        </thead>
        <tbody>
          {row("bias")}
          {row("neighbours")}
          {row("sum")}
        </tbody>
      </table>
      <svg class="spill-wide-bar" viewBox="-170 -8 340 16" aria-hidden="true">
        <Bar bar={weighing.bar} half={170} thickness={10} />
      </svg>
      <Gauge weighing={weighing} />
      {links.length > 0 && (
        <Section title={<Defined of="link">Links</Defined>}>
          <div class="cluster">
            {links.map(({ bundle, state, weight }, index) => (
              <span key={index} class="spill-neighbour">
                <BundleLink bundle={bundle} state={state} /> {weight}
              </span>
            ))}
          </div>
          <More shown={links.length} count={weighing.link_count} />
        </Section>
      )}
    </>
  );
}

export function Terms({ terms, count }: { terms: Term[]; count: number | undefined }) {
  const border = ({ block, border }: Term) => (
    <span class="spill-nowrap">
      <BlockLink block={block} /> {border}
    </span>
  );
  const isRepeated = (term: Term) => terms[terms.indexOf(term) - 1]?.reason === term.reason;
  const wish = (term: Term) => (
    <>
      <Defined of={term.kind} />
      {!isRepeated(term) && <div class="muted">{term.reason}</div>}
    </>
  );
  const bundles = (term: Term) => (
    <code class="spill-nowrap">
      {[...new Set(term.bundles)].map((each) => `EB#${each}`).join("–")}
    </code>
  );
  return (
    <>
      <Table
        label="Constraints and links"
        rows={terms}
        columns={[
          { title: "Block", cell: border },
          { title: "Adds", cell: wish },
          { title: "To", cell: bundles },
          { title: "Weight", number: true, cell: ({ weight }) => weight },
        ]}
      />
      <More shown={terms.length} count={count} />
    </>
  );
}

export function StepDetails({ step }: { step: Step<Details> }) {
  const { update, terms, term_count, recent_positive: positive } = step.details;
  if (update) return <Sums weighing={update} />;
  if (terms) return <Terms terms={terms} count={term_count} />;
  if (!positive?.length) return null;
  return (
    <Section title="Recent positives">
      <div class="cluster">
        {positive.map((bundle, index) => (
          <BundleLink key={`${index} ${bundle}`} bundle={bundle} state="register" />
        ))}
      </div>
    </Section>
  );
}
