const KEY_NAMES: Record<string, string> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  " ": "Space",
  Escape: "Esc",
  "Ctrl+k": "Ctrl K",
};

/** A command's shortcut, as it is written on the keyboard. */
export function Keys({ of }: { of: string }) {
  const letter = /^[A-Z]$/.test(of) ? `Shift ${of}` : of.length === 1 && of.toUpperCase();
  return <kbd>{KEY_NAMES[of] ?? (letter || of)}</kbd>;
}
