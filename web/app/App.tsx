// The frame: a header, three panes and the transport, or on a phone one pane and a sheet.
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { SessionContext } from "../engine/use-answer.ts";
import { Boundary, lazy } from "../ui/Boundary.tsx";
import { GlossaryContext, SHARED_GLOSSARY } from "../ui/glossary.ts";
import { MomentContext, SceneContext } from "../views/scene.ts";
import { Header } from "./Header.tsx";
import { Announcer, Toast } from "./Messages.tsx";
import { PaneTabs, SidePane } from "./SidePane.tsx";
import { Splitter } from "./Splitter.tsx";
import { Stage } from "./Stage.tsx";
import { momentOf, sceneOf } from "./scene.ts";
import { embedded, store, useStore } from "./state.ts";
import { Transport } from "./Transport.tsx";
import { WhyPane } from "./WhyPane.tsx";

const Dialogs = lazy(async () => (await import("../dialogs/Dialogs.tsx")).Dialogs);

function Contexts({ children }: { children: ComponentChildren }) {
  const { shown, address, failure, step, quiz } = useStore(
    "shown",
    "address",
    "failure",
    "step",
    "quiz",
  );
  const { options, selection, notes } = address;
  const chosen = useMemo(
    () => JSON.stringify([options, selection, notes]),
    [options, selection, notes],
  );
  const own = shown?.view.glossary;
  const glossary = useMemo(() => ({ ...SHARED_GLOSSARY, ...own }), [own]);
  const scene = useMemo(() => sceneOf(store.state), [shown, chosen, failure]);
  const moment = useMemo(() => momentOf(store.state), [step, quiz]);
  return (
    <SessionContext.Provider value={shown?.session ?? null}>
      <GlossaryContext.Provider value={glossary}>
        <SceneContext.Provider value={scene}>
          <MomentContext.Provider value={moment}>{children}</MomentContext.Provider>
        </SceneContext.Provider>
      </GlossaryContext.Provider>
    </SessionContext.Provider>
  );
}

export function App() {
  const state = useStore("shown", "compact", "pane", "whyOpen", "presenting", "dialog");
  const { shown, compact, whyOpen, presenting, dialog } = state;
  const pane = presenting ? "picture" : state.pane;
  // Keyed by the pass, so that no view is ever given another pass's answers.
  const pass = shown?.session.summary.pass;
  return (
    <Contexts>
      <div
        class={`app ${compact ? "compact" : "wide"}`}
        data-pane={pane}
        data-why-open={whyOpen || undefined}
        data-presenting={presenting || undefined}
        data-embedded={embedded || undefined}
      >
        <Header />
        <main>
          {compact && !presenting && <PaneTabs />}
          {pane !== "picture" && <SidePane />}
          {pane !== "picture" && !compact && (
            <Splitter key={pane} of={pane === "steps" ? "steps" : "text"} />
          )}
          <Stage key={`stage ${pass}`} />
          {shown && whyOpen && !compact && <Splitter of="why" />}
          {shown && (whyOpen || compact) && <WhyPane key={`why ${pass}`} />}
        </main>
        <Transport />
        <Announcer />
        <Toast />
        <Boundary retryOn={dialog}>{dialog && <Dialogs />}</Boundary>
      </div>
    </Contexts>
  );
}
