// The input's text: in CodeMirror, or on a phone in a plain textarea.
import { useEffect, useRef } from "preact/hooks";
import { editText } from "../app/actions.ts";
import { store, useStore } from "../app/state.ts";
import { lazy } from "../ui/Boundary.tsx";
import { Complaint, Notice } from "../ui/content.tsx";
import "./editor.css";

/** A textarea lays out all of its text, and stalls on more than this. */
const MOST_PLAIN_CHARACTERS = 300_000;

const CodeEditor = lazy(async () => (await import("./CodeEditor.tsx")).CodeEditor);

function PlainEditor() {
  const { text, caret } = useStore("text", "caret");
  const area = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    if (!caret || !area.current) return;
    const before = area.current.value.split("\n", caret.line - 1);
    const offset = before.reduce((sum, line) => sum + line.length + 1, caret.column - 1);
    area.current.setSelectionRange(offset, offset + 1);
    area.current.focus();
    store.set({ caret: null });
  }, [caret]);
  return (
    <textarea
      ref={area}
      class="input plain-editor"
      aria-label="MIR"
      spellcheck={false}
      autocapitalize="off"
      autocomplete="off"
      value={text}
      onInput={(event) => editText(event.currentTarget.value)}
    />
  );
}

export function Editor() {
  const { compact, text, failure, shown } = useStore("compact", "text", "failure", "shown");
  return (
    <>
      {compact && text.length <= MOST_PLAIN_CHARACTERS ? <PlainEditor /> : <CodeEditor />}
      {compact && failure && (
        <Notice tone="bad">
          <span role="alert">
            {failure.line > 0 && `Line ${failure.line}, column ${failure.column}: `}
            <Complaint text={failure.message} />
          </span>
        </Notice>
      )}
      {!failure && shown && <p class="editor-status">{shown.description.description}.</p>}
    </>
  );
}
