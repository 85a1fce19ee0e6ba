// A search box over a list, from which the arrows and Enter, or a click, pick one.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { store } from "../app/state.ts";
import { range } from "../model/steps.ts";
import { VirtualList } from "../ui/VirtualList.tsx";

const ROW_PIXELS = 44;

interface Props<Item> {
  label: string;
  query: string;
  onQuery(query: string): void;
  items: readonly Item[];
  status: string;
  onPick(item: Item): void;
  children(item: Item): ComponentChildren;
}

export function Picker<Item>(props: Props<Item>) {
  const { label, items } = props;
  const [moved, setMoved] = useState(0);
  const active = Math.min(moved, items.length - 1);
  const pick = (item: Item | undefined) => {
    if (item === undefined) return;
    store.set({ dialog: null });
    props.onPick(item);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (move) setMoved((active + move + items.length) % (items.length || 1));
    else if (event.key === "Enter") pick(items[active]);
    else return;
    event.preventDefault();
  };
  return (
    <div class="picker">
      <input
        class="input"
        aria-label={label}
        placeholder={label}
        spellcheck={false}
        autocapitalize="off"
        value={props.query}
        onKeyDown={onKeyDown}
        onInput={(event) => {
          setMoved(0);
          props.onQuery(event.currentTarget.value);
        }}
      />
      <VirtualList
        label="Results"
        count={items.length}
        rowHeight={ROW_PIXELS}
        follow={active}
        followOn={[active, props.query]}
      >
        {(first, end) =>
          range(first, end).map((index) => (
            <li key={index}>
              <button
                type="button"
                aria-current={index === active}
                onClick={() => pick(items[index])}
              >
                {props.children(items[index] as Item)}
              </button>
            </li>
          ))
        }
      </VirtualList>
      <p class="muted" role="status">
        {props.status}
      </p>
    </div>
  );
}
