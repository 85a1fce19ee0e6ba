// All that a link restores. Everything else on screen is derived from it.
import type { Picked } from "../picture/contract.ts";

export type OptionValue = string | number | boolean | readonly string[];

/** The command line's options under the same names; defaults are left out. */
export type Options = Readonly<Record<string, OptionValue>>;

/** Something in the picture, or an item that a pass's view names: a bundle, a candidate. */
export type Selection = Picked | { kind: "item"; item: string };

/** An example's name is "PASS/NAME". `flipped` picks its second input. */
export type Origin = { example: string; flipped?: boolean } | { text: string; name?: string };

/** "opening" is an example's first lesson, or else the first notable step. */
export type Landing = number | "end" | "opening";

export interface Address {
  origin: Origin;
  /** Null until it is detected; likewise the function, until it is chosen. */
  pass: string | null;
  function: string | null;
  options: Options;
  step: Landing;
  selection: Selection | null;
  /** The open panel under "panel", and whatever else a view wants a link to restore. */
  notes: Readonly<Record<string, string>>;
}

export function addressOf(origin: Origin, rest: Partial<Address> = {}): Address {
  const blank = { pass: null, function: null, options: {}, selection: null, notes: {} };
  return { origin, ...blank, step: "opening", ...rest };
}

/** `undefined` and an empty list take a key away. */
export function patched<Value>(
  record: Readonly<Record<string, Value>>,
  patch: Readonly<Record<string, Value | undefined>>,
): Record<string, Value> {
  const kept = Object.entries({ ...record, ...patch }).filter(
    ([, value]) => value !== undefined && !(Array.isArray(value) && value.length === 0),
  );
  return Object.fromEntries(kept) as Record<string, Value>;
}
