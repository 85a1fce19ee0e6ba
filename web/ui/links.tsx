// Text that leads somewhere in the run: a step, a register, a block, a definition.
import type { ComponentChildren } from "preact";
import { useContext } from "preact/hooks";
import type { Selection } from "../model/address.ts";
import { type Piece, piecesOf } from "../model/sentence.ts";
import { useScene } from "../views/scene.ts";
import { GlossaryContext } from "./glossary.ts";
import { Term } from "./Term.tsx";

export function StepLink({ step, children }: { step: number; children?: ComponentChildren }) {
  const { goTo } = useScene();
  return (
    <button type="button" class="link" onClick={() => goTo(step)}>
      {children ?? `step ${step}`}
    </button>
  );
}

function Mention({ selection, text }: { selection: Selection; text: string }) {
  const { select } = useScene();
  return (
    <button type="button" class="mention" onClick={() => select(selection)}>
      {text}
    </button>
  );
}

export function RegisterLink({ register }: { register: string }) {
  return <Mention selection={{ kind: "register", register }} text={register} />;
}

export function BlockLink({ block }: { block: number }) {
  return <Mention selection={{ kind: "block", block }} text={`bb.${block}`} />;
}

function Part({ piece: { kind, text, term } }: { piece: Piece }) {
  switch (kind) {
    case "register":
      return <RegisterLink register={text} />;
    case "block":
      return <BlockLink block={Number(text.split(".")[1])} />;
    case "code":
      return <code class="mention">{text}</code>;
    case "term":
      return <Term of={term ?? text}>{text}</Term>;
    case "plain":
      return <>{text}</>;
  }
}

const isButton = (piece?: Piece) => piece && piece.kind !== "plain" && piece.kind !== "code";

/** A line may break after any button, which would leave this at the start of the next. */
const punctuationAfter = (piece?: Piece, next?: Piece) =>
  (isButton(piece) && next?.kind === "plain" && next.text.match(/^[.,;:)]+/)?.[0]) || "";

/** The engine's words, with registers and blocks as links and, with `terms`, words defined. */
export function Sentence({ text, terms }: { text: string; terms?: boolean }) {
  const glossary = useContext(GlossaryContext);
  const pieces = piecesOf(text, terms ? Object.keys(glossary) : []);
  return (
    <>
      {pieces.map((piece, index) => {
        // Most of a sentence's elements can serve the next; an open definition cannot.
        const key = `${index}${piece.term ?? piece.kind}`;
        const text = piece.text.slice(punctuationAfter(pieces[index - 1], piece).length);
        return isButton(piece) ? (
          <span key={key} class="unbroken">
            <Part piece={piece} />
            {punctuationAfter(piece, pieces[index + 1])}
          </span>
        ) : (
          <Part key={key} piece={{ ...piece, text }} />
        );
      })}
    </>
  );
}
