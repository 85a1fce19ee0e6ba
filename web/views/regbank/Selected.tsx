// In the selection's card: a register's bank with its pin, and the crossings of what is selected.
import { useAnswer } from "../../engine/use-answer.ts";
import type { Selection } from "../../model/address.ts";
import { Segmented } from "../../ui/controls.tsx";
import { Term } from "../../ui/Term.tsx";
import { useAnswerNow, useScene } from "../scene.ts";
import { BankChip, lookOf, MovementChips, useTarget } from "./banks.tsx";
import type { Crossing } from "./protocol.ts";
import { explain, keyOf, setSetting, settingsOf, useCrossings, whyLabel } from "./state.ts";

export function Pin({ register }: { register: string }) {
  const scene = useScene();
  const target = useTarget();
  const decided = useAnswer({ ask: "regbank_decided", register });
  if (!decided) return null;
  if (decided.pins.length === 0)
    return <p class="muted">Its bank is given, and cannot be pinned.</p>;
  const banks = decided.pins.map((value) => ({ value, label: lookOf(target, value).text }));
  return (
    <div class="cluster">
      <Term of="pin">Pin</Term>
      <Segmented<string | undefined>
        label={`Pin ${register}`}
        value={settingsOf(scene.options, "pin").get(register)}
        choices={[{ value: undefined, label: "Free" }, ...banks]}
        onChange={(bank) => setSetting(scene, "pin", register, bank)}
      />
    </div>
  );
}

function Register({ register }: { register: string }) {
  const known = useAnswerNow({ ask: "register", register });
  const { bank_of } = useTarget();
  return (
    <div class="cluster bank-spread">
      <BankChip bank={bank_of[known?.class ?? register] ?? null} />
      {register.startsWith("%") && <Pin register={register} />}
    </div>
  );
}

function concerns(selection: Selection, { register, instruction, site }: Crossing): boolean {
  if (selection.kind === "register") return selection.register === register;
  if (selection.kind === "instruction") return selection.instruction === instruction;
  if (selection.kind !== "edge" || !("from" in site)) return false;
  return selection.from === site.from && selection.to === site.to;
}

export function Selected({ selection }: { selection: Selection }) {
  const scene = useScene();
  const crossings = useCrossings()?.crossings.filter((crossing) => concerns(selection, crossing));
  return (
    <>
      {selection.kind === "register" && <Register register={selection.register} />}
      {crossings?.slice(0, 3).map((crossing) => (
        <p key={keyOf(crossing)} class="cluster">
          <MovementChips {...crossing} /> ×{crossing.frequency} in bb.{crossing.block}
          <button type="button" class="link" onClick={() => explain(scene, crossing)}>
            {whyLabel(scene.session.options)}
          </button>
        </p>
      ))}
    </>
  );
}
