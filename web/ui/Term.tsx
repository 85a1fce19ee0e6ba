// A word that shows its definition on hover, focus or touch.
import type { ComponentChildren } from "preact";
import { useContext, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { GlossaryContext } from "./glossary.ts";

const MARGIN = 8;

function Definition({ id, word, text }: { id: string; word: DOMRect; text: string }) {
  const box = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const element = box.current;
    if (!element) return;
    element.showPopover();
    const { width, height } = element.getBoundingClientRect();
    const fitsBelow = word.bottom + height + MARGIN < innerHeight;
    element.style.left = `${Math.max(MARGIN, Math.min(word.left, innerWidth - width - MARGIN))}px`;
    element.style.top = `${fitsBelow ? word.bottom + 2 : word.top - height - 2}px`;
  }, [word]);
  return (
    <span ref={box} id={id} class="definition" role="tooltip" popover="manual">
      {text}
    </span>
  );
}

/** `of` is a key of the glossary; `definition` serves for a word that is not in it. */
export function Term(props: { of: string; definition?: string; children?: ComponentChildren }) {
  const glossary = useContext(GlossaryContext);
  const [word, setWord] = useState<DOMRect | null>(null);
  const id = useId();
  const text = props.definition ?? glossary[props.of.toLowerCase()];
  const label = props.children ?? props.of;
  if (!text) return <>{label}</>;
  const show = (event: Event) => setWord((event.target as Element).getBoundingClientRect());
  const hide = () => setWord(null);
  return (
    <span onPointerLeave={(event) => event.pointerType === "mouse" && hide()}>
      <button
        type="button"
        class="term"
        aria-describedby={word ? id : undefined}
        onPointerEnter={show}
        onFocus={show}
        onBlur={hide}
        onKeyDown={(event) => event.key === "Escape" && hide()}
      >
        {label}
      </button>
      {word && <Definition id={id} word={word} text={text} />}
    </span>
  );
}
