// Why this step went as it did, then what is selected, then the view's own panels.
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Step } from "../engine/questions.ts";
import { Boundary, lazy } from "../ui/Boundary.tsx";
import { Badge, Notice } from "../ui/content.tsx";
import { Button, Tabs } from "../ui/controls.tsx";
import { Sentence } from "../ui/links.tsx";
import { Term } from "../ui/Term.tsx";
import { factsOf } from "../views/passes.ts";
import { useMoment, useScene } from "../views/scene.ts";
import type { View } from "../views/view.ts";
import { setNotes, showInText } from "./actions.ts";
import { openDialog, toggleWhy } from "./commands.ts";
import { SelectionCard } from "./SelectionCard.tsx";
import { Splitter } from "./Splitter.tsx";
import { type Shown, useStore } from "./state.ts";

const MOST_WARNINGS = 5;
const ORIGINS = {
  llvm: ["LLVM 22", "These are the decisions that llc 22 makes on this input."],
  passlens: ["Passlens's own", "These decisions are not LLVM's: they are an optimum or a what-if."],
} as const;

const Quiz = lazy(async () => (await import("./Quiz.tsx")).Quiz);

function Heading({ step }: { step: Step | null }) {
  const { session } = useScene();
  const { origin } = session.summary;
  const [name, definition] = ORIGINS[origin];
  return (
    <div class="heading">
      <h2 class="eyebrow">{step ? `Why · step ${step.step}` : "The start"}</h2>
      {step?.assumed && (
        <Badge tone="warning">
          <Term of="assumed">Assumed</Term>
        </Badge>
      )}
      <Badge tone={origin === "llvm" ? "muted" : "accent"}>
        <Term of={name} definition={definition} />
      </Badge>
    </div>
  );
}

function Warnings({ shown: { session, description } }: { shown: Shown }) {
  // A target of the user's own may use any names, so the guess at the input says nothing then.
  const refusal = session.options.target ? null : description.refusal;
  const all = [...(refusal ? [refusal] : []), ...session.summary.warnings];
  return (
    <>
      {all.slice(0, MOST_WARNINGS).map((warning, index) => (
        <Notice key={index} tone="warning">
          <b>Warning:</b> <Sentence text={warning.message} />{" "}
          {warning.line > 0 && (
            <button type="button" class="link" onClick={() => showInText(warning)}>
              Line {warning.line}
            </button>
          )}
        </Notice>
      ))}
      {all.length > MOST_WARNINGS && (
        <p class="muted">{all.length - MOST_WARNINGS} more warnings.</p>
      )}
    </>
  );
}

function Provenance({ shown: { session, description, example } }: { shown: Shown }) {
  const { step } = useMoment();
  const compares = !example && factsOf(session.summary.pass)?.resultCommand;
  return (
    <p class="provenance">
      {step?.llvm_function && (
        <code title="The function of LLVM that makes this decision">{step.llvm_function}</code>
      )}
      {compares && (
        <button type="button" class="link" onClick={openDialog("compare")}>
          {description.has_result ? "Compare with the log's result" : "Compare with your llc"}
        </button>
      )}
    </p>
  );
}

function Why({ shown }: { shown: Shown }) {
  const { step, predicted } = useMoment();
  const { presenting } = useStore("presenting");
  const { Details, Introduction, Outcome } = shown.view;
  const { steps, pass } = shown.session.summary;
  const { selection } = useScene();
  const sentence = useRef<HTMLParagraphElement>(null);
  // A tall card for the selection must not hide the sentence of a step that was just taken.
  useLayoutEffect(() => {
    if (selection) sentence.current?.scrollIntoView({ block: "nearest" });
  }, [step]);
  return (
    <section class="why" aria-label="Why" data-step={step?.step ?? 0}>
      <Heading step={predicted ?? step} />
      {presenting && <Quiz />}
      {!predicted && (
        <>
          <p class="sentence" ref={sentence}>
            <Sentence text={step?.sentence ?? factsOf(pass)?.question ?? ""} terms />
          </p>
          <Warnings shown={shown} />
          <Boundary retryOn={step}>
            {step ? <Details step={step} /> : Introduction && <Introduction />}
            {(step?.step ?? 0) === steps && Outcome && <Outcome />}
          </Boundary>
          <Provenance shown={shown} />
        </>
      )}
    </section>
  );
}

function Panels({ view: { panels } }: { view: View }) {
  const { notes, session } = useScene();
  const panel = panels.find(({ id }) => id === notes.panel) ?? panels[0];
  if (!panel) return null;
  const choices = panels.map(({ id, title }) => ({ value: id, label: title }));
  return (
    <div class="panels">
      <Tabs
        label="Panels"
        value={panel.id}
        choices={choices}
        onChange={(id) => setNotes({ panel: id })}
      />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div key={panel.id} class="panel" role="tabpanel" aria-label={panel.title} tabIndex={0}>
        <Boundary retryOn={session}>
          <panel.Content />
        </Boundary>
      </div>
    </div>
  );
}

export function WhyPane() {
  const state = useStore("shown", "compact", "whyOpen", "presenting", "quiz");
  const { shown, compact, whyOpen, presenting, quiz } = state;
  const { selection, notes } = useScene();
  const reasons = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => reasons.current?.scrollTo(0, 0), [selection, whyOpen]);
  if (!shown) return null;
  // In a presentation the panels would give the answers away, so they wait to be asked for.
  const panels = whyOpen && (!presenting || (notes.panel !== undefined && !quiz));
  return (
    <div class="why-pane">
      {compact && (
        <Button
          look="quiet"
          class="sheet-handle"
          icon={whyOpen ? "down" : "up"}
          label="Details"
          aria-expanded={whyOpen}
          onClick={toggleWhy}
        />
      )}
      <div class="reasons" ref={reasons}>
        {selection && <SelectionCard view={shown.view} selection={selection} />}
        <Why shown={shown} />
      </div>
      {panels && !compact && <Splitter of="panels" />}
      {panels && <Panels view={shown.view} />}
    </div>
  );
}
