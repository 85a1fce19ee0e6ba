// The target: AArch64, one of those that ship, or a description that the user edits.
import dsp from "../../../examples/targets/dsp.json?raw";
import twoBanks from "../../../examples/targets/two-banks.json?raw";
import vectorAdd from "../../../examples/targets/vector-add.json?raw";
import { Notice } from "../../ui/content.tsx";
import { Button, Field, Select } from "../../ui/controls.tsx";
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

export function Target() {
  const { options, failure, setOptions, openExample } = useScene();
  const { target } = options as RegbankOptions;
  const known = SHIPPED.find(({ value }) => value === target);
  const own = target !== undefined && !known ? [{ value: target, label: "Your own" }] : [];
  return (
    <div class="stack">
      <Field label="Target">
        <Select<string | undefined>
          label="Target"
          value={target}
          choices={[{ value: undefined, label: "AArch64" }, ...SHIPPED, ...own]}
          // Pins and copy costs name the banks of the target that is being left.
          onChange={(text) => setOptions({ target: text, pin: undefined, "copy-cost": undefined })}
        />
      </Field>
      {target === undefined && (
        <p class="muted">
          LLVM 22's own rules. Choose another target to see a description in JSON, which you can
          edit here and which travels in the link.
        </p>
      )}
      {known && (
        <>
          <p class="muted">{known.description}</p>
          <div>
            <Button onClick={() => openExample(known.example)}>Open its example</Button>
          </div>
        </>
      )}
      {target !== undefined && (
        <textarea
          class="input"
          aria-label="Target description, in JSON"
          aria-invalid={failure !== null}
          rows={14}
          spellcheck={false}
          autocapitalize="off"
          value={target}
          onInput={({ currentTarget }) => setOptions({ target: currentTarget.value })}
        />
      )}
      {target !== undefined && failure && (
        <div class="bank-fault">
          <Notice tone="bad">{failure.message}</Notice>
        </div>
      )}
    </div>
  );
}
