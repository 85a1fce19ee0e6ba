// The CFG with the network on it, under the worklist and the course of the cost.
import type { Answer } from "../../engine/questions.ts";
import { useAnswer } from "../../engine/use-answer.ts";
import type { Diamond, Dress, Marks, PictureProps, Visible } from "../../picture/contract.ts";
import { Picture } from "../../picture/Picture.tsx";
import type { Room } from "../../picture/protocol.ts";
import { useMoment, useScene } from "../scene.ts";
import type { Scene } from "../view.ts";
import { type Drawn, Network, ROOM, Wiring } from "./Network.tsx";
import type { CostItem, Details, Solved } from "./protocol.ts";
import { Strip } from "./Strip.tsx";
import { bundleOf, selectionOf } from "./selection.tsx";

/** The engine lists a spill and a reload at one site in turn, and they share a diamond. */
function diamondsOf(items: readonly CostItem[], drawn: Drawn): Diamond[] {
  const bySite = new Map<string, Diamond>();
  for (const { block, instruction, after, kind, cost, reason } of items) {
    if (block === undefined || !drawn.blocks.has(block)) continue;
    const key = [block, instruction, after].join();
    const earlier = bySite.get(key);
    bySite.set(key, {
      site:
        instruction === undefined
          ? { block, side: after ? "end" : "start" }
          : { instruction, side: after ? "after" : "before" },
      state: "applied",
      tone: "bad",
      label: `${earlier ? `${earlier.label}, ` : ""}${kind} ${cost}`,
      title: `A ${kind}, because ${reason}`,
    });
  }
  return [...bySite.values()];
}

function marksOf(
  drawn: Drawn,
  solved: Solved,
  details: Details | undefined,
  ended: boolean,
): Marks {
  const added = new Set(details?.terms?.map(({ block }) => block));
  return {
    register: ({ register }) => (register === solved.original ? { slot: 0 } : undefined),
    row: ({ instruction }, block) =>
      drawn.blocks.get(block)?.busy?.includes(instruction)
        ? {
            highlight: "warning",
            badge: "busy",
            badgeTone: "warning",
            title: "The candidate register is taken here",
          }
        : undefined,
    block: (block) => {
      const marks = drawn.blocks.get(block);
      return {
        faded: marks?.live === false,
        ...(added.has(block) && { highlight: "accent" }),
        ...(marks?.busy && { outline: "warning" }),
      };
    },
    diamonds: ended ? diamondsOf(solved.shown.spill_code, drawn) : [],
  };
}

export function roomOf(solved: Solved | undefined, notes: Scene["notes"]): Room {
  return { ...ROOM, only: notes.code === "all" ? undefined : solved?.relevant };
}

export function Canvas({ picture }: { picture: PictureProps }) {
  const { selection, select, notes } = useScene();
  const { step } = useMoment<Details>();
  const outcome = useAnswer({ ask: "spill_outcome" });
  if (!outcome) return <div class="spill-canvas" />;
  const { solved } = outcome;
  const ended = step?.kind === "finish" || step?.kind === "give_up";

  const question = ({ blocks, detail }: Visible) =>
    solved ? ({ ask: "spill_marks", blocks, brief: detail === "shapes" } as const) : null;

  function dress(answer: Answer<"spill_marks"> | undefined): Dress {
    const drawn: Drawn = {
      blocks: new Map(answer?.blocks.map((each) => [each.block, each])),
      bundles: new Map(answer?.bundles.map((each) => [each.bundle, each])),
      current: step?.details.update?.bundle,
      selected: bundleOf(selection),
      differing: new Set(ended ? solved?.differing.map(({ bundle }) => bundle) : []),
      onSelect: (bundle) => select(selectionOf(bundle)),
    };
    return {
      marks: solved && marksOf(drawn, solved, step?.details, ended),
      underlay: (scene) => <Wiring scene={scene} drawn={drawn} />,
      overlay: (scene) => <Network scene={scene} drawn={drawn} />,
    };
  }

  return (
    <div class="spill-canvas">
      {solved && <Strip solved={solved} />}
      <div class="spill-picture">
        <Picture
          {...picture}
          borders
          room={roomOf(solved, notes)}
          question={question}
          dress={dress}
        />
      </div>
    </div>
  );
}
