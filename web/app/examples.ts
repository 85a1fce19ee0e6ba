// Loads the gallery's examples, each of whose files is fetched only when it is wanted.
import type { Example } from "../model/example.ts";

export const FIRST_EXAMPLE = "regbank/float-phi";

const FOLDER = "../../examples/";
const files = import.meta.glob<string>("../../examples/**/*.{json,mir,jsonl,c,ll}", {
  query: "?raw",
  import: "default",
});

export interface OpenedExample extends Example {
  name: string;
  text: string;
  /** Loads the C behind `text`. */
  readSource: (() => Promise<string>) | undefined;
}

async function read(example: string, file: string): Promise<string> {
  const load = files[FOLDER + new URL(`file:///${example}/${file}`).pathname.slice(1)];
  if (!load) throw new Error(`There is no example named “${example}”. Was the link cut short?`);
  return load();
}

export async function openExample(name: string, flipped = false): Promise<OpenedExample> {
  const example: Example = JSON.parse(await read(name, "example.json"));
  const { input, source } = { ...example, ...(flipped && example.flip) };
  for (const [option, file] of Object.entries(example.files ?? {}))
    example.options = { ...example.options, [option]: await read(name, file) };
  const readSource = source ? () => read(name, source) : undefined;
  return { ...example, name, text: await read(name, input), readSource };
}

/** In the gallery's order. */
export async function listExamples(pass: string): Promise<(Example & { name: string })[]> {
  const names = Object.keys(files)
    .filter((path) => path.startsWith(`${FOLDER}${pass}/`) && path.endsWith("/example.json"))
    .map((path) => path.slice(FOLDER.length, path.lastIndexOf("/")));
  const describe = async (name: string) => ({
    ...(JSON.parse(await read(name, "example.json")) as Example),
    name,
  });
  return (await Promise.all(names.map(describe))).sort((a, b) => a.order - b.order);
}
