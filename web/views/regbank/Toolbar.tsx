// Above the picture: the mode, and the key to the banks' colours.
import { Segmented } from "../../ui/controls.tsx";
import { useScene } from "../scene.ts";
import { BankChip, useTarget } from "./banks.tsx";
import { MODES, modeOf, setMode } from "./state.ts";

export function Toolbar() {
  const scene = useScene();
  return (
    <>
      <Segmented
        label="Mode"
        value={modeOf(scene.options)}
        choices={MODES}
        onChange={(mode) => setMode(scene, mode)}
      />
      <ul class="bank-key" aria-label="Banks">
        {useTarget().banks.map(({ name }) => (
          <li key={name}>
            <BankChip bank={name} />
          </li>
        ))}
      </ul>
    </>
  );
}
