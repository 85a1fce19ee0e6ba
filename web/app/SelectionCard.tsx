// What is selected, and the way to the step that decided it.
import { useEffect, useState } from "preact/hooks";
import type { Selection } from "../model/address.ts";
import { Boundary } from "../ui/Boundary.tsx";
import { Button } from "../ui/controls.tsx";
import { useAnswerNow, useMoment, useScene } from "../views/scene.ts";
import type { View } from "../views/view.ts";

function nameOf(selection: Selection): string {
  switch (selection.kind) {
    case "register":
      return selection.register;
    case "instruction":
      return selection.block === undefined ? "Instruction" : `Instruction in bb.${selection.block}`;
    case "block":
      return `bb.${selection.block}`;
    case "border":
      return `bb.${selection.block}, ${selection.side}`;
    case "edge":
      return `bb.${selection.from} → bb.${selection.to}`;
    case "item":
      return selection.item;
  }
}

function Places({ register }: { register: string }) {
  const { reveal } = useScene();
  const answer = useAnswerNow({ ask: "register", register });
  const [turn, setTurn] = useState(0);
  if (!answer) return null;
  const { definitions, uses } = answer;
  const [definition] = definitions;
  const nextUse = () => {
    reveal(uses[turn % uses.length] ?? {});
    setTurn(turn + 1);
  };
  return (
    <>
      {definition && (
        <button type="button" class="link" onClick={() => reveal(definition)}>
          defined in bb.{definition.block}
        </button>
      )}
      {uses.length > 0 && (
        <button type="button" class="link" title="Show the next use" onClick={nextUse}>
          {uses.length === 1 ? "1 use" : `${uses.length} uses`}
        </button>
      )}
    </>
  );
}

export function SelectionCard({ view, selection }: { view: View; selection: Selection }) {
  const { session, goTo, select } = useScene();
  const { position } = useMoment();
  const [deciding, setDeciding] = useState<number | null | undefined>();
  useEffect(() => {
    let wanted = true;
    const settle = (step?: number | null) => wanted && setDeciding(step);
    view.decidingStep?.(session, selection).then(settle, () => settle());
    return () => {
      wanted = false;
      setDeciding(null);
    };
  }, [session, selection]);
  return (
    <section class="selection stack" aria-label="Selection">
      <div class="heading">
        <h2 class="mono">{nameOf(selection)}</h2>
        {selection.kind === "register" && <Places register={selection.register} />}
        <span class="spacer" />
        <Button
          look="quiet"
          icon="close"
          label="Clear the selection"
          onClick={() => select(null)}
        />
      </div>
      {!!deciding && (
        <Button
          class="deciding"
          aria-disabled={deciding === position}
          onClick={() => goTo(deciding)}
        >
          Decided at step {deciding}
        </Button>
      )}
      <Boundary retryOn={selection}>
        {view.Selected && <view.Selected selection={selection} />}
      </Boundary>
    </section>
  );
}
