// An independent account of a recorded problem: what a placement costs, and the least that any can.
const FORBIDDEN = 1n << 100n;
const LARGE_BUNDLE = 100;

/** The bundle of each block's entry (at 2 * number) and exit (one after). */
function numberBundles(blocks) {
  const count = 2 * (Math.max(...blocks.map(({ number }) => number)) + 1);
  const leader = Array.from({ length: count }, (_, border) => border);
  const find = (border) => {
    let at = border;
    while (leader[at] !== at) at = leader[at] = leader[leader[at]];
    return at;
  };
  for (const { number, successors } of blocks)
    for (const successor of successors) leader[find(2 * number + 1)] = find(2 * successor);
  const numbers = new Map();
  return leader.map((_, border) => {
    if (!numbers.has(find(border))) numbers.set(find(border), numbers.size);
    return numbers.get(find(border));
  });
}

/** Gives a function that makes each problem's network: a Map from bundle to its costs and links. */
export function networksOf({ blocks, entry_frequency }) {
  const bundleAt = numberBundles(blocks);
  const frequency = new Map(blocks.map((block) => [block.number, BigInt(block.frequency)]));
  const sizes = [];
  for (let border = 0; border < bundleAt.length; border += 2)
    for (const bundle of new Set(bundleAt.slice(border, border + 2)))
      sizes[bundle] = (sizes[bundle] ?? 0) + 1;

  return ({ calls }) => {
    const network = new Map();
    const node = (bundle) => {
      const inRegister = sizes[bundle] > LARGE_BUNDLE ? BigInt(entry_frequency) >> 4n : 0n;
      if (!network.has(bundle)) network.set(bundle, { inRegister, onStack: 0n, links: new Map() });
      return network.get(bundle);
    };
    const constrain = (bundle, name, weight) => {
      if (name === "DontCare") return;
      node(bundle).onStack += name === "PrefReg" ? weight : 0n;
      node(bundle).inRegister += { PrefSpill: weight, MustSpill: FORBIDDEN }[name] ?? 0n;
    };
    for (const { call, blocks: items = [], strong } of calls)
      for (const item of items) {
        const number = item.block ?? item;
        const ends = bundleAt.slice(2 * number, 2 * number + 2);
        const weight = frequency.get(number) * (strong ? 2n : 1n);
        for (const [border, end] of ends.entries())
          if (call !== "addLinks")
            constrain(end, [item.entry, item.exit][border] ?? "PrefSpill", weight);
          else if (ends[0] !== ends[1]) {
            const { links } = node(end);
            links.set(ends[1 - border], (links.get(ends[1 - border]) ?? 0n) + weight);
          }
      }
    return network;
  };
}

export function costOf(network, registerBundles) {
  const chosen = new Set(registerBundles);
  let cost = 0n;
  for (const [bundle, { inRegister, onStack, links }] of network) {
    cost += chosen.has(bundle) ? inRegister : onStack;
    if (chosen.has(bundle))
      for (const [other, weight] of links) cost += chosen.has(other) ? 0n : weight;
  }
  return cost;
}

/** Augments along shortest paths until none is left; what can still be reached is a minimum cut. */
export function lowestCost(network) {
  const each = (value) => new Map([...network].map(([bundle, node]) => [bundle, value(node)]));
  const room = each(({ links }) => new Map(links));
  const excess = each(({ onStack, inRegister }) => onStack - inRegister);
  const add = (map, key, amount) => map.set(key, map.get(key) + amount);
  for (;;) {
    const parent = new Map([...excess].filter(([, left]) => left > 0n).map(([at]) => [at, null]));
    for (const at of parent.keys())
      for (const [next, left] of room.get(at)) if (left && !parent.has(next)) parent.set(next, at);
    const sink = [...parent.keys()].find((at) => excess.get(at) < 0n);
    if (sink === undefined) return costOf(network, parent.keys());
    const path = [];
    let source = sink;
    for (; parent.get(source) !== null; source = parent.get(source))
      path.push([parent.get(source), source]);
    const limits = [-excess.get(sink), ...path.map(([from, to]) => room.get(from).get(to))];
    const [flow] = [excess.get(source), ...limits].sort((a, b) => Number(a - b));
    add(excess, source, -flow);
    add(excess, sink, flow);
    for (const [from, to] of path) {
      add(room.get(from), to, -flow);
      add(room.get(to), from, flow);
    }
  }
}
