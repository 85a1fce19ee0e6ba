// The register or candidate that the view is about, and how a link names one.
import { useRef } from "preact/hooks";
import type { Selection } from "../../model/address.ts";
import { useMoment, useScene } from "../scene.ts";
import type { Candidate } from "./protocol.ts";

export interface Subject {
  register: string;
  candidate?: number | undefined;
}

export function selectionOf({ register, index }: Candidate): Selection {
  return { kind: "item", item: `${register} candidate ${index + 1}` };
}

export function subjectOf(selection: Selection | null): Subject | null {
  if (selection?.kind === "register" && selection.register.startsWith("%"))
    return { register: selection.register };
  const [, register, number] =
    (selection?.kind === "item" && selection.item.match(/^(%\S+) candidate (\d+)$/)) || [];
  return register ? { register, candidate: Number(number) - 1 } : null;
}

/** The selection, until the reader steps on from where it was made. */
export function useFreshSubject(): Subject | null {
  const { selection, session } = useScene();
  const { position } = useMoment();
  const key = JSON.stringify(selection);
  const made = useRef({ key, position });
  // A lesson selects as it goes to a step, which is then not yet on screen.
  if (made.current.key !== key) made.current = { key, position: session.position ?? position };
  return made.current.position === position ? subjectOf(selection) : null;
}

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
