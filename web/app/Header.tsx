// What is open, and the ways to open something else or to take this elsewhere.
import { useEffect, useState } from "preact/hooks";
import iconUrl from "../icon.svg";
import { Button, Segmented } from "../ui/controls.tsx";
import { Icon } from "../ui/Icon.tsx";
import { PASSES } from "../views/passes.ts";
import { showPass } from "./actions.ts";
import { openDialog, toggleEditor, togglePresenting } from "./commands.ts";
import { currentLink } from "./history.ts";
import { toggleTheme } from "./preferences.ts";
import { embedded, store, useStore } from "./state.ts";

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
  const actions = [
    ["Examples", "G", "gallery", { onClick: openDialog("gallery") }],
    ["Edit", "E", "edit", { onClick: toggleEditor, "aria-pressed": pane === "mir" }],
    ["Present", "Shift+P", "present", { onClick: togglePresenting, disabled: !shown }],
    ["Share", "S", "share", { onClick: openDialog("share"), disabled: !shown }],
  ] as const;
  return (
    <>
      {actions.map(([name, key, icon, rest]) => (
        <Button key={name} look="quiet" icon={icon} title={`${name} (${key})`} {...rest}>
          <span class="optional">{name}</span>
        </Button>
      ))}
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

function OpenInFull() {
  const { address, work } = useStore("address", "work");
  const [fragment, setFragment] = useState(location.hash);
  useEffect(() => {
    if (work || store.state.failure) return;
    currentLink().then((link) => store.state.address === address && setFragment(link.fragment));
  }, [address, work]);
  return (
    <a class="button" href={location.pathname + fragment} target="_blank" rel="noopener">
      Open in Passlens
    </a>
  );
}

function Actions() {
  const { compact, presenting, shown } = useStore("compact", "presenting", "shown");
  if (embedded) return <OpenInFull />;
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
