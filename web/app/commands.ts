// The one table behind the shortcuts, the command palette and the list of keys.
import { factsOf, PASSES } from "../views/passes.ts";
import type { Command } from "../views/view.ts";
import {
  chooseFile,
  flipExample,
  resetOptions,
  select,
  setNotes,
  showPass,
  toast,
} from "./actions.ts";
import { toggleTheme } from "./preferences.ts";
import { momentOf, sceneOf } from "./scene.ts";
import { standalone } from "./site.ts";
import { type DialogName, picture, store } from "./state.ts";
import { back, forward, goTo, togglePlay, toNotable } from "./stepping.ts";

export const openDialog = (dialog: DialogName) => () => store.set({ dialog, playing: false });

export function toggleEditor(): void {
  const { pane, compact } = store.state;
  store.set({ pane: pane !== "mir" ? "mir" : compact ? "picture" : "steps", presenting: false });
}

export function togglePresenting(): void {
  setNotes({ panel: undefined });
  store.set({ presenting: !store.state.presenting, quiz: null, whyOpen: !store.state.compact });
}

export const toggleSteps = () =>
  store.set({ pane: store.state.pane === "picture" ? "steps" : "picture" });
export const toggleWhy = () => store.set({ whyOpen: !store.state.whyOpen });
export const toggleLegend = () => store.set({ legendOpen: !store.state.legendOpen });

function dismiss(): void {
  const { legendOpen, address } = store.state;
  if (legendOpen) toggleLegend();
  else if (address.selection) select(null);
  else store.set({ presenting: false, quiz: null });
}

type Exports = typeof import("./exports.ts");

const exporting = (name: keyof Exports) => () =>
  import("./exports.ts")
    .then((exports) => exports[name]())
    .catch((error: Error) => toast(`The export failed: ${error.message}`));

export const EXPORTS: Command[] = [
  { title: "Copy as Markdown", run: exporting("copyMarkdown") },
  { title: "Save the picture as SVG", run: exporting("saveSvg") },
  { title: "Save the picture as PNG", run: exporting("savePng") },
  { title: "Save the input", run: exporting("saveInput") },
  { title: "Save the result", run: exporting("saveResult") },
  { title: "Save the trace", run: exporting("saveTrace") },
  ...(standalone ? [] : [{ title: "Save as one HTML file", run: exporting("saveHtml") }]),
];

const STEPPING: Command[] = [
  { title: "Step forward", key: "ArrowRight", run: forward },
  { title: "Step back", key: "ArrowLeft", run: back },
  { title: "Next notable step", key: "n", run: () => toNotable(1) },
  { title: "Previous notable step", key: "p", run: () => toNotable(-1) },
  { title: "Play or pause", key: " ", run: togglePlay },
  { title: "Go to the start", key: "Home", run: () => goTo(0) },
  { title: "Go to the end", key: "End", run: () => goTo(Number.POSITIVE_INFINITY) },
];

const ABOUT_THE_RUN: Command[] = [
  { title: "Find a register, block or opcode", key: "/", run: openDialog("search") },
  { title: "Choose a function", key: "f", run: openDialog("functions") },
  { title: "Share or export", key: "s", run: openDialog("share") },
  { title: "Presentation mode", key: "P", run: togglePresenting },
  { title: "Show or hide the legend", key: "l", run: toggleLegend },
  { title: "Show or hide the list of steps", key: "[", run: toggleSteps },
  { title: "Show or hide the Why pane", key: "]", run: toggleWhy },
  { title: "Fit the picture", run: () => picture.current?.fit() },
  { title: "Reset options and what-ifs", run: resetOptions },
  { title: "Clear the selection, or leave the presentation", key: "Escape", run: dismiss },
];

const ALWAYS: Command[] = [
  { title: "Open your own MIR", key: "o", run: openDialog("paste") },
  { title: "Open a file", run: chooseFile },
  { title: "Edit the MIR", key: "e", run: toggleEditor },
  { title: "Browse the examples", key: "g", run: openDialog("gallery") },
  { title: "Switch between light and dark", key: "t", run: toggleTheme },
  { title: "Help: keys and words", key: "?", run: openDialog("help") },
  { title: "List all commands", key: "Ctrl+k", run: openDialog("palette") },
  ...PASSES.map(({ name, llvmName }) => ({ title: `Show ${llvmName}`, run: () => showPass(name) })),
];

/** Those that apply now. */
export function commands(): Command[] {
  const { shown, position } = store.state;
  const scene = sceneOf(store.state);
  if (!shown || !scene) return ALWAYS;
  const compare = { title: "Compare with LLVM's own result", run: openDialog("compare") };
  return [
    ...ALWAYS,
    ...(shown.view.commands?.({ ...scene, ...momentOf(store.state), position }) ?? []),
    ...(shown.example ? [{ title: shown.example.flip.label, run: flipExample }] : []),
    ...(factsOf(scene.session.summary.pass)?.resultCommand ? [compare] : []),
    ...ABOUT_THE_RUN,
    ...STEPPING,
    ...EXPORTS,
  ];
}
