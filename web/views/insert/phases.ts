// What the page calls each phase.
import type { Phase } from "./protocol.ts";

export const PHASE_TITLES: Record<Phase, string> = {
  dead_code: "Dead code",
  tracking: "Bit tracking",
  ordering: "Ordering",
  collection: "Found",
  removable: "Removable sets",
  empty: "Empty sets",
  covered: "Covered sets",
  distance: "Distance",
  copies: "Register copies",
  ranking: "Ranking",
  benefit: "Benefit",
  conflicts: "Conflicts",
  cutoff: "Vreg cutoff",
  generation: "Generated",
  check: "Checker",
};
