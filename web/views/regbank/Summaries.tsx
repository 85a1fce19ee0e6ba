// What the Why panel says before the first step and after the last.
import { Notice } from "../../ui/content.tsx";
import { Sentence } from "../../ui/links.tsx";
import { Term } from "../../ui/Term.tsx";
import { useMoment, useScene } from "../scene.ts";
import { BankChip, useTarget } from "./banks.tsx";
import { counted, explain, useCrossings, whyLabel } from "./state.ts";

export function Introduction() {
  const { name, banks } = useTarget();
  return (
    <div class="stack">
      <p>
        <Sentence
          terms
          text="RegBankSelect gives each virtual register a bank, one instruction at a time. Where an instruction wants a value that is on another bank, it inserts a repair."
        />
      </p>
      <p class="cluster muted">
        Banks of {name}:
        {banks.map((bank) => (
          <BankChip key={bank.name} bank={bank.name} />
        ))}
      </p>
    </div>
  );
}

export function Outcome() {
  const scene = useScene();
  const { step } = useMoment();
  const answer = useCrossings();
  if (!answer || step?.kind === "fail") return null;
  const { count, avoidable, crossings } = answer;
  const worst = crossings.find((crossing) => crossing.avoidable);
  if (count === 0) return <Notice tone="good">No value crosses between banks.</Notice>;
  return (
    <Notice tone={avoidable ? "warning" : "good"}>
      The function ends with <Term of="crossing">{counted(count, "crossing")}</Term>,{" "}
      {avoidable || "none"} of them <Term of="avoidable" />.{" "}
      {worst && (
        <button type="button" class="link" onClick={() => explain(scene, worst)}>
          {whyLabel(scene.session.options)}
        </button>
      )}
    </Notice>
  );
}
