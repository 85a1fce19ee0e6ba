import type { Scene } from "../views/view.ts";
import { openInput, openPanel, select, setNotes, setOptions } from "./actions.ts";
import { picture, type State, store } from "./state.ts";
import { goTo } from "./stepping.ts";

const reveal: Scene["reveal"] = (place) => {
  if (store.state.compact) store.set({ pane: "picture", whyOpen: false });
  picture.current?.reveal(place);
};

const openExample = (example: string) => openInput({ example });

/** What a pass's view may know of the state. */
export function sceneOf({ shown, position, step, address, failure, quiz }: State): Scene | null {
  if (!shown) return null;
  const { session } = shown;
  const { options, selection, notes } = address;
  const actions = { goTo, select, setOptions, setNotes, openPanel, openExample, reveal };
  const predicted = quiz && quiz.chosen === undefined ? quiz.step : null;
  return { session, position, step, predicted, options, selection, notes, failure, ...actions };
}
