// Seeded functions that are nothing but a CFG: nested, irreducible, endless and unreachable parts,
// wide switches, and every way of giving probabilities.
import { seeded } from "./bit-fields.js";

export function randomCfgs(seed, count) {
  const random = seeded(seed);
  const below = (bound) => Math.floor(random() * bound);

  function block(number, size) {
    const near = () => Math.min(size - 1, Math.max(1, number + below(7) - 2));
    const target = () => (random() < 0.85 ? near() : 1 + below(size - 1));
    const width = size > 200 && random() < 0.02 ? 400 : below(3);
    const onward = number + 1 < size && random() < 0.95 ? [number + 1] : [];
    const targets = [...new Set([...onward, ...Array.from({ length: width }, target)])];
    const style = below(4);
    if (style === 0) return targets.map((to) => `    CBZW undef $w0, %bb.${to}\n`).join("");
    const weight = () => (style === 1 ? "" : `(${below(style === 2 ? 4 : 2 ** 30)})`);
    return `    successors: ${targets.map((to) => `%bb.${to}${weight()}`).join(", ")}\n`;
  }

  return Array.from({ length: count }, (_, index) => {
    const size = 2 + below(index % 10 === 0 ? 600 : 30);
    const blocks = Array.from(
      { length: size },
      (_, number) => `  bb.${number}:\n${block(number, size)}    BR undef $x0\n`,
    );
    return `---\nname: f${index}\nbody: |\n${blocks.join("")}...\n`;
  }).join("");
}
