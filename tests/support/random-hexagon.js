// Seeded Hexagon functions that no compiler would write: any scalar opcode on partly known bits,
// among diamonds, loops and branches whose outcome the tracker can tell.
import { seeded } from "./bit-fields.js";

const CLASSES = ["intregs", "doubleregs", "predregs"];
const FIELD_OPCODES =
  /^(A2_(tfrsi|andir|or|orp|andp|zxt.|combinew|combine_..)|S2_(insertp?|extractup?|(asl|lsr)_i_[rp](_or)?)|S4_(or_andix|andi_asl_ri)|CONST64|C2_mux|PS_(true|false))$/;
// These take a frame index or an address where the others take a number.
const NEEDS_SYMBOL = /^(PS_(fia?|alloca|aligna)|C4_addipc|TFRI64.*)$/;

/** `listing` is what `cells opcodes` prints. */
export function scalarOpcodes(listing) {
  return listing
    .trim()
    .split("\n")
    .map((line) => line.split("\t"))
    .map(([name, results, operands = "", implicit = ""]) => {
      const kinds = operands.split(" ");
      return { name, results: kinds.slice(0, results), reads: kinds.slice(results), implicit };
    })
    .filter(
      ({ name, results, reads }) =>
        results.length > 0 &&
        !NEEDS_SYMBOL.test(name) &&
        [...results, ...reads].every((kind) => [...CLASSES, "wide", "narrow"].includes(kind)),
    );
}

class Writer {
  lines = ["  bb.0:", "    liveins: $r0, $r1, $d1"];
  block = 0;
  blockCount = 1;
  registerCount = 0;
  scope = [];

  constructor(random, opcodes) {
    this.random = random;
    this.opcodes = opcodes;
    this.fieldOpcodes = opcodes.filter(({ name }) => FIELD_OPCODES.test(name));
  }

  below = (bound) => Math.floor(this.random() * bound);
  pick = (list) => list[this.below(list.length)];

  define(kind) {
    const name = `%${this.registerCount++}`;
    this.scope.push({ name, kind });
    return `${name}:${kind}`;
  }

  read(kind) {
    const bits = () => this.pick([0, 1, 4, 8, 8, 16, 16, 24, 31, this.below(32)]);
    if (kind === "narrow") return bits();
    if (kind === "wide") return (((1 << bits()) - 1) << bits()) ^ -this.below(2);
    if (kind === "intregs" && this.random() < 0.1)
      return `${this.read("doubleregs")}.isub_${this.pick(["lo", "hi"])}`;
    const fitting = this.scope.filter((each) => each.kind === kind);
    return this.pick(this.random() < 0.6 ? fitting.slice(-4) : fitting).name;
  }

  emit(kinds, text) {
    this.lines.push(`    ${kinds.map((kind) => this.define(kind)).join(", ")} = ${text}`);
  }

  instruction() {
    const choice = this.random();
    const kind = this.pick(CLASSES);
    if (choice < 0.04) return this.emit([kind], `COPY ${this.read(kind)}`);
    if (choice < 0.06) return this.emit(["intregs"], `PS_fi %stack.0, ${this.read("narrow") - 8}`);
    if (choice < 0.09) {
      const halves = this.pick([
        ["lo", "hi"],
        ["hi", "lo"],
      ]);
      const parts = halves.map((half) => `${this.read("intregs")}, %subreg.isub_${half}`);
      return this.emit(["doubleregs"], `REG_SEQUENCE ${parts.join(", ")}`);
    }
    const { name, results, reads, implicit } = this.pick(
      choice < 0.55 ? this.fieldOpcodes : this.opcodes,
    );
    const operands = reads.map((each) => this.read(each)).join(", ") + implicit;
    this.emit(results, `${name} ${operands.replace(/^, /, "")}`);
  }

  /** Implicit uses keep much of the scope from being dead code. */
  end(branch) {
    const kept = this.scope.slice(-12).filter(() => this.random() < 0.4);
    this.lines.push(
      `    ${branch}, implicit-def $pc${kept.map(({ name }) => `, implicit ${name}`).join("")}`,
    );
  }

  start(block) {
    this.block = block;
    this.lines.push(`  bb.${block}:`);
  }

  branchTo(block) {
    this.end(`J2_jump${this.pick(["t", "f"])} ${this.read("predregs")}, %bb.${block}`);
  }

  arm(block, join, kinds, depth) {
    const outer = [...this.scope];
    this.start(block);
    this.region(depth + 1);
    const inputs = kinds.map((kind) => `${this.read(kind)}, %bb.${this.block}`);
    this.end(`J2_jump %bb.${join}`);
    this.scope = outer;
    return inputs;
  }

  diamond(kinds, depth) {
    const [first, second, join] = [0, 1, 2].map(() => this.blockCount++);
    this.branchTo(second);
    const arms = [first, second].map((block) => this.arm(block, join, kinds, depth));
    this.start(join);
    for (const [i, kind] of kinds.entries()) this.emit([kind], `PHI ${arms[0][i]}, ${arms[1][i]}`);
  }

  loop(kinds, depth) {
    const [header, exit] = [0, 1].map(() => this.blockCount++);
    const entering = kinds.map((kind) => `${this.read(kind)}, %bb.${this.block}`);
    this.start(header);
    const firstPhi = this.lines.length;
    for (const [i, kind] of kinds.entries()) this.emit([kind], `PHI ${entering[i]}`);
    this.region(depth + 1);
    for (const [i, kind] of kinds.entries())
      this.lines[firstPhi + i] += `, ${this.read(kind)}, %bb.${this.block}`;
    this.branchTo(header);
    this.start(exit);
  }

  region(depth) {
    for (let count = 2 + this.below(depth ? 8 : 40); count > 0; count--) {
      const kinds = [this.pick(CLASSES), "intregs", "intregs"];
      if (depth > 2 || this.random() > 0.1) this.instruction();
      else this[this.pick(["diamond", "loop"])](kinds, depth);
    }
  }
}

export function randomHexagon(seed, count, opcodes) {
  const random = seeded(seed);
  return Array.from({ length: count }, (_, index) => {
    const writer = new Writer(random, opcodes);
    for (const source of ["$r0", "$r1"]) writer.emit(["intregs"], `COPY ${source}`);
    writer.emit(["doubleregs"], "COPY $d1");
    writer.emit(["predregs"], "C2_cmpeqi %0, 0");
    writer.region(0);
    writer.end("PS_jmpret $r31");
    const stack = `stack: [{ id: 0, size: 64, alignment: ${writer.pick([1, 4, 8])} }]`;
    return `---\nname: f${index}\ntracksRegLiveness: true\n${stack}\nbody: |\n${writer.lines.join("\n")}\n...\n`;
  }).join("");
}
