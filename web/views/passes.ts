// What the page says of each pass before its view is loaded, and the loading of that view.
import type { View } from "./view.ts";

export interface PassFacts {
  name: string;
  title: string;
  llvmName: string;
  question: string;
  /** Makes the pass's input from LLVM IR. */
  command: string;
  /** Prints LLVM's own result, for a pass whose result is MIR. */
  resultCommand?: string;
}

export const PASSES: readonly PassFacts[] = [
  {
    name: "regbank",
    title: "Banks",
    llvmName: "RegBankSelect",
    question: "Which register bank does each value live in, and where must it cross?",
    command: "llc -mtriple=aarch64 -global-isel -stop-before=regbankselect -o - input.ll",
    resultCommand: "llc -run-pass=regbankselect -o - input.mir",
  },
  {
    name: "spill",
    title: "Spills",
    llvmName: "SpillPlacement",
    question: "Where does a value stay in its register, and where is it on the stack?",
    command: "llc -stop-before=greedy -o - input.ll",
  },
  {
    name: "insert",
    title: "Inserts",
    llvmName: "HexagonGenInsert",
    question: "Which shifts and masks can become one bit-field insert?",
    command: "llc -mtriple=hexagon -stop-before=hexinsert -o - input.ll",
    resultCommand: "llc -run-pass=hexinsert -o - input.mir",
  },
];

export const factsOf = (pass: string | null | undefined) =>
  PASSES.find(({ name }) => name === pass);

const views = import.meta.glob<View>("./*/view.tsx", { import: "default" });

export async function loadView(pass: string): Promise<View> {
  const load = views[`./${pass}/view.tsx`];
  if (!load) throw new Error(`this version of Passlens has no pass named “${pass}”`);
  return load();
}
