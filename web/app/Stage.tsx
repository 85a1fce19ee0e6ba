// The centre: the pass's picture, under its toolbar, with the lesson and any trouble.
import { useMemo } from "preact/hooks";
import { Boundary, lazy } from "../ui/Boundary.tsx";
import { Copyable } from "../ui/Copyable.tsx";
import { Complaint } from "../ui/content.tsx";
import { Button } from "../ui/controls.tsx";
import { useMoment, useScene } from "../views/scene.ts";
import type { View } from "../views/view.ts";
import {
  describeTarget,
  openInput,
  resetOptions,
  returnToShown,
  select,
  showInText,
} from "./actions.ts";
import { openDialog, toggleLegend } from "./commands.ts";
import { FIRST_EXAMPLE } from "./examples.ts";
import { LessonBar } from "./LessonBar.tsx";
import { load } from "./load.ts";
import { Hint } from "./Messages.tsx";
import { type OpenedFile, picture, type Setback, store, useStore } from "./state.ts";

const PRESENTATION_SCALE = 1.4;

const Legend = lazy(async () => (await import("./Legend.tsx")).Legend);

function Canvas({ view }: { view: View }) {
  const { session, selection } = useScene();
  const { position, step, predicted } = useMoment();
  const { presenting } = useStore("presenting");
  const { block, instruction } = predicted ?? step ?? {};
  const current = useMemo(() => ({ block, instruction }), [block, instruction]);
  const selected = selection?.kind === "item" || selection?.kind === "edge" ? null : selection;
  const magnify = presenting ? PRESENTATION_SCALE : 1;
  const props = { session, at: position, current, selected, magnify };
  return <view.Canvas picture={{ ...props, onPick: select, controls: picture }} />;
}

function Trouble({ failure }: { failure: Setback }) {
  const { shown, address, text, pane } = useStore("shown", "address", "text", "pane");
  const edited = pane === "mir" && address.origin !== shown?.address.origin;
  const { line, column, message, command, status } = failure;
  const passing = status === "out-of-memory" || status === "limit";
  return (
    <div class="trouble stack" data-tone={status === "unsupported" ? "warning" : "bad"}>
      <p role="alert">
        {line > 0 && (
          <button type="button" class="link" onClick={() => showInText(failure)}>
            Line {line}, column {column}
          </button>
        )}
        <Complaint
          text={line > 0 ? `: ${message}` : message.charAt(0).toUpperCase() + message.slice(1)}
        />
      </p>
      {failure.output && <Copyable text={failure.output.trimEnd()} label="Copy the message" />}
      {command && <Copyable text={command} label="Copy the command" />}
      <div class="cluster">
        {shown && <span class="muted">The picture is stale: it shows the last good run.</span>}
        {shown && !edited && <Button onClick={returnToShown}>Return to it</Button>}
        {failure.wantsTarget && <Button onClick={describeTarget}>Describe its target</Button>}
        {passing && <Button onClick={() => load(store.state.address)}>Try again</Button>}
        {Object.keys(address.options).length > 0 && line === 0 && (
          <Button onClick={resetOptions}>Reset the options</Button>
        )}
        {!shown && text && (
          <Button onClick={() => store.set({ pane: "mir" })}>Edit the text</Button>
        )}
        {!shown && (
          <Button onClick={() => openInput({ example: FIRST_EXAMPLE })}>Show an example</Button>
        )}
      </div>
    </div>
  );
}

function Commands({ opened: { name, commands } }: { opened: OpenedFile }) {
  return (
    <details class="opened" open={commands.length > 0}>
      <summary>
        Watching <code>{name}</code>
      </summary>
      {commands.length > 0 && <Copyable text={commands.join("\n")} label="Copy the commands" />}
    </details>
  );
}

export function Stage() {
  const state = useStore("shown", "failure", "work", "opened", "legendOpen", "compact");
  const { shown, failure, work, opened, legendOpen, compact } = state;
  const Toolbar = shown?.view.Toolbar;
  const canvas = useMemo(() => shown && <Canvas view={shown.view} />, [shown]);
  return (
    <section class="stage" aria-label="Picture" aria-busy={work !== null}>
      <h2 class="visually-hidden">Picture</h2>
      {opened && <Commands opened={opened} />}
      {shown?.example && <LessonBar example={shown.example} steps={shown.lessonSteps} />}
      {shown && (
        <div class="toolbar">
          <div class="options">
            <Boundary retryOn={shown}>{Toolbar && <Toolbar />}</Boundary>
          </div>
          <Button
            look="quiet"
            icon="search"
            label="Find a register, block or opcode"
            onClick={openDialog("search")}
          />
          <Button
            look="quiet"
            icon="legend"
            label="Legend"
            aria-pressed={legendOpen}
            onClick={toggleLegend}
          >
            {!compact && "Legend"}
          </Button>
        </div>
      )}
      <div class="canvas-frame">
        <div class="canvas" data-stale={failure ? "" : undefined}>
          <Boundary retryOn={shown}>{canvas}</Boundary>
        </div>
        {failure && <Trouble failure={failure} />}
        {work && <p class="work">{work}…</p>}
        {shown && !failure && <Hint />}
        <Boundary>{shown && legendOpen && <Legend />}</Boundary>
      </div>
    </section>
  );
}
