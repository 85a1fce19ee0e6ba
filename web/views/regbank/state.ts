// The view's part of the link: the mode, the what-ifs, and the crossing that is being explained.
import type { Step } from "../../engine/questions.ts";
import { useAnswer } from "../../engine/use-answer.ts";
import type { Landing, Options } from "../../model/address.ts";
import { useScene } from "../scene.ts";
import type { Scene } from "../view.ts";
import type { Alternative, Crossing, Mode, RegbankOptions, RegbankStep } from "./protocol.ts";

export const MODES = [
  { value: "fast", label: "Fast", title: "LLVM's default: each instruction's default mapping" },
  { value: "greedy", label: "Greedy", title: "LLVM's other mode: each one's cheapest mapping" },
  { value: "optimal", label: "Optimal", title: "Passlens's own: the cheapest for the function" },
] as const;

export const nameOf = (mode: Mode) => MODES.find(({ value }) => value === mode)?.label ?? mode;

export const modeOf = (options: object): Mode => (options as RegbankOptions).mode ?? "fast";

export function setMode(scene: Scene, mode: Mode, landing?: Landing): void {
  scene.setNotes({ crossing: undefined });
  scene.setOptions({ mode: mode === "fast" ? undefined : mode }, landing);
}

/** Empty unless the step maps an instruction. */
export function alternativesOf(step: Step | null): Alternative[] {
  const known = step as RegbankStep | null;
  return !known || known.kind === "solve" ? [] : known.details.alternatives;
}

/** What names an alternative both in the Why panel and on its ghosts. */
export const letterOf = (index: number) => String.fromCharCode(97 + index);

/** The options that are lists of "KEY=VALUE". */
export type Setting = "pin" | "copy-cost" | "probability" | "assume";

export function settingsOf(options: Options, name: Setting): Map<string, string> {
  const entries = [options[name] ?? []].flat().map(String);
  return new Map(entries.map(splitSetting));
}

export function splitSetting(entry: string): [string, string] {
  const sign = entry.lastIndexOf("=");
  return [entry.slice(0, sign), entry.slice(sign + 1)];
}

/** `undefined` takes the key away. */
export function setSetting(scene: Scene, name: Setting, key: string, value?: string | number) {
  const settings = settingsOf(scene.options, name);
  if (value === undefined) settings.delete(key);
  else settings.set(key, String(value));
  scene.setOptions({ [name]: [...settings].map((pair) => pair.join("=")) });
}

export const keyOf = (crossing: Pick<Crossing, "instruction" | "operand">) =>
  `${crossing.instruction}.${crossing.operand}`;

export function explain(scene: Scene, crossing: Crossing): void {
  scene.setNotes({ crossing: keyOf(crossing) });
  scene.openPanel("crossings");
}

/** Those of the finished function, hottest first. */
export function useCrossings() {
  return useAnswer({ ask: "regbank_crossings", at: useScene().session.summary.steps });
}

/** The decisions behind the crossing that is being explained; empty if there is none. */
export function useChain() {
  const { session, notes } = useScene();
  const [instruction, operand] = notes.crossing?.split(".").map(Number) ?? [];
  const shown = (notes.panel ?? "crossings") === "crossings";
  const asked = shown && instruction !== undefined && operand !== undefined;
  const at = session.summary.steps;
  return useAnswer(asked ? { ask: "regbank_why", at, instruction, operand } : null)?.links ?? [];
}

/** Only AArch64 calls a crossing fmov. */
export const whyLabel = (options: object) =>
  (options as RegbankOptions).target ? "Why this crossing?" : "Why this fmov?";

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** The mode whose differences from the one on screen are marked. */
export function rivalOf({ session, notes }: Scene): Mode {
  const shown = modeOf(session.options);
  const chosen = MODES.find(({ value }) => value === notes.against && value !== shown);
  return chosen?.value ?? (shown === "optimal" ? "fast" : "optimal");
}
