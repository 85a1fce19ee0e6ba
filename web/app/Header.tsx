// What is open, and the ways to open something else or to take this elsewhere.
import iconUrl from "../icon.svg";
import { Button, Segmented } from "../ui/controls.tsx";
import { Icon } from "../ui/Icon.tsx";
import { PASSES } from "../views/passes.ts";
import { showPass } from "./actions.ts";
import { openDialog, toggleEditor, togglePresenting } from "./commands.ts";
import { toggleTheme } from "./preferences.ts";
import { embedded, useStore } from "./state.ts";

const PASS_CHOICES = PASSES.map(({ name, title, llvmName, question }) => ({
  value: name,
  label: title,
  title: `${llvmName}: ${question}`,
}));

/** The example's title, or the user's function. It leads to the others of its kind. */
function Subject() {
  const { shown } = useStore("shown");
  if (!shown) return null;
  const { example, session, description } = shown;
  const count = description.functions.length;
  return (
    <Button
      look="quiet"
      class="subject"
      title={description.description}
      onClick={openDialog(example ? "gallery" : "functions")}
    >
      <span class={example ? undefined : "mono"}>{example?.title ?? session.summary.function}</span>
      {!example && count > 1 && <small class="muted">of {count.toLocaleString("en")}</small>}
      <Icon name="down" />
    </Button>
  );
}

function WideActions() {
  const { shown, pane } = useStore("shown", "pane");
  return (
    <>
      <Button look="quiet" icon="gallery" title="Examples (g)" onClick={openDialog("gallery")}>
        <span class="optional">Examples</span>
      </Button>
      <Button
        look="quiet"
        icon="edit"
        title="Edit (e)"
        aria-pressed={pane === "mir"}
        onClick={toggleEditor}
      >
        <span class="optional">Edit</span>
      </Button>
      <Button
        look="quiet"
        icon="present"
        title="Present (Shift+P)"
        disabled={!shown}
        onClick={togglePresenting}
      >
        <span class="optional">Present</span>
      </Button>
      <Button
        look="quiet"
        icon="share"
        title="Share or export (s)"
        disabled={!shown}
        onClick={openDialog("share")}
      >
        <span class="optional">Share</span>
      </Button>
      <Button look="primary" onClick={openDialog("paste")}>
        Paste MIR
      </Button>
      <Button
        look="quiet"
        icon="theme"
        label="Switch between light and dark"
        onClick={toggleTheme}
      />
      <Button look="quiet" icon="help" label="Help" onClick={openDialog("help")} />
    </>
  );
}

function Actions() {
  const { compact, presenting, shown } = useStore("compact", "presenting", "shown");
  const openInFull = ({ currentTarget }: { currentTarget: HTMLAnchorElement }) => {
    currentTarget.href = location.pathname + location.hash;
  };
  if (embedded)
    return (
      <a
        class="button"
        href={location.pathname + location.hash}
        target="_blank"
        rel="noopener"
        onPointerDown={openInFull}
        onFocus={openInFull}
      >
        Open in Passlens
      </a>
    );
  if (presenting)
    return (
      <Button look="quiet" icon="close" onClick={togglePresenting}>
        Leave presentation
      </Button>
    );
  if (!compact) return <WideActions />;
  return (
    <>
      <Button
        look="quiet"
        icon="share"
        label="Share"
        disabled={!shown}
        onClick={openDialog("share")}
      />
      <Button look="quiet" icon="menu" label="Menu" onClick={openDialog("palette")} />
    </>
  );
}

export function Header() {
  const { shown, compact } = useStore("shown", "compact");
  return (
    <header class="header">
      <h1>
        <img src={iconUrl} alt="" width="22" height="22" />
        <span class={compact && shown ? "visually-hidden" : undefined}>Passlens</span>
      </h1>
      {!compact && (
        <Segmented
          label="Pass"
          value={shown?.session.summary.pass ?? ""}
          choices={PASS_CHOICES}
          onChange={showPass}
        />
      )}
      <Subject />
      <span class="spacer" />
      <Actions />
    </header>
  );
}
