// An example's lesson, a sentence at a time, and the switch that turns its outcome.
import { useState } from "preact/hooks";
import { isFlipped, lessonOf, sentenceAt } from "../model/example.ts";
import { Button, Switch } from "../ui/controls.tsx";
import { Sentence } from "../ui/links.tsx";
import { useMoment } from "../views/scene.ts";
import { flipExample, select, setNotes } from "./actions.ts";
import type { OpenedExample } from "./examples.ts";
import { useStore } from "./state.ts";
import { goTo } from "./stepping.ts";

export function LessonBar(props: { example: OpenedExample; steps: (number | undefined)[] }) {
  const { example, steps } = props;
  const { address, position } = useStore("address", "position");
  const { predicted } = useMoment();
  const [chosen, setChosen] = useState(0);
  const lesson = lessonOf(example, address);
  const index = Math.min(sentenceAt(steps, position, chosen), lesson.length - 1);
  const turnTo = (next: number) => {
    const sentence = lesson[next];
    if (!sentence) return;
    setChosen(next);
    goTo(steps[next] ?? position);
    select(sentence.select ?? null);
    if (sentence.panel) setNotes({ panel: sentence.panel });
  };
  return (
    <section class="lesson" aria-label="Lesson">
      {/* All are laid in one cell, so the bar has one height and the picture never shifts. */}
      <div class="sentences">
        {lesson.map(({ text }, each) => (
          <p key={text} data-told={(each === index && !predicted) || undefined}>
            <Sentence text={text} terms />
          </p>
        ))}
      </div>
      <div class="turns">
        <Button
          look="quiet"
          icon="back"
          label="Previous in the lesson"
          aria-disabled={index === 0}
          onClick={() => turnTo(index - 1)}
        />
        <span class="muted">
          {index + 1} of {lesson.length}
        </span>
        <Button
          icon="forward"
          label="Next in the lesson"
          aria-disabled={index === lesson.length - 1}
          onClick={() => turnTo(index + 1)}
        />
      </div>
      <Switch
        label={example.flip.label}
        checked={isFlipped(example, address)}
        onChange={flipExample}
      />
    </section>
  );
}
