// The page's one store.
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Failure } from "../engine/error.ts";
import type { InputDescription } from "../engine/input-questions.ts";
import type { Step } from "../engine/questions.ts";
import type { Session } from "../engine/session.ts";
import { type Address, addressOf } from "../model/address.ts";
import { Store } from "../model/store.ts";
import type { PictureControls } from "../picture/contract.ts";
import { useRefresh } from "../ui/refresh.ts";
import type { Prediction, View } from "../views/view.ts";
import { FIRST_EXAMPLE, type OpenedExample } from "./examples.ts";

/** The last good run, which stays on screen until another is ready. */
export interface Shown {
  /** Those that it was run from. */
  address: Address;
  draft: string | null;
  session: Session;
  description: InputDescription;
  view: View;
  example: OpenedExample | null;
  /** The step of each sentence of the example's lesson. */
  lessonSteps: (number | undefined)[];
}

export type DialogName =
  "gallery" | "functions" | "palette" | "search" | "share" | "help" | "compare" | "paste";
export type Pane = "picture" | "steps" | "mir" | "source";

/** What `passlens open` serves as opened.json. */
export interface OpenedFile {
  name: string;
  text: string;
  commands: string[];
  error?: string;
  advice?: string;
  pass?: string;
}

export interface Setback extends Failure {
  /** The input would run on a target that the user describes. */
  wantsTarget?: boolean;
  /** What another program said, with its columns. */
  output?: string;
}

export interface State {
  address: Address;
  /** Where this browser keeps the user's text, if the input is theirs. */
  draft: string | null;
  /** The input's text, whether or not it could be run. */
  text: string;
  shown: Shown | null;
  /** Where the user has gone. */
  position: number;
  /** The step on screen, which trails `position` until all is ready to draw it. */
  step: Step | null;
  /** What is being waited for. */
  work: string | null;
  failure: Setback | null;
  opened: OpenedFile | null;
  playing: boolean;
  presenting: boolean;
  predicting: boolean;
  /** A prediction about `step`: open until `chosen` is set, which -1 does without a guess. */
  quiz: { step: Step; prediction: Prediction; chosen?: number } | null;
  /** The layout of a phone or an embed, where the picture is one of the panes. */
  compact: boolean;
  pane: Pane;
  /** Whether the Why pane is out: beside the picture, or on a phone at its full height. */
  whyOpen: boolean;
  legendOpen: boolean;
  dialog: DialogName | null;
  /** A place in the text for the editor to go to. */
  caret: { line: number; column: number } | null;
  toast: { text: string } | null;
}

export const embedded = new URLSearchParams(location.search).has("embed");
const narrow = matchMedia("(max-width: 760px)");

function layout() {
  const compact = embedded || narrow.matches;
  const roomy = !compact && innerWidth >= 1180;
  return { compact, pane: roomy ? "steps" : "picture", whyOpen: !compact } as const;
}

export const store = new Store<State>({
  address: addressOf({ example: FIRST_EXAMPLE }),
  draft: null,
  text: "",
  shown: null,
  position: 0,
  step: null,
  work: "Starting",
  failure: null,
  opened: null,
  playing: false,
  presenting: false,
  predicting: true,
  quiz: null,
  ...layout(),
  legendOpen: false,
  dialog: null,
  caret: null,
  toast: null,
});

narrow.addEventListener("change", () => store.set(layout()));

export const picture: { current: PictureControls | null } = { current: null };

function useWatch(differs: (seen: State, now: State) => boolean): void {
  const refresh = useRefresh();
  const seen = useRef(store.state);
  seen.current = store.state;
  useLayoutEffect(() => {
    const check = () => differs(seen.current, store.state) && refresh();
    check();
    return store.listen(check);
  }, []);
}

/** Renders again when any of these changes. */
export function useStore<Key extends keyof State>(...keys: Key[]): Pick<State, Key> {
  useWatch((seen, now) => keys.some((key) => seen[key] !== now[key]));
  return store.state;
}

/** Renders again when the result changes. */
export function useDerived<Value>(derive: (state: State) => Value): Value {
  useWatch((seen, now) => derive(seen) !== derive(now));
  return derive(store.state);
}
