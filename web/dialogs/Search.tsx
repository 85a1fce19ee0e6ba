// Finds a register, a block or an opcode in the picture.
import { useState } from "preact/hooks";
import { useAnswer } from "../engine/use-answer.ts";
import type { Match } from "../picture/protocol.ts";
import { useMoment, useScene } from "../views/scene.ts";
import { Picker } from "./Picker.tsx";

export function Search() {
  const { select, reveal } = useScene();
  const { position } = useMoment();
  const [query, setQuery] = useState("");
  const text = query.trim();
  const found = useAnswer(text ? { ask: "search", text, at: position } : null);
  const items = found?.matches ?? [];
  const status = !found
    ? "Try %7, bb.2, a block's name, or part of an opcode."
    : `${found.count.toLocaleString("en")} found${found.count > items.length ? `; these are the first ${items.length}` : ""}`;
  const onPick = ({ kind, label, block, instruction }: Match) => {
    if (kind === "register") select({ kind, register: label });
    else if (instruction !== undefined) select({ kind: "instruction", instruction, block });
    else if (block !== undefined) select({ kind: "block", block });
    reveal({ block, instruction });
  };
  return (
    <Picker
      label="Register, block or opcode"
      {...{ query, items, status, onPick }}
      onQuery={setQuery}
    >
      {({ label, text, block }) => (
        <>
          <b class="mono">{label}</b>
          <span class="mono muted">{text}</span>
          {text && block !== undefined && <small class="mono muted">bb.{block}</small>}
        </>
      )}
    </Picker>
  );
}
