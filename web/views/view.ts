// What a pass gives the page. It is the default export of web/views/PASS/view.tsx, which is loaded
// when that pass is first shown. Its components may call the hooks of scene.ts and use-answer.ts.
import type { ComponentChildren, ComponentType } from "preact";
import type { Failure } from "../engine/error.ts";
import type { Step } from "../engine/questions.ts";
import type { Session } from "../engine/session.ts";
import type { Landing, Options, OptionValue, Selection } from "../model/address.ts";
import type { PictureProps } from "../picture/contract.ts";
import type { Place } from "../picture/protocol.ts";

/** The step on screen. */
export interface Moment<Details = unknown> {
  /** The state shown is that after this many steps. */
  position: number;
  /** Null at position 0. */
  step: Step<Details> | null;
  /** In a presentation, the step that the class is asked to predict. It is not yet revealed. */
  predicted: Step<Details> | null;
}

/** The run on screen, and the ways to change it. All changes are kept in the link. */
export interface Scene {
  session: Session;
  /** Those asked for, which a control should show; `session.options` are those that ran. */
  options: Options;
  selection: Selection | null;
  notes: Readonly<Record<string, string>>;
  /** Why the latest change could not be run. The page shows it, over the last good run. */
  failure: Failure | null;
  goTo(step: number): void;
  select(selection: Selection | null): void;
  /**
   * Runs again; `undefined` or [] takes an option away. By default the step's number is kept, and
   * the last step stays the last.
   */
  setOptions(patch: Record<string, OptionValue | undefined>, landing?: Landing): void;
  setNotes(patch: Record<string, string | undefined>): void;
  openPanel(id: string): void;
  /** `name` is "PASS/NAME". */
  openExample(name: string): void;
  /** Brings a block or an instruction to the middle of the picture. */
  reveal(place: Partial<Place>): void;
}

export interface Command {
  /** As the palette lists it: "Run one whole iterate". */
  title: string;
  /** A KeyboardEvent.key, for a shortcut. web/app/commands.ts has those that are taken. */
  key?: string;
  run(): void;
}

/** A tab under the Why panel, which is 380 pixels wide. */
export interface Panel {
  id: string;
  title: string;
  Content: ComponentType;
}

export interface LegendEntry {
  /** About 40 by 20 pixels. */
  mark: ComponentChildren;
  meaning: string;
}

/** Presentation mode shows the state before the step, asks this, and then reveals the step. */
export interface Prediction {
  question: string;
  choices: string[];
  /** An index into `choices`. */
  answer: number;
}

export interface View<Details = unknown> {
  /** The centre: `<Picture {...picture} marks={…} />`, and any strip above or below it. */
  Canvas: ComponentType<{ picture: PictureProps }>;
  /** In the bar above the picture: the one or two options that matter most. */
  Toolbar?: ComponentType;
  /** Under the step's sentence: the rule, the alternatives and the arithmetic. */
  Details: ComponentType<{ step: Step<Details> }>;
  /** In the Why panel before the first step: what is about to be decided. */
  Introduction?: ComponentType;
  /** In the Why panel at the last step, under its details: the result in a few lines. */
  Outcome?: ComponentType;
  /** In the selection's card, under its name and the link to its deciding step. */
  Selected?: ComponentType<{ selection: Selection }>;
  /** The step that settled what is selected, which the card links to. */
  decidingStep?(session: Session, selection: Selection): Promise<number | null | undefined>;
  /** What the first render will ask, whatever the step. The run is shown once these are known. */
  learnFirst(session: Session, notes: Scene["notes"]): Promise<unknown>;
  /** Where a pasted function opens, if not at its first notable step. */
  openingStep?(session: Session): Promise<number | null | undefined>;
  panels: Panel[];
  legend: LegendEntry[];
  /**
   * Plain definitions, by lower-case term. `<Term>` shows them, sentences underline them, and the
   * help lists them. web/ui/glossary.ts has those that all passes share.
   */
  glossary: Record<string, string>;
  commands?(scene: Scene & Moment<Details>): Command[];
  /** Null for a step that is not worth asking about. */
  predict?(step: Step<Details>): Prediction | null;
}
