// What the picture asks the engine at each step: the rows that are drawn, the view's marks on them,
// and the selected register's places. `session` is null while the layout on screen is still that of
// an earlier run.
import { useMemo, useRef } from "preact/hooks";
import type { Answer, Question, QuestionName } from "../engine/questions.ts";
import type { Session } from "../engine/session.ts";
import { type Reply, useReply } from "../engine/use-answer.ts";
import type { DressedProps, Geometry, PictureProps } from "./contract.ts";
import type { Contents } from "./geometry.ts";
import { boxOf } from "./use-camera.ts";

/** The last answer stays through a change of run. */
function useLasting<Name extends QuestionName>(
  question: Question<Name> | null,
  session: Session | null,
): Reply<Answer<Name>> {
  const { answer, fresh } = useReply(question, session);
  const kept = useRef(answer);
  kept.current = answer ?? kept.current;
  return { answer: kept.current, fresh: fresh || !question };
}

const registerOf = ({ selected }: PictureProps) =>
  selected?.register?.startsWith("%") ? selected.register : undefined;

function questionsOf(props: DressedProps, { visible, groups }: Contents, at: number) {
  const own = props.question(visible);
  return { rows: { ask: "rows", at, groups } as const, own: own && { ...own, at } };
}

/** Has the session learn all that the two hooks below would ask. */
export function learnContents(props: DressedProps, contents: Contents, at: number) {
  const [{ session }, register] = [props, registerOf(props)];
  const { rows, own } = questionsOf(props, contents, at);
  return Promise.all([
    session.learn(rows),
    own && session.learn(own),
    register && session.learn({ ask: "register", at, register }),
  ]);
}

export function useContents(session: Session | null, props: DressedProps, contents: Contents) {
  const asked = questionsOf(props, contents, props.at);
  const { answer, fresh } = useLasting(asked.rows, session);
  const own = useLasting(asked.own, session);
  return {
    rows: useMemo(() => new Map(answer?.rows.map((row) => [row.instruction, row])), [answer]),
    pending: answer?.pending_blocks ?? [],
    complete: fresh && own.fresh,
    begun: Boolean(answer) || fresh,
    ...props.dress(own.answer),
  };
}

/** Where the selection is, a register's definitions first. `name` changes once they are known. */
export function useSelected(session: Session | null, props: PictureProps, geometry: Geometry) {
  const { at, selected } = props;
  const register = registerOf(props);
  const { answer, fresh } = useReply(register ? { ask: "register", at, register } : null, session);
  const name = useRef("");
  if (fresh || !register) name.current = JSON.stringify(selected);
  return useMemo(() => {
    const places = answer ? [...answer.definitions, ...answer.uses] : [];
    return {
      name: name.current,
      blocks: new Set(places.map((place) => place.block)),
      boxes: [selected, ...places].flatMap((place) => boxOf(geometry, place) ?? []),
    };
  }, [answer, geometry, name.current]);
}
