// Turns what the engine says about a step into marks on the picture.
import type { Answer, Step } from "../../engine/questions.ts";
import type { Diamond, Label, Marks, RowMark } from "../../picture/contract.ts";
import type { Token } from "../../picture/protocol.ts";
import { lookOf, movementLabel } from "./banks.tsx";
import type {
  Crossing,
  Link,
  Mode,
  OperandMapping,
  RepairMark,
  TargetSummary,
} from "./protocol.ts";
import { alternativesOf, keyOf, letterOf, nameOf } from "./state.ts";

export interface Facts extends Answer<"regbank_marks"> {
  target: TargetSummary;
  position: number;
  step: Step | null;
  /** A class that is asked to predict must not see the repairs to come. */
  foresee: boolean;
  pinned: ReadonlyMap<string, string>;
  chain: Link[];
  comparison: (Answer<"regbank_compare"> & { shown: Mode; against: Mode }) | undefined;
  explain(crossing: Crossing): void;
}

type Ghost = Diamond & { label: Exclude<Label, string> };

export const SIGNS = { reassign: "↻", impossible: "✕", crossing: "⇄", pinned: "⚑" };

function crossingLabel(target: TargetSummary, moved: Crossing | RepairMark) {
  const within = "code" in moved && moved.from === moved.to;
  const what = within ? [moved.code] : movementLabel(target, moved);
  return [...what, ` ×${moved.frequency}`];
}

function repairDiamonds(facts: Facts): Diamond[] {
  const { target, position, step } = facts;
  return facts.repairs.flatMap((repair): Diamond[] => {
    const { instruction, applied, register, cost, frequency } = repair;
    const next = repair.step === position + 1;
    if (!applied && (!facts.foresee || (next && step?.kind === "weigh"))) return [];
    const crossing = facts.crossings.find((each) => each.instruction === instruction);
    // A tie into another block would run through its text.
    const near = repair.step === position && repair.block === step?.block;
    const proposal = next ? crossingLabel(target, repair) : `repair at step ${repair.step}`;
    const diamond: Diamond = {
      site: { instruction, side: "on" },
      state: applied ? "applied" : "proposed",
      tone: applied || next ? undefined : "muted",
      label: applied ? undefined : proposal,
      title: `Repair of ${register}: ${repair.code} at step ${repair.step}, cost ${cost}, frequency ${frequency}`,
      operand: near ? repair.operand : undefined,
      onClick: crossing && (() => facts.explain(crossing)),
    };
    return [diamond];
  });
}

/** The crossings that the input already had: a phi's inputs, and its own copies and bitcasts. */
function crossingDiamonds({ crossings, target, explain }: Facts): Diamond[] {
  return crossings
    .filter((crossing) => !crossing.repair)
    .map((crossing) => ({
      site: crossing.site,
      state: "applied",
      tone: "warning",
      label: crossing.kind === "phi" ? crossingLabel(target, crossing) : undefined,
      title: `Crossing of ${crossing.register}: ${crossing.kind}, frequency ${crossing.frequency}`,
      onClick: () => explain(crossing),
    }));
}

function ghostsOf(target: TargetSummary, instruction: number, mapped: OperandMapping): Ghost[] {
  const { register, repair, code, note, defines } = mapped;
  const operand = { instruction, index: mapped.operand };
  if (repair === "impossible") {
    const site = { instruction, side: defines ? "after" : "before" } as const;
    const title = note ?? `no repair of ${register} is possible`;
    return [{ site, state: "impossible", label: [`${register} impossible`], operand, title }];
  }
  const what = code === "COPY" ? movementLabel(target, mapped) : [code ?? ""];
  return mapped.points.map(({ site, split, frequency }) => ({
    site,
    state: "proposed",
    label: [`${register} `, ...what, split ? ` split ×${frequency}` : ""],
    title: `${register} would be repaired here, frequency ${frequency}`,
    operand: "instruction" in site ? operand : undefined,
  }));
}

/** Where mappings would repair, until one wins, or cannot. Those that agree share a ghost. */
function ghostDiamonds({ step, target }: Facts): Diamond[] {
  if (step?.instruction === undefined) return [];
  const { instruction } = step;
  const alternatives = alternativesOf(step);
  const shared = new Map<string, { ghost: Ghost; letters: string[] }>();
  for (const [index, { operands }] of alternatives.entries())
    for (const ghost of operands.flatMap((mapped) => ghostsOf(target, instruction, mapped))) {
      if (step.kind === "map" && ghost.state !== "impossible") continue;
      const key = JSON.stringify(ghost);
      shared.set(key, { ghost, letters: [...(shared.get(key)?.letters ?? []), letterOf(index)] });
    }
  return [...shared.values()].map(({ ghost, letters }) => ({
    ...ghost,
    label: [...(alternatives.length > 1 ? [`(${letters.join(",")}) `] : []), ...ghost.label],
    title: `Mapping ${letters.join(", ")}: ${ghost.title}`,
  }));
}

/** The crossings that the other mode has and the one on screen has not. */
function rivalDiamonds({ comparison, target }: Facts): Diamond[] {
  if (!comparison) return [];
  const sitesOf = (mode: Mode) => comparison.modes.find((each) => each.mode === mode)?.sites ?? [];
  const own = new Set(sitesOf(comparison.shown).map((site) => JSON.stringify(site)));
  const name = nameOf(comparison.against);
  return sitesOf(comparison.against)
    .filter((crossing) => !own.has(JSON.stringify(crossing)))
    .map((crossing) => ({
      site: crossing.site,
      state: "proposed",
      tone: "accent",
      label: [`${name}: `, ...movementLabel(target, crossing), ` ×${crossing.frequency}`],
      title: `${name} moves ${crossing.register} here`,
    }));
}

function rowMarks({ crossings, repairs, chain, comparison, target }: Facts) {
  const rows = new Map<number, RowMark>();
  const applied = repairs.filter((repair) => repair.applied);
  for (const moved of [...applied, ...crossings.filter(({ kind }) => kind !== "phi")])
    rows.set(moved.instruction, { badge: crossingLabel(target, moved) });
  for (const { instruction } of chain) {
    const numbers = chain.flatMap((link, at) => (link.instruction === instruction ? at + 1 : []));
    const badge = numbers.join(", ");
    rows.set(instruction, { highlight: "accent", badge, badgeTone: "accent" });
  }
  if (!comparison) return rows;
  const { shown, against } = comparison;
  for (const { instruction, register, banks } of comparison.differences) {
    if (banks[shown] === banks[against]) continue;
    const look = lookOf(target, banks[against]);
    const title = `${nameOf(against)} puts ${register} on ${look.text}`;
    rows.set(instruction, {
      highlight: "accent",
      badge: [`${nameOf(against)}: `, look],
      badgeTone: "accent",
      title,
    });
  }
  return rows;
}

/** By `keyOf` the operand. */
function operandSigns({ crossings, step }: Facts) {
  const signs = new Map<string, string>();
  for (const crossing of crossings)
    if (crossing.kind === "phi") signs.set(keyOf(crossing), SIGNS.crossing);
  const { instruction = -1, kind } = step ?? {};
  for (const { chosen, operands } of alternativesOf(step))
    for (const { operand, repair } of operands) {
      const key = keyOf({ instruction, operand });
      if (kind === "map" && chosen && repair === "reassign") signs.set(key, SIGNS.reassign);
      if (kind === "fail" && repair === "impossible") signs.set(key, SIGNS.impossible);
    }
  return signs;
}

export function marksOf(facts: Facts): Marks {
  const { target, step, pinned } = facts;
  const rows = rowMarks(facts);
  if (step?.kind === "fail" && step.instruction !== undefined)
    rows.set(step.instruction, { highlight: "bad", badge: "cannot be mapped", badgeTone: "bad" });
  const signs = operandSigns(facts);
  const bankOf = (token: Token) =>
    target.bank_of[(token.kind === "physical" ? token.register : token.class) ?? ""] ?? null;
  return {
    register(token, { instruction }) {
      const bank = bankOf(token);
      if (!bank && token.kind === "physical") return undefined;
      const pin = token.defines && pinned.has(token.register ?? "") ? SIGNS.pinned : undefined;
      const sign = signs.get(keyOf({ instruction, operand: token.operand ?? -1 })) ?? pin;
      return { slot: lookOf(target, bank).slot, sign };
    },
    row: (row) => rows.get(row.instruction),
    diamonds: [repairDiamonds, crossingDiamonds, ghostDiamonds, rivalDiamonds].flatMap((make) =>
      make(facts),
    ),
  };
}
