// The engine's answers as hooks. Each keeps its last value until the next arrives, so nothing
// flickers, and the answers to one render's questions arrive in one paint. An answer that the session
// has learned beforehand is there in the first render.
import { createContext } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useRefresh } from "../ui/refresh.ts";
import type { Failure } from "./error.ts";
import { isCancelled } from "./messages.ts";
import type { Answer, Question, QuestionName, RunOptions } from "./questions.ts";
import { failureOf, type Held, type Preparation, type Session } from "./session.ts";

export const SessionContext = createContext<Session | null>(null);

/** The run on screen. */
export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error("there is no run to show");
  return session;
}

export interface Reply<Value> {
  answer?: Value;
  failure?: Failure;
  /** Whether this is the reply to the latest question, rather than one kept meanwhile. */
  fresh: boolean;
}

/** Asks the run on screen, or `subject`. With null for either, there is no answer. */
export function useReply<Name extends QuestionName>(
  question: Question<Name> | null,
  subject?: Held | null,
): Reply<Answer<Name>> {
  type Kept = { key: string; asked: Held; answer?: Answer<Name>; failure?: Failure };
  const shown = useContext(SessionContext);
  const asked = subject === undefined ? shown : subject;
  const key = JSON.stringify(question);
  const refresh = useRefresh();
  const kept = useRef<Kept | null>(null);
  /** Whose answer is still to come. */
  const awaited = useRef<Held | null>(null);
  const isFresh = () => kept.current?.key === key && kept.current.asked === asked;
  if (!question || !asked) kept.current = null;
  else if (!isFresh()) {
    const answer = asked.recall(question);
    if (answer) kept.current = { key, asked, answer };
  }
  awaited.current = question && !isFresh() ? asked : null;
  useLayoutEffect(() => {
    if (!question || !awaited.current || !asked) return;
    const superseded = new AbortController();
    const keep = (reply: Partial<Kept>) => {
      kept.current = { key, asked, ...reply };
      refresh();
    };
    // An answer that is already on its way is still shown, or a long drag would show nothing.
    asked.learn(question, superseded.signal).then(
      (answer) => awaited.current === asked && keep({ answer }),
      (error) => {
        const failure = failureOf(error);
        if (!superseded.signal.aborted && !isCancelled(failure)) keep({ failure });
      },
    );
    return () => superseded.abort();
  }, [asked, key]);
  return { answer: kept.current?.answer, failure: kept.current?.failure, fresh: isFresh() };
}

/** A step is not shown until these answers are there, so it takes one render and one frame. */
export function usePreparation(session: Session | null, prepare: Preparation): void {
  const latest = useRef(prepare);
  latest.current = prepare;
  useLayoutEffect(() => {
    const preparation: Preparation = (step) => latest.current(step);
    session?.preparations.add(preparation);
    return () => session?.preparations.delete(preparation);
  }, [session]);
}

/** Undefined until the first answer, and if the question fails. */
export function useAnswer<Name extends QuestionName>(
  question: Question<Name> | null,
  subject?: Held | null,
): Answer<Name> | undefined {
  return useReply(question, subject).answer;
}

/**
 * Another run of the same function, with these options over those on screen; `undefined` takes one
 * away. It rests at its last step, and is freed with the component.
 */
export function useSideRun(changes: Partial<RunOptions> | null): {
  session: Session | null;
  failure?: Failure;
} {
  const { source, options: shown } = useSession();
  const options = changes && { ...shown, ...changes };
  const [run, setRun] = useState<{ session: Session | null; failure?: Failure }>({ session: null });
  useLayoutEffect(() => {
    if (!options) return setRun({ session: null });
    const superseded = new AbortController();
    source.start(options, { signal: superseded.signal }).then(
      (session) => (superseded.signal.aborted ? session.free() : setRun({ session })),
      (error) => superseded.signal.aborted || setRun({ session: null, failure: failureOf(error) }),
    );
    return () => superseded.abort();
  }, [source, JSON.stringify(options)]);
  useLayoutEffect(() => () => run.session?.free(), [run.session]);
  return run;
}
