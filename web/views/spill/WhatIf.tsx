// Changing the problem: the interference, a border's constraint, a branch's probability.
import { useAnswer } from "../../engine/use-answer.ts";
import { Button, Field, NumberInput, Select, Switch } from "../../ui/controls.tsx";
import { useScene } from "../scene.ts";
import { CONSTRAINTS, type Place } from "./protocol.ts";
import { settingAt, settingsOf, WHAT_IFS, withSetting } from "./selection.tsx";

const CONSTRAINT_CHOICES = [
  { value: undefined, label: "Unchanged" },
  ...CONSTRAINTS.map((name) => ({ value: name, label: name })),
];

export function PlaceEditor({ place, interference }: { place: Place; interference: boolean }) {
  const { options, setOptions } = useScene();
  const answer = useAnswer({ ask: "spill_place", ...place });
  if (!answer) return null;
  const set = (name: "interference" | "constraint", value?: string) =>
    setOptions(withSetting(options, name, answer.place, value));
  const where = place.side
    ? `at the ${place.side}`
    : place.instruction === undefined
      ? "in this block"
      : "at this instruction";
  return (
    <>
      {interference && (
        <Switch
          label={`The register is busy ${where}`}
          checked={answer.busy}
          onChange={(busy) => set("interference", busy ? "busy" : "free")}
        />
      )}
      {place.side && (
        <Field label={`Constraint on the ${place.side}`}>
          <Select
            label={`Constraint on the ${place.side}`}
            value={settingAt(options, "constraint", answer.place)}
            choices={CONSTRAINT_CHOICES}
            onChange={(name) => set("constraint", name)}
          />
        </Field>
      )}
    </>
  );
}

export function ProbabilityEditor({ from, to }: { from: number; to: number }) {
  const { options, setOptions } = useScene();
  const branch = useAnswer({ ask: "spill_place", block: from })?.branches.find(
    (each) => each.to === to,
  );
  const place = `bb.${from}:bb.${to}`;
  const set = settingAt(options, "probability", place);
  if (!branch) return null;
  // Setting one edge moves the block's others, so a block keeps only its latest setting.
  const change = (value: number | undefined) => {
    const { probability = [] } = withSetting(options, "probability", `bb.${from}`);
    const added = value === undefined ? [] : [`${place}=${Number(value.toFixed(6))}`];
    setOptions({ probability: [...probability, ...added] });
  };
  return (
    <Field label={`Probability of going to bb.${to}`}>
      <NumberInput
        label={`Probability of going to bb.${to}`}
        value={set === undefined ? undefined : Number(set)}
        placeholder={branch.probability}
        min={0}
        max={1}
        step="any"
        onChange={change}
      />
    </Field>
  );
}

export function BlockEditor({ block, interference }: { block: number; interference: boolean }) {
  const branches = useAnswer({ ask: "spill_place", block })?.branches ?? [];
  return (
    <>
      <PlaceEditor place={{ block }} interference={interference} />
      <PlaceEditor place={{ block, side: "entry" }} interference={interference} />
      <PlaceEditor place={{ block, side: "exit" }} interference={interference} />
      {branches.slice(0, 4).map(({ to }) => (
        <ProbabilityEditor key={to} from={block} to={to} />
      ))}
    </>
  );
}

export function WhatIfs() {
  const { options, setOptions } = useScene();
  const made = WHAT_IFS.flatMap((name) =>
    settingsOf(options, name).map((setting) => ({ name, setting })),
  );
  const undo = ({ name, setting }: (typeof made)[number]) =>
    setOptions({ [name]: settingsOf(options, name).filter((each) => each !== setting) });
  return (
    <div class="stack">
      <p class="muted">
        Select an instruction, a block or a border to say where the register is busy or to set a
        constraint. Select a branch to change its probability.
      </p>
      {made.map((each) => (
        <div key={each.name + each.setting} class="spill-total">
          <span>
            {each.name} <code>{each.setting}</code>
          </span>
          <Button look="quiet" aria-label={`Undo ${each.setting}`} onClick={() => undo(each)}>
            Undo
          </Button>
        </div>
      ))}
      {made.length > 1 && (
        <Button onClick={() => setOptions(Object.fromEntries(WHAT_IFS.map((name) => [name, []])))}>
          Undo all
        </Button>
      )}
    </div>
  );
}
