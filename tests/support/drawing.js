// A function's layout as the engine gives it, and the same graph for Graphviz.

export function layoutOf(input, name) {
  const run = input.start({ pass: "frequencies", function: name, record: true });
  run.finish();
  return { run, layout: run.ask({ ask: "layout" }) };
}

/** The blocks are boxes of the same sizes, so Graphviz has no text to measure. */
export function dotOf({ blocks, edges }) {
  const node = ({ number, width, height }) =>
    `${number} [width=${width / 72} height=${height / 72}]`;
  const lines = [...blocks.map(node), ...edges.map(({ from, to }) => `${from} -> ${to}`)];
  return `digraph { node [shape=box fixedsize=true]\n${lines.join("\n")} }`;
}
