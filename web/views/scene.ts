import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Scene } from "./view.ts";

export const SceneContext = createContext<Scene | null>(null);

/** For any component of a pass's view. */
export function useScene<Details = unknown>(): Scene<Details> {
  const scene = useContext(SceneContext);
  if (!scene) throw new Error("there is no run to show");
  return scene as Scene<Details>;
}
