// The CFG, with each register in its bank's colour and shape and each repair in its place.
import { useState } from "preact/hooks";
import { useAnswer } from "../../engine/use-answer.ts";
import type { PictureProps } from "../../picture/contract.ts";
import { Picture } from "../../picture/Picture.tsx";
import { useScene } from "../scene.ts";
import { useTarget } from "./banks.tsx";
import { marksOf } from "./marks.ts";
import { explain, modeOf, rivalOf, settingsOf, useChain } from "./state.ts";

/** For "COUNT→DATA ×32" on the row of a repair. */
const ROOM = { added_badge: 18 };

export function Canvas({ picture }: { picture: PictureProps }) {
  const scene = useScene();
  const { session, step, notes } = scene;
  const [blocks, setBlocks] = useState<number[]>([]);
  const drawn = useAnswer({ ask: "regbank_marks", at: picture.at, blocks });
  const compared = useAnswer(notes.panel === "compare" ? { ask: "regbank_compare" } : null);
  const chain = useChain();
  const [explained] = chain;
  const marks = marksOf({
    repairs: [],
    crossings: [],
    ...drawn,
    target: useTarget(),
    position: step?.step ?? 0,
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
  });
  return (
    <Picture
      {...picture}
      marks={marks}
      room={ROOM}
      selected={
        picture.selected ??
        (explained && { block: explained.block, instruction: explained.instruction })
      }
      onVisible={(visible) => {
        setBlocks(visible.blocks);
        picture.onVisible?.(visible);
      }}
    />
  );
}
