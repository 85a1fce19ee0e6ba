import type { Moment, Scene } from "../views/view.ts";
import { openInput, openPanel, select, setNotes, setOptions } from "./actions.ts";
import { picture, type State, store } from "./state.ts";
import { goTo } from "./stepping.ts";

const reveal: Scene["reveal"] = (place) => {
  if (store.state.compact) store.set({ pane: "picture", whyOpen: false });
  picture.current?.reveal(place);
};

const openExample = (example: string) => openInput({ example });

/** What a pass's view may know of the state. */
export function sceneOf({ shown, address, failure }: State): Scene | null {
  if (!shown) return null;
  const { options, selection, notes } = address;
  const actions = { goTo, select, setOptions, setNotes, openPanel, openExample, reveal };
  return { session: shown.session, options, selection, notes, failure, ...actions };
}

export function momentOf({ step, quiz }: State): Moment {
  const predicted = quiz && quiz.chosen === undefined ? quiz.step : null;
  return { position: step?.step ?? 0, step, predicted };
}
