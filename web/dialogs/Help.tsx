// The keys, and the words that the pass on screen uses.
import { useContext } from "preact/hooks";
import { commands } from "../app/commands.ts";
import { Facts, Section } from "../ui/content.tsx";
import { GlossaryContext } from "../ui/glossary.ts";
import { Keys } from "./Keys.tsx";

const PICTURE_KEYS = [
  { title: "Pan the picture, once it has the focus", key: "Shift arrows" },
  { title: "Zoom it, fit it, or show it at full size", key: "+ − 0 1" },
];

export function Help() {
  const words = Object.entries(useContext(GlossaryContext)).sort();
  return (
    <>
      <p>
        Passlens makes the decisions of LLVM 22's back end one at a time, and says why. Paste MIR or
        drop a file anywhere on the page.
      </p>
      <Section title="Keys">
        <ul class="keys">
          {[...commands(), ...PICTURE_KEYS].map(
            ({ title, key }) =>
              key && (
                <li key={key}>
                  {title} <Keys of={key} />
                </li>
              ),
          )}
        </ul>
      </Section>
      <Section title="Words">
        <Facts facts={words} />
      </Section>
    </>
  );
}
