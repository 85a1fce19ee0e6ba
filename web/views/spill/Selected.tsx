// The selection's card: a bundle's sums, or the what-if that belongs to a place.
import { useAnswer } from "../../engine/use-answer.ts";
import type { Selection } from "../../model/address.ts";
import { Button } from "../../ui/controls.tsx";
import { useAnswerNow, useScene } from "../scene.ts";
import { Sums, Terms } from "./Details.tsx";
import { showProblem } from "./Problems.tsx";
import { bundleOf } from "./selection.tsx";
import { BlockEditor, PlaceEditor, ProbabilityEditor } from "./WhatIf.tsx";

function BundleCard({ bundle }: { bundle: number }) {
  const answer = useAnswerNow({ ask: "spill_bundle", bundle });
  if (!answer) return null;
  if (!answer.weighing) return <p class="muted">No constraint or link has reached this bundle.</p>;
  return (
    <>
      <Sums weighing={answer.weighing} />
      {answer.terms.length > 0 && <Terms terms={answer.terms} count={answer.term_count} />}
    </>
  );
}

function RegisterCard({ register, shown }: { register: string; shown: string }) {
  const scene = useScene();
  const list = useAnswer({ ask: "spill_problems", register });
  const first = list?.problems[0];
  if (!list || register === shown) return null;
  if (!first) return <p class="muted">There is no placement problem for this register.</p>;
  return <Button onClick={() => showProblem(scene, first.problem)}>Place {register}</Button>;
}

export function Selected({ selection }: { selection: Selection }) {
  const solved = useAnswer({ ask: "spill_outcome" })?.solved;
  const bundle = bundleOf(selection);
  if (!solved) return null;
  const interference = solved.has_interference;
  switch (selection.kind) {
    case "item":
      return bundle === undefined ? null : <BundleCard bundle={bundle} />;
    case "register":
      return (
        <>
          <RegisterCard register={selection.register} shown={solved.original} />
          {selection.instruction !== undefined && (
            <PlaceEditor
              place={{ instruction: selection.instruction }}
              interference={interference}
            />
          )}
        </>
      );
    case "edge":
      return <ProbabilityEditor from={selection.from} to={selection.to} />;
    case "block":
      return <BlockEditor block={selection.block} interference={interference} />;
    case "instruction":
      return (
        <PlaceEditor place={{ instruction: selection.instruction }} interference={interference} />
      );
    case "border":
      return (
        <PlaceEditor
          place={{ block: selection.block, side: selection.side }}
          interference={interference}
        />
      );
  }
}
