// Seeded generic MIR that crowds together what AArch64's bank rules look at: loads, stores, phis,
// selects, conversions, lanes and intrinsics, of every width, and some given banks.
import { seeded } from "./bit-fields.js";

const neon = (name) => `G_INTRINSIC intrinsic(@llvm.aarch64.neon.${name}),`;

// S is any scalar, the same throughout a line; W is s32 or s64; V is a vector of S.
const FORMS = [
  "S = G_LOAD p0 :: (load (S))",
  "S = G_LOAD p0 :: (load (S))",
  "S = G_LOAD p0 :: (load (S) from @mixed)",
  "S = G_LOAD p0 :: (load (S) from %ir.p)",
  "S = G_LOAD p0 :: (load acquire (S) from @mixed)",
  "V = G_LOAD p0 :: (load (V))",
  "S, p0 = G_INDEXED_LOAD p0, #8, 0 :: (load (S) from @mixed)",
  "S, p0 = G_INDEXED_LOAD p0, #8, 1 :: (load (S))",
  "G_STORE S, p0 :: (store (S))",
  "G_STORE V, p0 :: (store (V))",
  "p0 = G_INDEXED_STORE S, p0, #8, 0 :: (store (S))",
  "W = G_ADD W, W",
  "W = G_OR W, W",
  "V = G_OR V, V",
  "s32 = G_SHL s32, #8",
  "W = G_FADD W, W",
  "s16 = G_FPTRUNC s32",
  "s32 = G_FCMP floatpred(olt), W, W",
  "W = G_SELECT s32, W, W",
  "W = G_SELECT s32, W, W",
  "S = COPY S",
  "S = G_FREEZE S",
  "S = G_IMPLICIT_DEF",
  "W = G_ASSERT_ZEXT W, 8",
  "W = G_SITOFP s32",
  "W = G_UITOFP s64",
  "W = G_FPTOSI s32",
  "W = G_FPTOUI_SAT s64",
  "s64 = G_LROUND W",
  "s64 = G_INTRINSIC_LRINT W",
  "s64 = G_BITCAST <2 x s32>",
  "<4 x s16> = G_BITCAST s64",
  "<2 x s32> = G_BITCAST <8 x s8>",
  "s8 = G_TRUNC s32",
  "s16 = G_TRUNC s32",
  "s32 = G_ANYEXT s16",
  "s32, s32 = G_UNMERGE_VALUES s64",
  "s32, s32 = G_UNMERGE_VALUES <2 x s32>",
  "V = G_DUP S",
  "V = G_INSERT_VECTOR_ELT V, S, #0",
  "S = G_EXTRACT_VECTOR_ELT V, #1",
  "<2 x s32> = G_BUILD_VECTOR s32, s32",
  "S = G_VECREDUCE_ADD V",
  `W = ${neon("fcvtas")} s32`,
  `W = ${neon("sqadd")} W, W`,
  `W = ${neon("uqadd")} W, W`,
  `s32 = ${neon("saddlv")} V`,
  "$d0 = COPY s64",
  "$w0 = COPY s32",
  "s32 = COPY undef $s1",
  "s64 = COPY undef $x1",
];

const VECTORS = { s8: "<8 x s8>", s16: "<4 x s16>", s32: "<2 x s32>", s64: "<2 x s64>" };
const SCALARS = ["s8", "s16", "s32", "s32", "s32", "s64", "s64"];
const TYPE = /<\d+ x s\d+>|\b[sp]\d+\b(?<!\$s\d)|#\d+/g;

function randomBody(random) {
  const pick = (items) => items[Math.floor(random() * items.length)];
  let count = 0;
  const define = (block, type, given = random() < 0.02) => {
    block.values.push({ name: `%${count}`, type });
    return `%${count++}:${given && /^s(32|64)/.test(type) ? "fpr" : "_"}(${type})`;
  };

  function use(block, type) {
    const recent = block.values.filter((value) => value.type === type).slice(-3);
    if (recent.length) return `${pick(recent).name}(${type})`;
    const source = /^s/.test(type) ? `G_CONSTANT i${type.slice(1)} -3` : "G_IMPLICIT_DEF";
    block.lines.push(`${define(block, type)} = ${source}`);
    return use(block, type);
  }

  function constant(block, value) {
    block.lines.push(`%${count}:_(s64) = G_CONSTANT i64 ${value}`);
    return `%${count++}(s64)`;
  }

  function instruction(block) {
    const S = pick(SCALARS);
    const types = { S, W: pick(["s32", "s64"]), V: VECTORS[S] };
    const [code, memory] = pick(FORMS)
      .replace(/\b[SWV]\b/g, (letter) => types[letter])
      .split(" :: ");
    const [, results = "", rest] = code.match(/^(.* = )?(.*)$/);
    const uses = rest.replace(TYPE, (type) =>
      type[0] === "#" ? constant(block, type.slice(1)) : use(block, type),
    );
    block.lines.push(
      results.replace(TYPE, (type) =>
        define(block, type, !rest.includes("ASSERT") && random() < 0.02),
      ) +
        uses +
        (memory ? ` :: ${memory}` : ""),
    );
  }

  const size = 2 + Math.floor(random() * 5);
  const blocks = [];
  for (let number = 0; number < size; number++) {
    const block = { number, lines: [], values: [...(blocks[0]?.values ?? [])], phis: [] };
    const jump = 1 + Math.floor(random() * (size - 1));
    block.targets = number + 1 < size ? [...new Set([jump, number + 1])] : [];
    for (const type of number ? [pick(["s16", "<2 x s32>"]), "s32", "s32", "s64"] : []) {
      block.phis.push({ type, result: define(block, type) });
    }
    for (let left = Math.floor(random() * 9); left > 0; left--) instruction(block);
    blocks.push(block);
  }
  for (const block of blocks) {
    const sources = blocks.filter(({ targets }) => targets.includes(block.number));
    for (const phi of block.phis) {
      const inputs = sources.map((source) => `${use(source, phi.type)}, %bb.${source.number}`);
      phi.line = `${phi.result} = G_PHI ${(random() < 0.5 ? inputs : inputs.reverse()).join(", ")}`;
    }
  }
  return blocks.map((block) => {
    const [first, second] = block.targets;
    const branch = second ? [`G_BRCOND ${use(block, "s32")}, %bb.${first}`] : [];
    const end = first ? `G_BR %bb.${second ?? first}` : "RET_ReallyLR";
    const successors = block.targets.map((to) => `%bb.${to}(${1 + Math.floor(random() * 9)})`);
    const header = first ? [`successors: ${successors.join(", ")}`] : [];
    const lines = [
      ...header,
      ...block.phis.map(({ line }) => line),
      ...block.lines,
      ...branch,
      end,
    ];
    return `  bb.${block.number}:\n${lines.map((line) => `    ${line}\n`).join("")}`;
  });
}

/** A module of `count` functions, as { name, mir }. */
export function randomBankModule(seed, count) {
  const random = seeded(seed);
  const names = Array.from({ length: count }, (_, index) => `f${index}`);
  const accesses = ["store float 1.0, ptr %p", "store i32 1, ptr %p", "store ptr %p, ptr @mixed"];
  const access = () => accesses[Math.floor(random() * accesses.length)];
  const ir = names.map(
    (name, index) =>
      `  define void @${name}(ptr %p) ${index % 5 ? "" : "#0 "}{\n    ${access()}\n    ${access()}\n    ret void\n  }\n`,
  );
  const documents = names.map(
    (name) =>
      `---\nname: ${name}\nlegalized: true\ntracksRegLiveness: true\nbody: |\n${randomBody(random).join("")}...\n`,
  );
  const header = "--- |\n  @mixed = global { { [2 x float] }, i32 } zeroinitializer\n";
  const attributes = '  attributes #0 = { "target-features"="+fprcvt" }\n...\n';
  return { name: `rules-${seed}`, mir: header + ir.join("") + attributes + documents.join("") };
}

const STATEMENTS = [
  "F = F * 0.5f + (float)(I & 255)",
  "I = bits(F)",
  "F = value(I & 0x3fffffff)",
  "I = I * 31 + I",
  "F = I & 2 ? F : F",
  "I = F < F ? I : bits(F)",
  "I = (int)(F * 0.001f)",
  "F = (float)(int)I * 1e-9f",
  "cell[I & 7].f = F",
  "I ^= cell[I & 7].u",
  "lanes[1] = I, lanes += lanes * lanes",
  "I = lanes[2]",
];

/** A C program whose loops pass values between floats and integers, which csmith's rarely do. */
export function punningProgram(seed) {
  const random = seeded(seed);
  const below = (bound) => Math.floor(random() * bound);
  const rename = (letter) => `${letter.toLowerCase()}${below(3)}`;
  const statement = () => STATEMENTS[below(STATEMENTS.length)].replace(/\b[FI]\b/g, rename);
  const guarded = () => `${["", "", `if (${rename("I")} & 4) `][below(3)]}${statement()};`;
  const exit = () => `if ((${rename("I")} & 31) == 7) ${below(2) ? "break" : "continue"};`;
  const some = () => Array.from({ length: 1 + below(5) }, guarded).join(" ");
  const names = Array.from({ length: 30 }, (_, index) => `mix${index}`);
  const functions = names.map(
    (
      name,
    ) => `__attribute__((noinline)) unsigned ${name}(unsigned i0, unsigned i1, float f0, int n) {
  Lanes lanes = {i0, i1, 3, 4};
  unsigned i2 = bits(f0);
  float f1 = value(i0 & 0x3fffffff), f2 = 2;
  while (n--) { ${some()} ${exit()} ${some()} }
  return i0 + 3 * i1 + 5 * i2 + 7 * bits(f0) + 11 * bits(f1) + 13 * bits(f2) + lanes[1];
}`,
  );
  const calls = names.map(
    (name) => `printf("%x\\n", ${name}(n * 2654435761u, n + 9, n * 0.37f, n));`,
  );
  const code = `#include <stdio.h>
typedef unsigned Lanes __attribute__((vector_size(16)));
typedef union { float f; unsigned u; } Cell;
Cell cell[8];
static unsigned bits(float f) { return (Cell){.f = f}.u; }
static float value(unsigned u) { return (Cell){.u = u}.f; }
${functions.join("\n")}
int main(void) { for (int n = 0; n < 12; n++) { ${calls.join(" ")} } }`;
  return { name: `punning-${seed}`, code };
}
