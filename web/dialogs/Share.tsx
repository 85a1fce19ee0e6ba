// The link, the code to embed it, and the exports.
import { useEffect, useState } from "preact/hooks";
import { EXPORTS } from "../app/commands.ts";
import { currentLink } from "../app/history.ts";
import { standalone } from "../app/site.ts";
import { useStore } from "../app/state.ts";
import { Copyable } from "../ui/Copyable.tsx";
import { Notice, Section } from "../ui/content.tsx";
import { Button } from "../ui/controls.tsx";

/** Chat and mail programs start to cut links at about this length. */
const SAFE_LINK_CHARACTERS = 8000;

function Links() {
  const [link, setLink] = useState<{ fragment: string; whole: boolean } | null>(null);
  useEffect(() => void currentLink().then(setLink), []);
  if (!link) return <p class="muted">Making the link…</p>;
  const { fragment, whole } = link;
  if (!whole)
    return (
      <Notice tone="warning">This input is too large for a link. Save it as one HTML file.</Notice>
    );
  const page = location.origin + location.pathname;
  const frame = `<iframe src="${page}?embed${fragment.replaceAll("&", "&amp;")}" title="Passlens" width="960" height="600"></iframe>`;
  const local = /^(localhost|127\.0\.0\.1)$/.test(location.hostname);
  return (
    <>
      <Section title="Link">
        <Copyable text={page + fragment} label="Copy the link" />
        <p class="muted">
          It holds this function, the options, the step and the selection. Nothing is uploaded.
          {local && " This address is on your machine: send others the HTML file."}
          {fragment.length > SAFE_LINK_CHARACTERS &&
            ` At ${fragment.length.toLocaleString("en")} characters, some programs may cut it.`}
        </p>
      </Section>
      <Section title="Embed in slides or a blog">
        <Copyable text={frame} label="Copy the code to embed" />
      </Section>
    </>
  );
}

export function Share() {
  const { toast } = useStore("toast");
  return (
    <>
      {!standalone && <Links />}
      <Section title="Export">
        <div class="exports">
          {EXPORTS.map(({ title, run }) => (
            <Button key={title} icon={title.startsWith("Copy") ? "copy" : "download"} onClick={run}>
              {title}
            </Button>
          ))}
        </div>
        <p class="outcome muted" role="status">
          {toast?.text}
        </p>
      </Section>
    </>
  );
}
