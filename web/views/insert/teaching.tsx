// The view's glossary, its legend, and the questions that presentation mode puts to a class.
import type { Step } from "../../engine/questions.ts";
import { Badge } from "../../ui/content.tsx";
import type { LegendEntry, Prediction } from "../view.ts";
import type { Details } from "./protocol.ts";

export const GLOSSARY = {
  "insert instruction":
    "It copies a source register and overwrites one field of it with the low bits of another: insert(source, field, width, offset).",
  cell: "What the bit tracker knows of a register: for each bit, 0, 1, or which bit of which register it is a copy of.",
  "bit tracker":
    "The analysis that follows every bit through the function, along the branches that can be taken.",
  "its own":
    "A bit is a register's own when it is no constant and no copy of another: the result of a load or a sum, say.",
  candidate:
    "One way to write a register as an insert of two registers that are available where it is defined.",
  source: "The register that gives an insert all its bits outside the field.",
  field: "The run of bits that an insert overwrites, and the register whose low bits go there.",
  available: "Defined on every way to this instruction, and so usable by an insert here.",
  "removable set":
    "The registers that only carry bits towards a definition, and that a candidate would no longer need. Other uses may still keep them alive.",
  cutoff:
    "A limit set by an option. A source or field too far away would stay alive for long, and take up a register.",
  all0: "The default rule: accept a candidate only if every register that the old definition reads is left with no other use.",
  has0: "The looser rule: accept a candidate if any register that the old definition reads is left with no other use.",
  "constant extender":
    "A second instruction word, which Hexagon needs for a constant that does not fit in the first.",
  checker: "Passlens's own test, which runs the code before and after the pass on seeded numbers.",
};

function sample(kind: string, text: string) {
  return (
    <span class="bit-run bit-sample" data-kind={kind} style={{ "--slot": "var(--slot-0)" }}>
      <span>{text}</span>
    </span>
  );
}

export const LEGEND: LegendEntry[] = [
  { mark: sample("reference", "%4[7:0]"), meaning: "Bits copied from a register, in its colour" },
  { mark: sample("own", "own"), meaning: "Bits of which nothing is known" },
  { mark: sample("constant", "0 1"), meaning: "Constant bits" },
  { mark: sample("top", "⊤"), meaning: "Bits that are not defined yet" },
  {
    mark: <Badge tone="warning">removable</Badge>,
    meaning: "What the candidate would no longer need",
  },
  { mark: <s class="mono">insert</s>, meaning: "A pruned candidate" },
];

const FATES: Record<string, string> = {
  accept: "It is accepted",
  prune_empty: "It frees nothing",
  prune_covered: "Another frees as much or more",
  prune_distance: "It reads something too far away",
  prune_copy: "A register copy would do",
  prune_outranked: "Another ranks higher",
  prune_no_benefit: "What it frees has other uses",
  prune_conflict: "It conflicts with another insert",
  prune_cutoff: "It is past the vreg cutoff",
};

export function predict({
  kind,
  details: { candidate, differs },
}: Step<Details>): Prediction | null {
  if (!candidate) return null;
  const subject = `\`${candidate.register} = ${candidate.form}\``;
  if (kind === "check")
    return {
      question: `Does ${subject} always give the same value as before?`,
      choices: ["Yes", "No"],
      answer: Number(differs),
    };
  if (!(kind in FATES)) return null;
  const offered = [
    ...new Set([kind, "accept", "prune_no_benefit", "prune_distance", "prune_covered"]),
  ].slice(0, 4);
  const kinds = Object.keys(FATES).filter((each) => offered.includes(each));
  return {
    question: `What becomes of ${subject}?`,
    choices: kinds.map((each) => FATES[each] ?? each),
    answer: kinds.indexOf(kind),
  };
}
