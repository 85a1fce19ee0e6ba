// What teaches the picture: its legend, its words, and the question to put to a class.
import type { Step } from "../../engine/questions.ts";
import { Chip } from "../../ui/content.tsx";
import type { LegendEntry, Prediction } from "../view.ts";
import { SIGNS } from "./marks.ts";
import type { Alternative } from "./protocol.ts";
import { alternativesOf, letterOf } from "./state.ts";

const sign = (text: string, tone?: string) => (
  <span class="bank-sign" data-tone={tone}>
    {text}
  </span>
);

export const LEGEND: LegendEntry[] = [
  { mark: <Chip slot="none">%1</Chip>, meaning: "A register with no bank yet." },
  { mark: <Chip slot={0}>%1</Chip>, meaning: "On the first bank: AArch64's GPR." },
  { mark: <Chip slot={1}>%1</Chip>, meaning: "On the second: AArch64's FPR." },
  { mark: sign("◇", "accent"), meaning: "A repair, proposed or to come." },
  { mark: sign("◆", "accent"), meaning: "A repair that is applied." },
  { mark: sign("◆", "warning"), meaning: "A crossing that is no repair." },
  { mark: sign(SIGNS.crossing), meaning: "A phi's input on another bank." },
  { mark: sign(SIGNS.reassign), meaning: "Assigned here, with no copy." },
  { mark: sign(SIGNS.impossible, "bad"), meaning: "A repair that is impossible." },
  { mark: sign(SIGNS.pinned), meaning: "Pinned by a what-if." },
];

export const GLOSSARY = {
  bank: "A family of registers that hold the same kinds of value. Moving a value within a bank is nearly free; moving it to another takes an instruction.",
  gpr: "AArch64's general-purpose registers, w0 and x0 onwards: integers and pointers.",
  fpr: "AArch64's floating-point and vector registers, s0, d0 and q0 onwards.",
  mapping: "A bank for each operand of one instruction, with the cost of running it that way.",
  repair:
    "Code that RegBankSelect inserts, usually a COPY, when a value is not on the bank where an instruction's mapping wants it.",
  crossing:
    "A place where a value changes banks: a copy, a bitcast or a phi's input. On AArch64 it becomes an fmov, unless a later pass merges or removes it.",
  fmov: "The AArch64 instruction that moves a value between an integer and a floating-point register.",
  avoidable: "The cheapest assignment of banks does without it, or makes it somewhere colder.",
  breakdown:
    "A mapping that holds one value in several registers. Its repairs unmerge the value into parts, or merge the parts.",
  "critical edge":
    "An edge from a block with several successors to one with several predecessors. Code can only go on it in a new block, which splits the edge.",
  optimum:
    "The assignment of banks with the lowest cost over the whole function, each crossing weighed by its frequency. It is Passlens's own: LLVM has no such mode.",
  pin: "Fixes a register's bank before the pass starts, to see what follows from it.",
};

/** The opcodes whose bank AArch64 guesses from what is around them. */
const GUESSED = /^G_(PHI|SELECT|\w*LOAD) /;
const AARCH64_BANKS = ["gpr", "fpr"];

function describe({ name, operands }: Alternative, index: number): string {
  const banks = operands.map(({ parts }) => parts.map(({ bank }) => bank).join("+"));
  return `(${letterOf(index)}) ${name}: ${banks.join(", ")}`;
}

export function predict(step: Step): Prediction | null {
  const { kind, notable, register, sentence } = step;
  const alternatives = alternativesOf(step);
  const winner = alternatives.findIndex(({ chosen }) => chosen);
  const operands = alternatives[winner]?.operands;
  if (!operands?.length) return null;
  if (alternatives.length > 1) {
    // Greedy shows its sums a step before it chooses, so that is the last moment to ask.
    const open = kind === "weigh" || (notable && step.llvm_function === null);
    const question = `Which mapping is the cheapest for ${register}?`;
    return open ? { question, choices: alternatives.map(describe), answer: winner } : null;
  }
  const bank = AARCH64_BANKS.indexOf(operands[0]?.parts[0]?.bank ?? "");
  if (bank >= 0 && GUESSED.test(sentence))
    return { question: `Which bank does ${register} get?`, choices: ["GPR", "FPR"], answer: bank };
  if (!notable) return null;
  const repairs = operands.filter(({ repair }) => repair === "insert").length;
  return {
    question: "How many of the marked instruction's operands need a repair?",
    choices: ["None", "One", "Two or more"],
    answer: Math.min(repairs, 2),
  };
}
