// The pass's options: the two that matter most in the toolbar, and the rest in a panel.
import { useAnswer } from "../../engine/use-answer.ts";
import { Facts, Section } from "../../ui/content.tsx";
import { Button, Field, NumberInput, Segmented, Switch } from "../../ui/controls.tsx";
import { useScene } from "../scene.ts";
import { counted } from "./subject.ts";

const USUAL_DISTANCE = 30;
const LARGEST = 2 ** 32 - 1;

const LIMITS = [
  [
    "dist-cutoff",
    "Distance cutoff",
    `${USUAL_DISTANCE}`,
    "A source or field this many instructions away is too far.",
  ],
  [
    "vreg-cutoff",
    "Vreg cutoff",
    "none",
    "Only registers that llc numbers below this are replaced.",
  ],
  ["max-ifmap", "Registers with candidates", "1024", "Collection stops at this cap."],
  [
    "max-orl",
    "Available registers",
    "4096",
    "Past this cap, the last in the order of cells is dropped.",
  ],
] as const;

const FACT_OPTIONS = ["argument", "alignment", "opcode"];

const RULES = [
  {
    value: false,
    label: "all0",
    title: "Accept if every register that the definition reads becomes unused",
  },
  { value: true, label: "has0", title: "Accept if any of them does" },
];

export function Toolbar() {
  const { options, setOptions, session } = useScene();
  const distance = Number(options["dist-cutoff"] ?? USUAL_DISTANCE);
  const inserts = useAnswer({ ask: "insert_funnel", at: session.summary.steps })?.stages.at(
    -1,
  )?.survivors;
  const drag = (value: number) =>
    setOptions({ "dist-cutoff": value === USUAL_DISTANCE ? undefined : value });
  return (
    <>
      <Segmented
        label="Selection rule"
        value={options.has0 === true}
        choices={RULES}
        onChange={(has0) => setOptions({ has0: has0 || undefined, all0: undefined })}
      />
      <label class="distance-control">
        <span class="muted">Distance</span>
        <input
          type="range"
          aria-label="Distance cutoff"
          min={0}
          max={Math.max(100, distance)}
          value={distance}
          onInput={(event) => drag(event.currentTarget.valueAsNumber)}
        />
        <b>{distance}</b>
      </label>
      {inserts !== undefined && (
        <output
          class="badge insert-count"
          data-tone={inserts ? "good" : "muted"}
          aria-label="Result"
        >
          {counted(inserts, "insert")}
        </output>
      )}
    </>
  );
}

function Timing() {
  const { options, setOptions } = useScene();
  const times = useAnswer({ ask: "timing" })?.times ?? [];
  const choices = [
    { value: "", label: "Off" },
    { value: "timing", label: "Total" },
    { value: "timing-detail", label: "Per phase" },
  ];
  const chosen = choices.findLast(({ value }) => options[value])?.value ?? "";
  const choose = (option: string) =>
    setOptions({
      timing: undefined,
      "timing-detail": undefined,
      ...(option && { [option]: true }),
    });
  return (
    <Section title="Timing">
      <div>
        <Segmented label="Timing" value={chosen} choices={choices} onChange={choose} />
      </div>
      {times.length > 0 && (
        <Facts facts={times.map(({ name, milliseconds }) => [name, `${milliseconds} ms`])} />
      )}
    </Section>
  );
}

export function OptionsPanel() {
  const { options, setOptions } = useScene();
  const facts = FACT_OPTIONS.flatMap((option) => [options[option] ?? []].flat());
  const forget = () =>
    setOptions(Object.fromEntries(FACT_OPTIONS.map((option) => [option, undefined])));
  return (
    <div class="stack">
      <Switch
        label="Also build constants with inserts"
        checked={options.const === true}
        onChange={(on) => setOptions({ const: on || undefined })}
      />
      {LIMITS.map(([option, label, usual, hint]) => (
        <Field key={option} label={label} hint={hint}>
          <NumberInput
            label={label}
            value={option in options ? Number(options[option]) : undefined}
            placeholder={usual}
            min={0}
            max={LARGEST}
            onChange={(value) => setOptions({ [option]: value })}
          />
        </Field>
      ))}
      <Timing />
      {facts.length > 0 && (
        <Section title="Facts that you have set">
          <div class="cluster">
            {facts.map((fact) => (
              <code key={fact}>{fact}</code>
            ))}
            <Button onClick={forget}>Forget them</Button>
          </div>
        </Section>
      )}
    </div>
  );
}
