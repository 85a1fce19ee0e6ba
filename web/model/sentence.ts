// Finds what a sentence mentions, so that the page can set it as code or make it a link.
export interface Piece {
  text: string;
  kind: "plain" | "register" | "block" | "code" | "term";
  /** A term's key in the glossary. */
  term?: string;
}

const MENTIONS: [Piece["kind"], RegExp][] = [
  ["block", /%?\bbb\.\d+/],
  ["code", /%(?:stack|fixed-stack|const|ir|ir-block|jump-table|subreg)\.\w+/],
  ["register", /(?<!\d)%\w+/],
  ["code", /`[^`]+`|\$\w+|\bEB#\d+|\b(?:COPY|PHI|[A-Z][A-Z\d]*_\w+)\b/],
  ["plain", /[A-Za-z]+/],
];
const ANY_MENTION = new RegExp(MENTIONS.map(([, { source }]) => `(${source})`).join("|"), "g");

/** Backticks mark code, and are not for the reader. */
export const plainText = (sentence: string) => sentence.replaceAll("`", "");

/** The longest term that starts at `at`, perhaps in the plural. */
function termAt(lower: string, at: number, terms: readonly string[]) {
  for (const term of terms) {
    if (!lower.startsWith(term, at)) continue;
    const length = term.length + (lower[at + term.length] === "s" ? 1 : 0);
    if (!/\w/.test(lower[at + length] ?? "")) return { term, length };
  }
  return undefined;
}

/** Each term is marked the first time only. */
export function piecesOf(sentence: string, glossary: readonly string[] = []): Piece[] {
  const lower = sentence.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  let terms = glossary.toSorted((a, b) => b.length - a.length);
  const pieces: Piece[] = [];
  let done = 0;
  for (const match of sentence.matchAll(ANY_MENTION)) {
    const { index } = match;
    const [kind = "plain"] = MENTIONS.find((_, group) => match[group + 1]) ?? [];
    const found = kind === "plain" ? termAt(lower, index, terms) : undefined;
    if (index < done || (kind === "plain" && !found)) continue;
    if (index > done) pieces.push({ kind: "plain", text: sentence.slice(done, index) });
    done = index + (found?.length ?? match[0].length);
    const text = plainText(sentence.slice(index, done));
    pieces.push(found ? { kind: "term", text, term: found.term } : { kind, text });
    terms = terms.filter((term) => term !== found?.term);
  }
  if (done < sentence.length) pieces.push({ kind: "plain", text: sentence.slice(done) });
  return pieces;
}
