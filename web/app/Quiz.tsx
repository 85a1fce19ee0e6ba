// In a presentation: the class predicts a decision before it is revealed.
import { Notice } from "../ui/content.tsx";
import { Button, Switch } from "../ui/controls.tsx";
import { Sentence } from "../ui/links.tsx";
import { store, useStore } from "./state.ts";
import { answerQuiz } from "./stepping.ts";

export function Quiz() {
  const { quiz, predicting } = useStore("quiz", "predicting");
  if (!quiz) {
    const onChange = (on: boolean) => store.set({ predicting: on });
    return <Switch label="Ask before each decision" checked={predicting} onChange={onChange} />;
  }
  const { question, choices, answer } = quiz.prediction;
  if (quiz.chosen !== undefined) {
    const tone = quiz.chosen < 0 ? "accent" : quiz.chosen === answer ? "good" : "bad";
    const verdict = { accent: "The answer:", good: "✓ Right:", bad: "✕ No. The answer:" }[tone];
    return (
      <Notice tone={tone}>
        <b>{verdict}</b> {choices[answer]}
      </Notice>
    );
  }
  return (
    <section class="quiz stack" aria-label="Predict">
      <p class="sentence" role="alert">
        <Sentence text={question} />
      </p>
      {choices.map((choice, index) => (
        <Button key={choice} onClick={() => answerQuiz(index)}>
          {choice}
        </Button>
      ))}
      <Button look="quiet" icon="forward" onClick={() => answerQuiz(-1)}>
        Reveal
      </Button>
    </section>
  );
}
