// A bug report in Markdown. All that comes from the input is set as code, so it stays text.
import type { Options } from "./address.ts";

export interface Report {
  llvmName: string;
  pass: string;
  function: string;
  origin: "llvm" | "passlens";
  options: Options;
  position: number;
  steps: number;
  sentence: string | null;
  warnings: string[];
  input: string;
  link: string | null;
}

/** A run of backticks longer than any in the text. */
function ticksFor(text: string, least: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return "`".repeat(Math.max(least, longest + 1));
}

function inline(text: string): string {
  const [ticks, pad] = [ticksFor(text, 1), text.includes("`") ? " " : ""];
  return ticks + pad + text.replace(/\s+/g, " ") + pad + ticks;
}

function fenced(text: string, language: string): string {
  const ticks = ticksFor(text, 3);
  return `${ticks}${language}\n${text.trimEnd()}\n${ticks}`;
}

const quoted = (word: string) =>
  /^[\w%.:=,/+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

const isFile = (value: Options[string]) => typeof value === "string" && /^\s*\{/.test(value);

/** The command line that makes the same run. An option that holds JSON names a file. */
export function commandOf(pass: string, options: Options): string {
  const words = Object.entries(options).flatMap(([name, value]) => {
    if (typeof value === "boolean") return value ? [`--${name}`] : [];
    if (isFile(value)) return [`--${name}`, `${name}.json`];
    return [value].flat().flatMap((each) => [`--${name}`, String(each)]);
  });
  return ["passlens", pass, ...words, "--explain", "input.mir"].map(quoted).join(" ");
}

const folded = (name: string, body: string) =>
  `<details><summary>${name}</summary>\n\n${body}\n\n</details>`;

export function markdownOf(report: Report): string {
  const { position, steps, sentence, link, options } = report;
  const whose =
    report.origin === "llvm" ? "LLVM 22's decisions" : "Passlens's own decisions, not LLVM's";
  const files = Object.entries(options).filter(([, value]) => isFile(value));
  const paragraphs = [
    `**${report.llvmName}** on ${inline(report.function)}, step ${position} of ${steps} (${whose})`,
    sentence && fenced(sentence, "text"),
    ...report.warnings.map((warning) => `Warning: ${inline(warning)}`),
    fenced(commandOf(report.pass, options), "sh"),
    folded("input.mir", fenced(report.input, "yaml")),
    ...files.map(([name, text]) => folded(`${name}.json`, fenced(String(text), "json"))),
    link && `[Open this step in Passlens](<${link}>)`,
  ];
  return `${paragraphs.filter(Boolean).join("\n\n")}\n`;
}
