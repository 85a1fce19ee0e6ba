// A function's layout as the engine gives it, and the same graph for Graphviz.
import { unpack } from "../../web/picture/unpack.ts";

export const askLayout = (run, question) => unpack(run.ask({ ask: "layout", ...question }));

export function layoutOf(input, name) {
  const run = input.start({ pass: "frequencies", function: name, record: true });
  run.finish();
  return { run, layout: askLayout(run) };
}

/** The blocks are boxes of the same sizes, so Graphviz has no text to measure. */
export function dotOf({ blocks, edges }) {
  const node = ({ number, width, height }) =>
    `${number} [width=${width / 72} height=${height / 72}]`;
  const lines = [...blocks.map(node), ...edges.map(({ from, to }) => `${from} -> ${to}`)];
  return `digraph { node [shape=box fixedsize=true]\n${lines.join("\n")} }`;
}

/** A function of `count` blocks, each with the successors that `successorsOf` gives it. */
export function shaped(count, successorsOf) {
  const block = (_, number) => {
    const successors = successorsOf(number).map((to) => `%bb.${to}`);
    return `  bb.${number}:\n    successors: ${successors.join(", ")}\n    BR undef $x0\n`;
  };
  return `---\nname: f\nbody: |\n${Array.from({ length: count }, block).join("")}...\n`;
}

export const chain = (count) => shaped(count, (number) => (number + 1 < count ? [number + 1] : []));

export const nest = (depth) =>
  shaped(2 * depth + 2, (number) => {
    if (number > 2 * depth) return [];
    return number <= depth ? [number + 1] : [2 * depth + 1 - number, number + 1];
  });
