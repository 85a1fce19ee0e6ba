import { useReducer } from "preact/hooks";

/** Gives a way to render again, to a component whose state is kept outside it. */
export function useRefresh(): () => void {
  const [, count] = useReducer((renders: number, _: null) => renders + 1, 0);
  return () => count(null);
}
