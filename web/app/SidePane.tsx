// The left pane: the list of decisions, the editor, or an example's C.
import { useEffect, useState } from "preact/hooks";
import { Boundary, lazy } from "../ui/Boundary.tsx";
import { type Choice, Tabs } from "../ui/controls.tsx";
import { type Pane, store, useStore } from "./state.ts";

const StepList = lazy(async () => (await import("./StepList.tsx")).StepList);
const Editor = lazy(async () => (await import("../editor/Editor.tsx")).Editor);

const TITLES: Record<Pane, string> = {
  picture: "Picture",
  steps: "Steps",
  mir: "MIR",
  source: "Source",
};

export function PaneTabs() {
  const { pane, compact, shown } = useStore("pane", "compact", "shown");
  const offered = { picture: compact, steps: true, mir: true, source: shown?.example?.readSource };
  const choices: Choice<Pane>[] = (Object.keys(TITLES) as Pane[])
    .filter((value) => offered[value] || value === pane)
    .map((value) => ({ value, label: TITLES[value] }));
  const onChange = (next: Pane) => store.set({ pane: next, ...(compact && { whyOpen: false }) });
  return <Tabs label="Panes" value={pane} choices={choices} onChange={onChange} />;
}

function ExampleSource() {
  const read = useStore("shown").shown?.example?.readSource;
  const [text, setText] = useState("");
  useEffect(() => void read?.().then(setText), [read]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <pre class="source" tabIndex={0}>
      {read ? text : "Only an example has its source here."}
    </pre>
  );
}

export function SidePane() {
  const { pane, compact, shown } = useStore("pane", "compact", "shown");
  return (
    <div class="side-pane">
      {!compact && <PaneTabs />}
      <div role="tabpanel" aria-label={TITLES[pane]}>
        <Boundary key={pane} retryOn={shown}>
          {pane === "steps" && shown && <StepList />}
          {pane === "mir" && <Editor />}
          {pane === "source" && <ExampleSource />}
        </Boundary>
      </div>
    </div>
  );
}
