// Whichever dialog is open, in the browser's own modal element.
import type { ComponentType } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type DialogName, store, useStore } from "../app/state.ts";
import { Boundary } from "../ui/Boundary.tsx";
import { Button } from "../ui/controls.tsx";
import { Compare } from "./Compare.tsx";
import { Functions } from "./Functions.tsx";
import { Gallery } from "./Gallery.tsx";
import { Help } from "./Help.tsx";
import { Palette } from "./Palette.tsx";
import { Paste } from "./Paste.tsx";
import { Search } from "./Search.tsx";
import { Share } from "./Share.tsx";
import "./dialogs.css";

const DIALOGS: Record<DialogName, [string, ComponentType]> = {
  gallery: ["Examples", Gallery],
  functions: ["Functions", Functions],
  palette: ["Commands", Palette],
  search: ["Find", Search],
  share: ["Share", Share],
  help: ["Help", Help],
  compare: ["Compare with LLVM's own result", Compare],
  paste: ["Open your own MIR", Paste],
};

function Dialog({ name }: { name: DialogName }) {
  const [title, Content] = DIALOGS[name];
  const element = useRef<HTMLDialogElement>(null);
  const close = () => store.state.dialog === name && store.set({ dialog: null });
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    // On a phone the keyboard would cover what the user came to see.
    const field = dialog?.querySelector<HTMLElement>("input, textarea");
    ((!store.state.compact && field) || dialog)?.focus();
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={element}
      class="dialog"
      data-name={name}
      aria-label={title}
      tabIndex={-1}
      onCancel={close}
      onPointerDown={(event) => event.target === element.current && close()}
    >
      <div class="heading">
        <h2>{title}</h2>
        <Button look="quiet" icon="close" label="Close" onClick={close} />
      </div>
      <div class="contents" tabIndex={name === "help" ? 0 : undefined}>
        <Boundary>
          <Content />
        </Boundary>
      </div>
    </dialog>
  );
}

export function Dialogs() {
  const { dialog } = useStore("dialog");
  return dialog && <Dialog key={dialog} name={dialog} />;
}
