// What is on screen, for any component of a pass's view. The step has a context of its own, so that
// taking one renders only what shows it.
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Answer, Question, QuestionName } from "../engine/questions.ts";
import { useAnswer, usePreparation, useSession } from "../engine/use-answer.ts";
import type { Moment, Scene } from "./view.ts";

export const SceneContext = createContext<Scene | null>(null);
export const MomentContext = createContext<Moment>({ position: 0, step: null, predicted: null });

export function useScene(): Scene {
  const scene = useContext(SceneContext);
  if (!scene) throw new Error("there is no run to show");
  return scene;
}

export function useMoment<Details = unknown>(): Moment<Details> {
  return useContext(MomentContext) as Moment<Details>;
}

/** The answer as of the step on screen. */
export function useAnswerNow<Name extends QuestionName>(
  question: Question<Name> | null,
): Answer<Name> | undefined {
  const session = useSession();
  const asOf = (at: number): Question<Name> | null => question && { ...question, at };
  usePreparation(session, (step) => {
    const next = asOf(step?.step ?? 0);
    return [next && session.learn(next)];
  });
  return useAnswer(asOf(useMoment().position));
}
