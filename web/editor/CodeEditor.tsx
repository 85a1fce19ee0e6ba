// CodeMirror, kept in step with the store. It lives in a shadow root, where its styles need no
// <style> element, which the content security policy forbids.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Text } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { useLayoutEffect, useRef } from "preact/hooks";
import { editText } from "../app/actions.ts";
import { type State, store } from "../app/state.ts";
import { currentLine, lineOf, markLine } from "./current-line.ts";
import { mirLook } from "./language.ts";

/** A longer text is too costly to join, keep and run at every key, so it waits for a pause. */
const MOST_EAGER_CHARACTERS = 1_000_000;
const PAUSE_MILLISECONDS = 700;

function offsetOf(text: Text, place: { line: number; column: number }): number {
  const line = text.line(Math.max(1, Math.min(place.line, text.lines)));
  return Math.min(line.from + Math.max(0, place.column - 1), line.to);
}

/** The line of the function's body, which is what people come to edit. */
function bodyLine(text: Text, { shown }: State): number {
  const name = shown?.session.summary.function;
  const first = shown?.description.functions.find((each) => each.name === name)?.line ?? 1;
  for (let line = first; line <= text.lines; line++)
    if (/^[^\w%]*bb\.\d/.test(text.line(line).text)) return line;
  return first;
}

class Binding {
  readonly #view: EditorView;
  #text = "";
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(root: ShadowRoot) {
    this.#view = new EditorView({ root, parent: root });
    this.#replace();
    this.follow();
  }

  #replace(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#text = store.state.text;
    const extensions = [
      lineNumbers(),
      history(),
      highlightActiveLine(),
      currentLine,
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
      mirLook,
      EditorView.contentAttributes.of({ "aria-label": "MIR", tabindex: "0" }),
      EditorView.updateListener.of((update) => update.docChanged && this.#edited()),
    ];
    this.#view.setState(EditorState.create({ doc: this.#text, extensions }));
    this.#showBody();
  }

  #showBody(): void {
    const { doc } = this.#view.state;
    const anchor = offsetOf(doc, { line: bodyLine(doc, store.state), column: 1 });
    const effects = EditorView.scrollIntoView(anchor, { y: "start", yMargin: 24 });
    this.#view.dispatch({ selection: { anchor }, effects });
  }

  #edited(): void {
    clearTimeout(this.#timer);
    if (this.#view.state.doc.length <= MOST_EAGER_CHARACTERS) this.#report();
    else this.#timer = setTimeout(() => this.#report(), PAUSE_MILLISECONDS);
  }

  #report(): void {
    this.#timer = undefined;
    this.#text = this.#view.state.doc.toString();
    editText(this.#text);
  }

  async #markStep(): Promise<void> {
    const { shown, step } = store.state;
    if (!shown) return;
    const line = await lineOf(shown.session, step).catch(() => undefined); // the run was replaced
    // The lines are those of the text that was run, which an edit has perhaps left behind.
    const unedited = this.#timer === undefined && this.#text === shown.session.source.text;
    if (unedited && store.state.shown === shown && store.state.step === step)
      markLine(this.#view, line);
  }

  follow(before?: State): void {
    const { text, failure, caret, shown, step } = store.state;
    const view = this.#view;
    const replaced = text !== this.#text;
    if (replaced) this.#replace();
    if (replaced || shown !== before?.shown || step !== before?.step) this.#markStep();
    const name = shown?.session.summary.function;
    if (before && name !== before.shown?.session.summary.function && !view.hasFocus)
      this.#showBody();
    const { doc } = view.state;
    if (failure !== before?.failure) {
      const from = failure?.line ? offsetOf(doc, failure) : 0;
      const to = view.state.wordAt(Math.min(from + 1, doc.length))?.to ?? from;
      const errors = failure?.line
        ? [{ from, to, message: failure.message, severity: "error" as const }]
        : [];
      view.dispatch(setDiagnostics(view.state, errors));
    }
    if (!caret) return;
    const anchor = offsetOf(doc, caret);
    view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
    view.focus();
    store.set({ caret: null });
  }

  close(): void {
    clearTimeout(this.#timer);
    if (this.#timer !== undefined) this.#report();
    this.#view.destroy();
  }
}

export function CodeEditor() {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!host.current) return;
    const binding = new Binding(host.current.attachShadow({ mode: "open" }));
    const stop = store.listen((before) => binding.follow(before));
    return () => {
      stop();
      binding.close();
    };
  }, []);
  return <div class="code-editor" ref={host} />;
}
