// Every command, by name. On a phone it is the menu.
import { useState } from "preact/hooks";
import { commands } from "../app/commands.ts";
import { mentions } from "../model/steps.ts";
import { Keys } from "./Keys.tsx";
import { Picker } from "./Picker.tsx";

export function Palette() {
  const [query, setQuery] = useState("");
  const items = commands().filter(({ title, key }) => key !== "Ctrl+k" && mentions(title, query));
  const status = items.length > 0 ? "" : "No command has that name.";
  return (
    <Picker
      label="Search the commands"
      {...{ query, items, status }}
      onQuery={setQuery}
      onPick={({ run }) => run()}
    >
      {({ title, key }) => (
        <>
          <span>{title}</span>
          {key && <Keys of={key} />}
        </>
      )}
    </Picker>
  );
}
