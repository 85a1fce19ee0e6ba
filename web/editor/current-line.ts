// Marks the line that the step on screen is about, and brings it into view.
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import type { Step } from "../engine/questions.ts";
import type { Session } from "../engine/session.ts";

declare module "../engine/questions.ts" {
  interface Questions {
    /** Lines of the user's text, from 1, or 0 for none. `instructions` is by id. */
    lines: {
      takes: object;
      gives: { instructions: number[]; blocks: { block: number; line: number }[] };
    };
  }
}

const MARK = Decoration.line({ attributes: { "aria-current": "step" } });
const moveMark = StateEffect.define<number | undefined>();

export const currentLine = StateField.define({
  create: () => Decoration.none,
  update(marks, { changes, effects }) {
    const move = effects.find((effect) => effect.is(moveMark));
    if (!move) return marks.map(changes);
    return Decoration.set(move.value === undefined ? [] : MARK.range(move.value));
  },
  provide: (field) => EditorView.decorations.from(field),
});

export async function lineOf(session: Session, step: Step | null): Promise<number | undefined> {
  const { instructions, blocks } = await session.learn({ ask: "lines" });
  const line =
    instructions[step?.instruction ?? -1] ??
    blocks.find(({ block }) => block === step?.block)?.line;
  return line || undefined;
}

/** Whoever is typing keeps their place. */
export function markLine(view: EditorView, line: number | undefined): void {
  const { doc } = view.state;
  const from = line && line <= doc.lines ? doc.line(line).from : undefined;
  const effects: StateEffect<unknown>[] = [moveMark.of(from)];
  if (from !== undefined && !view.hasFocus) {
    const near = view.viewport.from <= from && from <= view.viewport.to;
    effects.push(EditorView.scrollIntoView(from, { y: near ? "nearest" : "center", yMargin: 96 }));
  }
  view.dispatch({ effects });
}
