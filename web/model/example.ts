// The format of examples/PASS/NAME/example.json, and the tying of its lesson to steps.
import type { StepSummary } from "../engine/questions.ts";
import type { Address, Options, Selection } from "./address.ts";

/** The `nth` step (default: the first) that has all of these; `says` is part of its sentence. */
export interface StepPattern {
  kind?: string;
  register?: string;
  block?: number;
  says?: string;
  nth?: number;
}

export interface Lesson {
  at: "start" | "end" | StepPattern;
  text: string;
  /** Selected, and opened, when the reader goes to this sentence. */
  select?: Selection;
  panel?: string;
}

/** The control that turns the outcome: other options, another input, or both. */
export interface Flip {
  /** Names the switch: "Use Greedy mode". */
  label: string;
  options?: Options;
  input?: string;
  source?: string;
  /** Told in place of the example's own while the switch is on. */
  lesson: Lesson[];
}

export interface Example {
  title: string;
  /** One sentence, for the gallery. */
  summary: string;
  /** Its place among the pass's examples. */
  order: number;
  /** Files in the example's folder: the MIR or recording, and the C that it came from. */
  input: string;
  source?: string;
  function?: string;
  options?: Options;
  /** Options whose values are the texts of these files. */
  files?: Record<string, string>;
  /** Shell commands that `npm run examples` runs in the folder to make the inputs again. */
  make?: string[];
  /** The example opens at the first. */
  lesson: Lesson[];
  flip: Flip;
}

/** Undefined if no step fits. */
export function stepOf(at: Lesson["at"], steps: readonly StepSummary[]): number | undefined {
  if (at === "start") return 0;
  if (at === "end") return steps.length;
  const { says = "", nth = 1, ...fields } = at;
  const fits = (step: StepSummary) =>
    step.sentence.includes(says) &&
    Object.entries(fields).every(([key, value]) => step[key as keyof typeof fields] === value);
  return steps.filter(fits)[nth - 1]?.step;
}

/** Whether the example's switch is on. */
export function isFlipped({ flip }: Example, { origin, options }: Address): boolean {
  if (flip.input) return "example" in origin && origin.flipped === true;
  return Object.entries(flip.options ?? {}).every(
    ([key, value]) => JSON.stringify(options[key]) === JSON.stringify(value),
  );
}

export function lessonOf(example: Example, address: Address): Lesson[] {
  return isFlipped(example, address) ? example.flip.lesson : example.lesson;
}

/** The sentence to tell at a position: the one last chosen if it is there, or the latest passed. */
export function sentenceAt(steps: readonly (number | undefined)[], position: number, chosen = 0) {
  if (steps[chosen] === position) return chosen;
  const passed = steps.filter((step): step is number => step !== undefined && step <= position);
  return Math.max(0, steps.indexOf(Math.max(...passed)));
}
