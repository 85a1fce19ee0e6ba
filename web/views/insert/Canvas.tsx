// The centre of the view: the CFG, marked with the candidate in question, above its bits.
import { useMemo } from "preact/hooks";
import type { Answer } from "../../engine/questions.ts";
import { useAnswer } from "../../engine/use-answer.ts";
import type { Marks, PictureProps, RowMark } from "../../picture/contract.ts";
import { Picture } from "../../picture/Picture.tsx";
import type { Row } from "../../picture/protocol.ts";
import { useMoment } from "../scene.ts";
import { BitsPane } from "./BitsPane.tsx";
import type { Bits, Candidate, Details } from "./protocol.ts";
import { slotsOf } from "./strip-geometry.ts";
import { counted, useFreshSubject } from "./subject.ts";

export const ROOM = { badge: 13 };

function partIn(candidate: Candidate | undefined, row: Row): RowMark | undefined {
  const register = row.tokens.find((token) => token.defines)?.register;
  if (!candidate || !register) return undefined;
  if (candidate.removable?.includes(register))
    return { highlight: "warning", badge: "removable", badgeTone: "warning" };
  const parts = (["source", "field"] as const).filter((part) => candidate[part] === register);
  return parts.length ? { badge: parts.join(", "), badgeTone: "muted" } : undefined;
}

function tally({ found, living }: { found: number; living: number }): RowMark | undefined {
  if (!found) return undefined;
  return living
    ? { badge: counted(living, "candidate"), badgeTone: "accent" }
    : { badge: `${found} pruned`, badgeTone: "bad" };
}

function marksOf(
  state: Answer<"insert_rows"> | undefined,
  bits: Bits | null,
  slots: ReadonlyMap<string, number>,
): Marks {
  const rows = new Map(state?.rows.map((row) => [row.instruction, row]));
  const unreached = new Set(state?.unreached);
  return {
    register({ register = "" }) {
      const slot = slots.get(register);
      return slot === undefined ? undefined : { slot };
    },
    row(row) {
      const known = rows.get(row.instruction);
      if (!known || row.presence !== "present") return undefined;
      return { title: known.cell, ...(partIn(bits?.candidate, row) ?? tally(known)) };
    },
    block: (block) => (unreached.has(block) ? { faded: true, badge: "not reached" } : undefined),
  };
}

export function Canvas({ picture }: { picture: PictureProps }) {
  const { position: at, step: made, predicted } = useMoment<Details>();
  const step = predicted ?? made;
  const subject = useFreshSubject();
  const selected = useAnswer(subject && { ask: "insert_bits", ...subject, at });
  const bits = selected ?? (step?.details.strips ? (step.details as Bits) : null);
  const slots = useMemo(() => slotsOf(bits?.strips ?? []), [bits]);
  return (
    <div class="insert-canvas">
      <div>
        <Picture
          {...picture}
          room={ROOM}
          question={({ instructions }) => ({ ask: "insert_rows" as const, instructions })}
          dress={(state) => ({ marks: marksOf(state, bits, slots) })}
        />
      </div>
      <BitsPane bits={bits} slots={slots} />
    </div>
  );
}
