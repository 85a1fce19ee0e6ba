// Stepping through a large function would otherwise discard hundreds of elements a step, and
// collecting them holds the page up for longer than a frame.
import { useRef } from "preact/hooks";

/** A key for each item. An item keeps its key, and one that has left hands its key to a new one. */
export function useRecycledKeys<Item>(items: readonly Item[]): number[] {
  const kept = useRef({ keys: new Map<Item, number>(), made: 0 });
  const before = kept.current.keys;
  const present = new Set(items);
  const free = [...before].flatMap(([item, key]) => (present.has(item) ? [] : key)).reverse();
  const keys = items.map((item) => before.get(item) ?? free.pop() ?? kept.current.made++);
  kept.current.keys = new Map(items.map((item, index) => [item, keys[index] ?? 0]));
  return keys;
}
