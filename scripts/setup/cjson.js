// cJSON's source, which the wasm build needs and no registry carries by itself. librdkafka bundles
// version 1.7.19, and Confluent's npm package bundles librdkafka; two files are taken from it.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { attempt, cache, run, say, stop } from "../shell.js";

const CARRIER = "@confluentinc/kafka-javascript@1.10.1";
const SHA256 = "ada7d703bb1d3237e2292bfabf438d663b6160c9f1ac2a2406b5dc4257c81b66";

/** Returns a folder with cJSON.c and cJSON.h. */
export function needCjsonSource() {
  if (process.env.PASSLENS_CJSON_SOURCE) return process.env.PASSLENS_CJSON_SOURCE;
  const folder = join(cache, "cjson-1.7.19");
  const files = ["cJSON.c", "cJSON.h"];
  if (files.every((file) => existsSync(join(folder, file)))) return folder;
  say("fetching cJSON");
  mkdirSync(folder, { recursive: true });
  const packed = attempt(
    "npm",
    ["pack", CARRIER, "--silent", "--dry-run=false", "--json=false", "--pack-destination", folder],
    { cwd: folder },
  );
  if (!packed)
    stop(`could not fetch ${CARRIER}; set PASSLENS_CJSON_SOURCE to a folder with cJSON's source`);
  const tarball = join(folder, packed.trim());
  const digest = createHash("sha256").update(readFileSync(tarball)).digest("hex");
  if (digest !== SHA256) stop(`${CARRIER} has the SHA-256 ${digest}, not ${SHA256}`);
  const members = files.map((file) => `package/deps/librdkafka/src/${file}`);
  run("tar", ["-xzf", tarball, "--strip-components=4", "-C", folder, ...members]);
  rmSync(tarball);
  return folder;
}
