// Under a step's sentence: the rule, what it looked at, the mappings and their arithmetic.
import type { Step } from "../../engine/questions.ts";
import { Facts, Notice } from "../../ui/content.tsx";
import { Button } from "../../ui/controls.tsx";
import { Sentence } from "../../ui/links.tsx";
import { useScene } from "../scene.ts";
import { Alternatives } from "./Alternatives.tsx";
import type { Assumption, MappingDetails, RegbankStep, SolveDetails } from "./protocol.ts";
import { setSetting, splitSetting } from "./state.ts";

function Assumed({ assumption: { choices } }: { assumption: Assumption }) {
  const scene = useScene();
  const set = (setting: string) => {
    setSetting(scene, "assume", ...splitSetting(setting));
    scene.openPanel("what-if");
  };
  return (
    <Notice tone="warning">
      <div class="stack">
        <p>The input does not say. If you know, set the fact:</p>
        <div class="cluster">
          {choices.map(({ label, setting }) => (
            <Button key={setting} onClick={() => set(setting)}>
              {label}
            </Button>
          ))}
        </div>
      </div>
    </Notice>
  );
}

function Mapping({ step }: { step: Step<MappingDetails> }) {
  const { rule, alternatives, assumption } = step.details;
  const idle = alternatives.every(({ operands }) => operands.length === 0);
  if (idle && !assumption && step.kind === "map") return null;
  const decided = step.kind === "map";
  return (
    <div class="stack">
      {assumption && <Assumed assumption={assumption} />}
      <Alternatives step={step} />
      <p class="muted">
        <b class="bank-rule">{rule.name}.</b> <Sentence text={rule.statement} />
        {decided && !step.sentence.includes(rule.because) && (
          <Sentence text={` Here, ${rule.because}.`} />
        )}
      </p>
    </div>
  );
}

function Solution({ details }: { details: SolveDetails }) {
  const facts = [
    ["Instructions with a choice", details.choices],
    ["Moved off their default", details.changed],
    ["Cost a call, in Fast mode", details.fast_cost],
    ["Cost a call, here", <b key="cost">{details.cost}</b>],
    ["Proven optimal", details.proven ? "yes, by minimum cut" : "no: it is the best found"],
  ] as const;
  return <Facts facts={facts} />;
}

export function Details(props: { step: Step }) {
  const step = props.step as RegbankStep;
  if (step.kind === "solve") return <Solution details={step.details} />;
  return <Mapping step={step} />;
}
