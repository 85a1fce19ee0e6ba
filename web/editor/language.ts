// How MIR looks in the editor.
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

/** The first that matches wins. */
const TOKENS: [RegExp, string | null][] = [
  [/^(;|#).*|^\/\*.*?\*\//, "comment"],
  [/^"[^"]*"|^'[^']*'/, "string"],
  [/^%?bb\.\d+[\w.]*/, "labelName"],
  [/^[%$@][\w.]+/, "variableName"],
  [/^(?:[sip]\d+|<\d+ x [sipf]\d+>)(?!\w)/, "typeName"],
  [/^[A-Z][A-Z\d_]\w*/, "keyword"],
  [/^[A-Za-z_][\w-]*:(?= |$)/, "propertyName"],
  [/^-?(?:0x[\da-f]+|\d+)/i, "number"],
  [/^[\w-]+|^./, null],
];

const mir = StreamLanguage.define({
  name: "mir",
  token: (stream) => TOKENS.find(([pattern]) => stream.match(pattern))?.[1] ?? null,
});

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
  { tag: [tags.propertyName, tags.typeName], color: "var(--muted)" },
  { tag: tags.keyword, fontWeight: "700" },
  { tag: tags.variableName, color: "var(--accent)" },
  { tag: tags.labelName, color: "var(--good)", fontWeight: "700" },
  { tag: [tags.number, tags.string], color: "var(--warning)" },
]);

const surface = { background: "var(--raised)", color: "var(--text)", borderColor: "var(--border)" };

const theme = EditorView.theme({
  "&": { height: "100%", fontSize: "12px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55" },
  ".cm-content": { caretColor: "var(--text)" },
  ".cm-gutters": { background: "var(--page)", color: "var(--muted)", border: "none" },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 8px 0 12px" },
  ".cm-activeLine": { background: "color-mix(in srgb, var(--text) 5%, transparent)" },
  ".cm-line[aria-current]": {
    background: "var(--accent-wash)",
    boxShadow: "inset 3px 0 var(--accent)",
  },
  ".cm-panels, .cm-tooltip, .cm-textfield, .cm-button": surface,
  ".cm-lintRange-error": {
    background: "var(--bad-wash)",
    textDecoration: "underline wavy var(--bad)",
  },
});

export const mirLook = [mir, syntaxHighlighting(colours), theme];
