// An address as the fragment of a link. docs/sharing.md describes the format, and every version
// ever written must still be read. The input comes last, so a link that was cut never passes.
import { type Address, addressOf, type Origin, type Selection } from "./address.ts";

const VERSION = "1";
const LLVM_VERSION = "22";
export const MOST_UNPACKED_MEGABYTES = 32;
/** Browsers refuse addresses of one or two million characters. */
export const MOST_PACKED_CHARACTERS = 500_000;

/** An origin whose text is packed. Null text: it was too large, and stayed with its owner. */
export type PackedOrigin = Exclude<Origin, { text: string }> | { packed: string | null };

export class LinkError extends Error {}

const damaged = () =>
  new LinkError("This link is damaged or was cut short. Ask its sender for the whole of it.");

/** Gzip, whose checksum shows damage, in base64url. */
export async function pack(text: string): Promise<string> {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function unpack(packed: string): Promise<string> {
  const binary = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
  // Fed in small pieces, since a decompressor inflates all that it is given at once.
  let fed = 0;
  const pieces = new ReadableStream({
    pull(feed) {
      if (fed >= bytes.length) return feed.close();
      feed.enqueue(bytes.subarray(fed, fed + 4096));
      fed += 4096;
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream("gzip")).getReader();
  const parts: Uint8Array<ArrayBuffer>[] = [];
  for (let size = 0, part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    if (size > MOST_UNPACKED_MEGABYTES * 2 ** 20)
      throw new LinkError(`This link unpacks to more than ${MOST_UNPACKED_MEGABYTES} MB.`);
    parts.push(part.value);
  }
  return new Blob(parts).text();
}

export async function encodeLink(address: Address, origin: PackedOrigin): Promise<string> {
  const { options, selection, notes } = address;
  const fields = new URLSearchParams({ v: VERSION, llvm: LLVM_VERSION });
  if (address.pass) fields.set("pass", address.pass);
  if (address.function) fields.set("function", address.function);
  if (address.step !== "opening") fields.set("step", String(address.step));
  if (selection || Object.keys({ ...options, ...notes }).length > 0)
    fields.set("state", await pack(JSON.stringify({ options, selection, notes })));
  if ("example" in origin) fields.set(origin.flipped ? "flipped" : "example", origin.example);
  else if (origin.packed) fields.set("text", origin.packed);
  else fields.set("local", "1");
  return `#${String(fields).replaceAll("%2F", "/")}`;
}

const isString = (value: unknown) => typeof value === "string";
const isPlain = (value: unknown) => ["string", "number", "boolean"].includes(typeof value);
const isOption = (value: unknown) =>
  Array.isArray(value) ? value.every(isString) : isPlain(value);

function isRecordOf(value: unknown, fits: (member: unknown) => boolean): boolean {
  return value instanceof Object && !Array.isArray(value) && Object.values(value).every(fits);
}

const SELECTION_FIELDS: Record<Selection["kind"], Record<string, string>> = {
  register: { register: "string" },
  instruction: { instruction: "number" },
  block: { block: "number" },
  border: { block: "number", side: "string" },
  edge: { from: "number", to: "number" },
  item: { item: "string" },
};

function isSelection(value: Record<string, unknown>): boolean {
  const [, fields] = Object.entries(SELECTION_FIELDS).find(([kind]) => kind === value.kind) ?? [];
  if (!fields || !isRecordOf(value, isPlain)) return false;
  return Object.entries(fields).every(([key, type]) => typeof value[key] === type);
}

async function readState(packed: string | null): Promise<Partial<Address>> {
  if (packed === null) return {};
  const { options = {}, selection = null, notes = {} } = JSON.parse(await unpack(packed));
  const sound = isRecordOf(options, isOption) && isRecordOf(notes, isString);
  if (!sound || (selection !== null && !isSelection(selection))) throw damaged();
  return { options, selection, notes };
}

async function readOrigin(fields: URLSearchParams): Promise<Origin> {
  const [example, flipped, text] = ["example", "flipped", "text"].map((key) => fields.get(key));
  if (example) return { example };
  if (flipped) return { example: flipped, flipped: true };
  if (text) return { text: await unpack(text) };
  if (!fields.has("local")) throw damaged();
  throw new LinkError("This input was too large for a link. Ask its sender for the HTML export.");
}

/** `kept` is the whole input where this browser still has it. Throws a LinkError. */
export async function decodeLink(fragment: string, kept?: Origin): Promise<Address> {
  const fields = new URLSearchParams(fragment.replace(/^#/, ""));
  const version = fields.get("v");
  if (Number(version) > Number(VERSION))
    throw new LinkError(`This link is of format ${version}, and needs a newer Passlens.`);
  const step = fields.get("step") ?? "opening";
  if (version !== VERSION || !/^(\d{1,9}|end|opening)$/.test(step)) throw damaged();
  try {
    return addressOf(kept ?? (await readOrigin(fields)), {
      pass: fields.get("pass"),
      function: fields.get("function"),
      step: step === "end" || step === "opening" ? step : Number(step),
      ...(await readState(fields.get("state"))),
    });
  } catch (error) {
    throw error instanceof LinkError ? error : damaged();
  }
}
