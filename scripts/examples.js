// npm run examples [-- PASS[/NAME]...]: makes the gallery's inputs again from their C, by running
// the "make" commands of each example.json in its folder.
import { readdirSync, readFileSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import { need } from "./setup/system.js";
import { root, run, say, stop } from "./shell.js";

const gallery = join(root, "examples");
const wanted = process.argv.slice(2);
const names = readdirSync(gallery, { recursive: true, encoding: "utf8" })
  .filter((file) => basename(file) === "example.json")
  .map(dirname)
  .filter((name) => !wanted.length || wanted.includes(name) || wanted.includes(dirname(name)))
  .sort();
if (names.length === 0) stop(`there is no example named ${wanted.join(" or ")}`);

need("LLVM 22");
const tools = ["native", "recorder"].map((folder) => join(root, "build", folder));
const env = { ...process.env, PATH: [...tools, process.env.PATH].join(delimiter) };
for (const name of names) {
  const cwd = join(gallery, name);
  /** @type {import("../web/model/example.ts").Example} */
  const { make = [] } = JSON.parse(readFileSync(join(cwd, "example.json"), "utf8"));
  say(name);
  for (const command of make) run("bash", ["-o", "pipefail", "-c", command], { cwd, env });
}
