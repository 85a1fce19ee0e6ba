// The function before and after the pass, as a diff.
import { Fragment } from "preact";
import { useAnswer } from "../../engine/use-answer.ts";
import { BlockLink } from "../../ui/links.tsx";
import { useScene } from "../scene.ts";
import type { DiffLine } from "./protocol.ts";
import { counted } from "./subject.ts";

const TAGS = { "+": "ins", "-": "del", " ": "span" } as const;

export function Change({ sign, text }: Pick<DiffLine, "sign" | "text">) {
  const Tag = TAGS[sign];
  return (
    <Tag class="diff-line" data-sign={sign === "-" ? "−" : sign}>
      {text.split(" :: ")[0]}
    </Tag>
  );
}

export function DiffPanel() {
  const { session, reveal } = useScene();
  const diff = useAnswer({ ask: "insert_diff", at: session.summary.steps });
  if (!diff) return null;
  if (diff.lines.length === 0) return <p class="muted">The pass leaves this function as it is.</p>;
  return (
    <div class="stack">
      <div class="diff">
        {diff.lines.map(({ block, instruction, sign, text }, index) => (
          <Fragment key={sign + instruction}>
            {diff.lines[index - 1]?.block !== block && (
              <div class="diff-block">
                <BlockLink block={block} />
              </div>
            )}
            <button type="button" class="diff-row" onClick={() => reveal({ block, instruction })}>
              <Change sign={sign} text={text} />
            </button>
          </Fragment>
        ))}
      </div>
      {diff.left_out > 0 && (
        <p class="muted">
          And {counted(diff.left_out, "more line")}; the exported MIR has them all.
        </p>
      )}
      <p class="muted">What an insert leaves unused stays until a later pass removes it.</p>
    </div>
  );
}
