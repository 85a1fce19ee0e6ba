// Lets the user set a fact that the input lacks and that a step had to assume.
import { Notice } from "../../ui/content.tsx";
import { Button, Field, Select } from "../../ui/controls.tsx";
import { useScene } from "../scene.ts";
import type { MissingFact } from "./protocol.ts";

const CHOICES = {
  argument: [
    { value: "none", label: "Not extended" },
    ...[1, 8, 16].map((bits) => ({ value: `zext${bits}`, label: `zeroext i${bits}` })),
    ...[8, 16].map((bits) => ({ value: `sext${bits}`, label: `signext i${bits}` })),
  ],
  alignment: [1, 2, 4, 8, 16, 32, 64, 128].map((bytes) => ({
    value: `${bytes}`,
    label: `Aligned to ${bytes}`,
  })),
};

export function Fact({ missing: { option, key } }: { missing: MissingFact }) {
  const { options, setOptions } = useScene();
  const others = [options[option] ?? []].flat().map(String);
  const set = (value: string) => value && setOptions({ [option]: [...others, `${key}=${value}`] });
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    set(String(new FormData(event.currentTarget as HTMLFormElement).get("known")).trim());
  };
  return (
    <Notice tone="warning">
      {option === "opcode" ? (
        <form class="cluster" onSubmit={submit}>
          <Field label={`Treat ${key} as`}>
            <input class="input" name="known" placeholder="A2_add" spellcheck={false} required />
          </Field>
          <Button type="submit">Set</Button>
        </form>
      ) : (
        <Field label={`${key} is`}>
          <Select
            label={`${key} is`}
            value=""
            choices={[{ value: "", label: "Unknown" }, ...CHOICES[option]]}
            onChange={set}
          />
        </Field>
      )}
    </Notice>
  );
}
