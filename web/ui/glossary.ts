// Plain definitions of the words that all passes share. A pass's view adds its own.
import { createContext } from "preact";

export const SHARED_GLOSSARY: Record<string, string> = {
  mir: "LLVM's machine IR: a function as the back end holds it, between instruction selection and assembly.",
  phi: "An instruction at the top of a block that takes one of several values, according to the block that control came from.",
  frequency:
    "How often LLVM expects a block or an edge to run, for each time that the function is entered.",
  greedy:
    "Two unrelated things in LLVM. RegBankSelect's Greedy mode takes the cheapest mapping of each instruction in turn. The greedy register allocator comes much later, and is what asks where to spill.",
  notable: "A step where something worth seeing happens. The others are routine, and are folded.",
  assumed:
    "The input lacks a fact that LLVM would read here. The step says what was assumed, and you can set it.",
};

export const GlossaryContext = createContext(SHARED_GLOSSARY);
