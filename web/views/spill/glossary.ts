// Plain definitions of SpillPlacement's words.
export const GLOSSARY: Record<string, string> = {
  bundle:
    "Edges that meet at a block's exit or entry. No code can go on an edge, so a value must be in the same place on all of them: in a register, or on the stack.",
  bias: "A bundle's own pull: the frequencies of the blocks that want the value in a register, or on the stack, at a border in that bundle.",
  neighbours:
    "The pull of the linked bundles that have already chosen this side, each with the weight of its link.",
  link: "A transparent block ties the bundles at its two ends together. If they differ, the block needs a spill or a reload, which costs its frequency.",
  transparent:
    "The value passes through the block unused, and nothing else takes the register there.",
  threshold:
    "How far one sum must lead for the bundle to decide: the entry frequency over 8,192. A bundle that stays undecided ends on the stack.",
  worklist:
    "The bundles that wait for an update; the last one in is the first out. A bundle that takes or leaves the register adds the neighbours that disagree with it.",
  positive: "A bundle that has chosen the register.",
  region:
    "The blocks that are in the problem so far. It starts with those that use the value, and grows outward from the bundles that choose the register.",
  "compact region":
    "The part of a live range that deserves a register whichever one it is. It is found by letting every block that does not use the value prefer the stack.",
  candidate: "The physical register that the greedy allocator is trying for this value.",
  interference:
    "Where the candidate register is taken, by another value or by a call that clobbers it.",
  spill: "A store of the value from its register to the stack.",
  reload: "A load of the value from the stack into a register.",
  "static cost":
    "Spill code that the interference forces inside blocks with uses, whatever the bundles choose.",
  perfect:
    "LLVM's word for a result with every active bundle in a register. It may still need spill code.",
  "minimum cut":
    "The cheapest way to divide a network in two. Spill placement is exactly that problem, so it gives the lowest cost possible.",
  prefreg: "The block would like the value in a register at this border.",
  prefspill: "The block would like the value on the stack at this border.",
  prefboth: "The border is part of the problem, but pulls neither way.",
  mustspill: "The register is taken at this very border, so the value has to be on the stack.",
  dontcare: "The block has no wish at this border.",
  "recorded problem":
    "The very problem that LLVM's allocator posed in a real compile, as passlens-record saw it.",
  "assumed problem":
    "Plain MIR does not say which registers are taken where. The candidate is assumed to be free except at calls; select an instruction, a block or a border to change that.",
};
