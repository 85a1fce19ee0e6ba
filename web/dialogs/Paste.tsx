// The way in for the user's own input, and back to the inputs that this browser has kept.
import { useEffect, useState } from "preact/hooks";
import { chooseFile, openInput } from "../app/actions.ts";
import { type DraftLabel, forgetDrafts, listDrafts, readDraft } from "../app/drafts.ts";
import { Copyable } from "../ui/Copyable.tsx";
import { Section } from "../ui/content.tsx";
import { Button } from "../ui/controls.tsx";
import { PASSES } from "../views/passes.ts";

function Recent() {
  const [drafts, setDrafts] = useState<DraftLabel[]>([]);
  useEffect(() => void listDrafts().then(setDrafts), []);
  if (drafts.length === 0) return null;
  const reopen = async (id: string) => {
    const draft = await readDraft(id);
    if (draft) openInput(draft, id);
  };
  return (
    <Section title="Your recent inputs, kept in this browser">
      <div class="cluster">
        {drafts.map(({ id, label, saved }) => (
          <Button key={id} class="draft" onClick={() => reopen(id)}>
            <span class="mono">{label}</span>
            <small class="muted">
              {new Date(saved).toLocaleString([], { dateStyle: "short", timeStyle: "short" })}
            </small>
          </Button>
        ))}
        <button type="button" class="link" onClick={() => forgetDrafts().then(() => setDrafts([]))}>
          Forget them
        </button>
      </div>
    </Section>
  );
}

export function Paste() {
  const [text, setText] = useState("");
  // Opened at once: a textarea would stall on a large module.
  const onPaste = (event: ClipboardEvent) => {
    const pasted = event.clipboardData?.getData("text/plain");
    if (text || !pasted) return;
    event.preventDefault();
    openInput({ text: pasted });
  };
  return (
    <>
      <textarea
        class="input"
        aria-label="Your MIR"
        placeholder="Paste MIR, a dump, a whole log or a spill recording"
        rows={6}
        spellcheck={false}
        onPaste={onPaste}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <div class="cluster">
        <Button look="primary" disabled={!text} onClick={() => openInput({ text })}>
          Open
        </Button>
        <Button onClick={chooseFile}>Choose a file</Button>
        <span class="muted">Nothing leaves your machine.</span>
      </div>
      <Recent />
      {PASSES.map(({ name, llvmName, command }) => (
        <Section key={name} title={`Input for ${llvmName}`}>
          <Copyable text={command} label={`Copy the command for ${llvmName}`} />
        </Section>
      ))}
    </>
  );
}
