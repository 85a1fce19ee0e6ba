// The target: AArch64, one of those that ship, or a description that the user edits.
import { useState } from "preact/hooks";
import dsp from "../../../examples/targets/dsp.json?raw";
import twoBanks from "../../../examples/targets/two-banks.json?raw";
import vectorAdd from "../../../examples/targets/vector-add.json?raw";
import { Complaint, Notice, Section } from "../../ui/content.tsx";
import { Button, Select } from "../../ui/controls.tsx";
import { useScene } from "../scene.ts";
import type { RegbankOptions } from "./protocol.ts";

function shipped(text: string, example: string) {
  const { name, description } = JSON.parse(text) as { name: string; description: string };
  return { value: text, label: name, description, example };
}

const SHIPPED = [
  shipped(twoBanks, "regbank/two-banks"),
  shipped(vectorAdd, "regbank/breakdown"),
  shipped(dsp, "regbank/edge-split"),
];

function Editor({ text }: { text: string }) {
  const { failure, setOptions } = useScene();
  const [large, setLarge] = useState(false);
  return (
    <div class="bank-editor" data-large={large || undefined}>
      <div class="cluster bank-spread">
        <span class="muted">Each edit runs at once.</span>
        <Button look="quiet" icon={large ? "down" : "up"} onClick={() => setLarge(!large)}>
          {large ? "Shrink" : "Enlarge"}
        </Button>
      </div>
      {failure && (
        <Notice tone="bad">
          <Complaint text={failure.message} />
        </Notice>
      )}
      <textarea
        class="input"
        aria-label="Target description, in JSON"
        aria-invalid={failure !== null}
        spellcheck={false}
        autocapitalize="off"
        value={text}
        onInput={({ currentTarget }) => setOptions({ target: currentTarget.value })}
      />
    </div>
  );
}

export function Target() {
  const { options, setOptions, openExample } = useScene();
  const { target } = options as RegbankOptions;
  const known = SHIPPED.find(({ value }) => value === target);
  const own = target !== undefined && !known ? [{ value: target, label: "Your own" }] : [];
  return (
    <>
      <div class="cluster bank-spread">
        <Select<string | undefined>
          label="Target"
          value={target}
          choices={[{ value: undefined, label: "AArch64" }, ...SHIPPED, ...own]}
          // Pins and copy costs name the banks of the target that is being left.
          onChange={(text) => setOptions({ target: text, pin: undefined, "copy-cost": undefined })}
        />
        {known && <Button onClick={() => openExample(known.example)}>Open its example</Button>}
      </div>
      {target !== undefined ? (
        <Editor text={target} />
      ) : (
        <Section title="Targets that you can edit">
          {SHIPPED.map(({ label, description, example }) => (
            <p key={label}>
              <button type="button" class="link" onClick={() => openExample(example)}>
                {label}
              </button>
              . <span class="muted">{description}</span>
            </p>
          ))}
        </Section>
      )}
    </>
  );
}
