// Changes to try: a pinned bank, another copy cost, another branch probability.
import { useMemo } from "preact/hooks";
import { useAnswer } from "../../engine/use-answer.ts";
import type { LaidEdge, Layout } from "../../picture/protocol.ts";
import { unpack } from "../../picture/unpack.ts";
import { Notice, Section } from "../../ui/content.tsx";
import { Button, NumberInput } from "../../ui/controls.tsx";
import { BlockLink, RegisterLink } from "../../ui/links.tsx";
import { useMoment, useScene } from "../scene.ts";
import { lookOf, MovementChips, useTarget } from "./banks.tsx";
import { ROOM } from "./Canvas.tsx";
import type { TargetSummary } from "./protocol.ts";
import { Pin } from "./Selected.tsx";
import { counted, modeOf, setSetting, settingsOf } from "./state.ts";

const NO_WHAT_IFS = { pin: undefined, "copy-cost": undefined, probability: undefined };
const MOST_BRANCHES = 8;

function Result() {
  const { options, session, setOptions } = useScene();
  const modes = useAnswer({ ask: "regbank_compare" })?.modes;
  const totals = modes?.find(({ mode }) => mode === modeOf(session.options));
  const changed = Object.keys(NO_WHAT_IFS).some((name) => name in options);
  return (
    <Notice tone={totals?.failed ? "bad" : changed ? "accent" : "muted"}>
      <div class="cluster bank-spread bank-result">
        <span role="status">
          {totals?.failed && "The function cannot be mapped."}
          {totals && !totals.failed && (
            <>
              A call costs <b>{totals.cost}</b>, with {counted(totals.crossings, "crossing")}.
            </>
          )}
        </span>
        {changed && <Button onClick={() => setOptions(NO_WHAT_IFS)}>Reset</Button>}
      </div>
    </Notice>
  );
}

function Pins() {
  const { options, selection } = useScene();
  const { step } = useMoment();
  const picked = selection?.kind === "register" ? selection.register : step?.register;
  const registers = new Set(settingsOf(options, "pin").keys());
  if (picked?.startsWith("%")) registers.add(picked);
  return (
    <Section title="Pin a bank">
      {[...registers].map((register) => (
        <div key={register} class="cluster bank-spread">
          <RegisterLink register={register} />
          <Pin register={register} />
        </div>
      ))}
      {registers.size === 0 && <p class="muted">Click a register in the picture to pin it.</p>}
    </Section>
  );
}

/** Those that the user gave at assumed steps, which ask no more once they are set. */
function GivenFacts() {
  const scene = useScene();
  const facts = [...settingsOf(scene.options, "assume")];
  if (facts.length === 0) return null;
  return (
    <Section title="Facts that you set">
      {facts.map(([key, value]) => (
        <div key={key} class="cluster bank-setting">
          <span>
            <code>{key}</code>: {value}
          </span>
          <Button
            look="quiet"
            icon="close"
            label={`Forget ${key}`}
            onClick={() => setSetting(scene, "assume", key)}
          />
        </div>
      ))}
    </Section>
  );
}

function CopyCost({ from, to, cost }: TargetSummary["copy_costs"][number]) {
  const scene = useScene();
  const target = useTarget();
  const key = `${from}:${to}`;
  const set = settingsOf(scene.options, "copy-cost").get(key);
  const name = `copy from ${lookOf(target, from).text} to ${lookOf(target, to).text}`;
  const forbidden = set === "impossible";
  const verb = forbidden ? "Allow" : "Forbid";
  return (
    <div class="cluster bank-setting">
      <MovementChips from={from} to={to} />
      <Button
        aria-label={`${verb} a ${name}`}
        onClick={() => setSetting(scene, "copy-cost", key, forbidden ? undefined : "impossible")}
      >
        {verb}
      </Button>
      <NumberInput
        label={`Cost of a ${name}`}
        value={set === undefined || forbidden ? undefined : Number(set)}
        placeholder={String(cost ?? "none")}
        min={0}
        onChange={(value) => setSetting(scene, "copy-cost", key, value)}
      />
    </div>
  );
}

type Branch = Pick<LaidEdge, "from" | "to" | "probability">;

function Probability({ from, to, probability }: Branch) {
  const scene = useScene();
  const key = `bb.${from}:bb.${to}`;
  const set = settingsOf(scene.options, "probability").get(key);
  return (
    <div class="cluster bank-setting">
      <span>
        <BlockLink block={from} /> → <BlockLink block={to} />
      </span>
      <NumberInput
        label={`Probability from bb.${from} to bb.${to}, in percent`}
        value={set === undefined ? undefined : Number((Number(set) * 100).toFixed(4))}
        placeholder={probability?.replace("%", "")}
        min={0}
        max={100}
        step="any"
        onChange={(percent) => {
          const value = percent === undefined ? undefined : Number((percent / 100).toFixed(6));
          setSetting(scene, "probability", key, value);
        }}
      />
      %
    </div>
  );
}

/** The input's own branches, as they were before any edge was split. */
function branchesOf({ blocks, edges }: Layout): Branch[] {
  const added = new Set(blocks.filter((block) => block.added).map(({ number }) => number));
  const beyond = new Map(edges.map(({ from, to }) => [from, to]));
  return edges
    .filter(({ probability }) => probability !== null)
    .map((edge) => (added.has(edge.to) ? { ...edge, to: beyond.get(edge.to) ?? edge.to } : edge))
    .sort((a, b) => a.from - b.from || a.to - b.to);
}

/** Those of the selected block, or else the first few. */
function Probabilities() {
  const { selection } = useScene();
  const layout = useAnswer({ ask: "layout", ...ROOM });
  const branches = useMemo(() => layout && branchesOf(unpack(layout)), [layout]);
  if (!branches) return null;
  const block =
    selection?.kind === "edge" ? selection.from : selection?.kind === "block" && selection.block;
  const own = branches.filter(({ from }) => from === block);
  const many = branches.length > MOST_BRANCHES;
  const shown = many && own.length > 0 ? own : branches.slice(0, MOST_BRANCHES);
  return (
    <Section title="Branch probabilities">
      {shown.map((branch) => (
        <Probability key={`${branch.from}:${branch.to}`} {...branch} />
      ))}
      {many && <p class="muted">Click a block or an edge in the picture for its branch.</p>}
      {branches.length === 0 && <p class="muted">This function has no branch.</p>}
    </Section>
  );
}

export function WhatIf() {
  const { copy_costs } = useTarget();
  return (
    <div class="stack bank-sections">
      <Result />
      <GivenFacts />
      <Pins />
      <Section title="Copy costs">
        {copy_costs.map((copy) => (
          <CopyCost key={`${copy.from}:${copy.to}`} {...copy} />
        ))}
      </Section>
      <Probabilities />
    </div>
  );
}
