// The npm packages.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root, run, say } from "../shell.js";

/** @param {string} path */
const readJson = (path) => JSON.parse(readFileSync(join(root, path), "utf8"));

export function needPackages() {
  const locked = readJson("package-lock.json").packages;
  const current = Object.keys(readJson("package.json").devDependencies).every((name) => {
    const manifest = `node_modules/${name}/package.json`;
    return (
      existsSync(join(root, manifest)) &&
      readJson(manifest).version === locked[`node_modules/${name}`].version
    );
  });
  if (current) return;
  say("installing the npm packages");
  run("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]);
}
