// The CFG, with each register in its bank's colour and shape and each repair in its place.
import { useAnswer } from "../../engine/use-answer.ts";
import type { PictureProps } from "../../picture/contract.ts";
import { Picture } from "../../picture/Picture.tsx";
import { useMoment, useScene } from "../scene.ts";
import { useTarget } from "./banks.tsx";
import { type Facts, marksOf } from "./marks.ts";
import { explain, modeOf, rivalOf, settingsOf, useChain } from "./state.ts";

/** For "COUNT→DATA ×32" on the row of a repair. */
export const ROOM = { added_badge: 18 };

export function Canvas({ picture }: { picture: PictureProps }) {
  const scene = useScene();
  const { session, notes } = scene;
  const { position, step } = useMoment();
  const compared = useAnswer(notes.panel === "compare" ? { ask: "regbank_compare" } : null);
  const chain = useChain();
  const [explained] = chain;
  const facts: Facts = {
    repairs: [],
    crossings: [],
    target: useTarget(),
    position,
    step,
    foresee: (picture.magnify ?? 1) === 1,
    pinned: settingsOf(scene.options, "pin"),
    chain,
    comparison: compared && {
      ...compared,
      shown: modeOf(session.options),
      against: rivalOf(scene),
    },
    explain: (crossing) => explain(scene, crossing),
  };
  return (
    <Picture
      {...picture}
      question={({ blocks }) => ({ ask: "regbank_marks" as const, blocks })}
      dress={(drawn) => ({ marks: marksOf({ ...facts, ...drawn }) })}
      room={ROOM}
      selected={
        picture.selected ??
        (explained && { block: explained.block, instruction: explained.instruction })
      }
    />
  );
}
