// Bundles as things to select, and the what-ifs as entries of a run's options.
import type { Options, Selection } from "../../model/address.ts";
import { useScene } from "../scene.ts";
import type { State } from "./protocol.ts";
import { Capsule, capsuleWidth, Inline } from "./shapes.tsx";

export const selectionOf = (bundle: number): Selection => ({ kind: "item", item: `EB#${bundle}` });

export function bundleOf(selection: Selection | null): number | undefined {
  const digits = selection?.kind === "item" && /^EB#(\d+)$/.exec(selection.item)?.[1];
  return digits ? Number(digits) : undefined;
}

export function BundleLink({ bundle, state }: { bundle: number; state?: State | undefined }) {
  const { select } = useScene();
  return (
    <button
      type="button"
      class="spill-bundle-link"
      aria-label={`EB#${bundle}${state ? `, ${state}` : ""}`}
      onClick={() => select(selectionOf(bundle))}
    >
      <Inline width={capsuleWidth(bundle) + 2}>
        <Capsule bundle={bundle} state={state} />
      </Inline>
    </button>
  );
}

export const WHAT_IFS = ["probability", "interference", "constraint"] as const;
type WhatIf = (typeof WHAT_IFS)[number];

export function settingsOf(options: Options, name: WhatIf): readonly string[] {
  const value = options[name];
  return Array.isArray(value) ? value : [];
}

export function settingAt(options: Options, name: WhatIf, place: string): string | undefined {
  return settingsOf(options, name)
    .find((each) => each.startsWith(`${place}=`))
    ?.slice(place.length + 1);
}

/** The options' patch that sets a place, in place of what was set there or within it. */
export function withSetting(options: Options, name: WhatIf, place: string, value?: string) {
  const others = settingsOf(options, name).filter(
    (each) => !each.startsWith(`${place}=`) && !each.startsWith(`${place}:`),
  );
  return { [name]: value === undefined ? others : [...others, `${place}=${value}`] };
}
