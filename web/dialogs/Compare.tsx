// Holds the run against a result from the user's own llc, and goes to the first difference.
import { useState } from "preact/hooks";
import { store, useStore } from "../app/state.ts";
import type { Difference } from "../engine/input-questions.ts";
import { useReply } from "../engine/use-answer.ts";
import { Copyable } from "../ui/Copyable.tsx";
import { Complaint, Facts, Notice } from "../ui/content.tsx";
import { Button } from "../ui/controls.tsx";
import { factsOf } from "../views/passes.ts";
import { useScene } from "../views/scene.ts";

function FirstDifference({ difference }: { difference: Difference }) {
  const { goTo, select, reveal, session } = useScene();
  const { ours, theirs, step, block, instruction } = difference;
  const go = () => {
    store.set({ dialog: null });
    goTo(step || session.summary.steps);
    if (block === null) return;
    if (instruction !== null) select({ kind: "instruction", instruction, block });
    reveal({ block, instruction: instruction ?? undefined });
  };
  const side = (text: string | null) => (text ? <code>{text}</code> : "nothing");
  return (
    <>
      <Facts
        facts={[
          ["Passlens", side(ours)],
          ["Your LLVM", side(theirs)],
        ]}
      />
      <div class="cluster">
        <Button look="primary" onClick={go}>
          Go to the first difference
        </Button>
      </div>
    </>
  );
}

export function Compare() {
  const { shown } = useStore("shown");
  const { session } = useScene();
  const [text, setText] = useState("");
  const logged = shown?.description.has_result;
  const { answer, failure } = useReply(
    text || logged ? { ask: "compare", text: text || undefined } : null,
  );
  return (
    <>
      <p>
        {logged && "This log holds LLVM's result, which is compared below. "}
        To see what another version of LLVM or a patch changes, paste its result, or a log that
        holds it.
      </p>
      <Copyable
        text={factsOf(session.summary.pass)?.resultCommand ?? ""}
        label="Copy the command"
      />
      <textarea
        class="input"
        aria-label="LLVM's result"
        placeholder="Paste LLVM's result"
        rows={6}
        spellcheck={false}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <div class="stack" role="status">
        {failure && (
          <Notice tone="bad">
            {failure.line > 0 && `Line ${failure.line}, column ${failure.column}: `}
            <Complaint text={failure.message} />
          </Notice>
        )}
        {answer && (
          <Notice tone={answer.agrees ? "good" : "warning"}>
            <b>{answer.agrees ? "✓ They agree." : "✕ They differ."}</b>{" "}
            <Complaint text={answer.sentence} />
          </Notice>
        )}
        {answer?.difference && <FirstDifference difference={answer.difference} />}
      </div>
    </>
  );
}
