// What the whole window takes: shortcuts, a paste anywhere, and a dropped file.
import { openFile, openInput } from "./actions.ts";
import { commands } from "./commands.ts";
import { store } from "./state.ts";

const TAKES_TEXT =
  "textarea, select, [contenteditable], input:not([type=range], [type=radio], [type=checkbox])";
/** These use the arrows, Home and End themselves. */
const TAKES_ARROWS = "[type=radio], [type=range]:not(.scrubber *)";
const TAKES_SPACE = "button, summary, [type=checkbox], [type=radio], [role=button]";

/** The editor is in a shadow root, which hides it from `event.target`. */
function isFrom(event: Event, selector: string): boolean {
  const [target] = event.composedPath();
  return target instanceof Element && target.closest(selector) !== null;
}

function onKey(event: KeyboardEvent): void {
  const control = event.ctrlKey || event.metaKey;
  const key = control ? `Ctrl+${event.key}` : event.key;
  const moves = /^(Arrow|Home|End)/.test(key);
  if (event.defaultPrevented || event.altKey || store.state.dialog) return;
  if (!control && isFrom(event, TAKES_TEXT)) return;
  if (moves && (event.shiftKey || isFrom(event, TAKES_ARROWS))) return;
  if (key === " " && isFrom(event, TAKES_SPACE)) return;
  const command = commands().find((each) => each.key === key);
  if (!command) return;
  event.preventDefault();
  if (moves && store.state.playing) store.set({ playing: false });
  command.run();
}

function onPaste(event: ClipboardEvent): void {
  if (event.defaultPrevented || isFrom(event, TAKES_TEXT)) return;
  const file = event.clipboardData?.files[0];
  const text = event.clipboardData?.getData("text/plain");
  if (file) openFile(file);
  else if (text) openInput({ text });
}

/** In the capturing phase, so that the editor does not insert the file at its caret. */
function onDrag(event: DragEvent): void {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  event.stopPropagation();
  document.body.classList.toggle("dropping", event.type === "dragover");
  const file = event.type === "drop" && event.dataTransfer.files[0];
  if (file) openFile(file);
}

/** After a click on a tab or a choice, the arrows should go on stepping. */
function releaseFocus(event: MouseEvent): void {
  const focused = document.activeElement;
  if (event.detail > 0 && focused?.matches("[type=radio], [role=tab]"))
    (focused as HTMLElement).blur();
}

export function listenForInput(): void {
  addEventListener("keydown", onKey);
  addEventListener("paste", onPaste);
  addEventListener("click", releaseFocus);
  for (const type of ["dragover", "dragleave", "drop"] as const)
    addEventListener(type, onDrag, true);
}
