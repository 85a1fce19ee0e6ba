// A ranked list of which only the top is in the DOM, until more is asked for.
import { useState } from "preact/hooks";
import { Button } from "./controls.tsx";

/** The first `page` items and any that `isKept`, with a button for more while some are left out. */
export function usePaging<Item>(
  items: readonly Item[],
  page: number,
  isKept: (item: Item) => boolean,
) {
  const [wanted, setWanted] = useState(page);
  const listed = items.filter((item, rank) => rank < wanted || isKept(item));
  const showMore = listed.length < items.length && (
    <Button onClick={() => setWanted(wanted + 4 * page)}>Show more</Button>
  );
  return { listed, showMore };
}
