// A command or an address, with a button that copies it.
import { useState } from "preact/hooks";
import { Button } from "./controls.tsx";

export function Copyable({ text, label }: { text: string; label: string }) {
  const [copied, setCopied] = useState<string | null>(null);
  const copy = () => navigator.clipboard.writeText(text).then(() => setCopied(text));
  return (
    <div class="copyable">
      <pre>{text}</pre>
      <Button icon={copied === text ? "check" : "copy"} aria-label={label} onClick={copy}>
        {copied === text ? "Copied" : "Copy"}
      </Button>
    </div>
  );
}
