// Programs that make the greedy allocator split live ranges, and their recordings.
import { statSync } from "node:fs";
import { RECORDER } from "../../scripts/recorder.js";
import { seeded } from "./bit-fields.js";
import { output, remembered } from "./programs.js";

/** A loop around a switch of `ways` cases, each of which may call, with twelve values live. */
export function dispatchSource(ways) {
  const values = Array.from({ length: 12 }, (_, i) => `double v${i} = a[${i}];`);
  const cases = Array.from(
    { length: ways },
    (_, i) =>
      `case ${i}: if (k[${i % 7}] > ${i}) g(); v${i % 12} = v${i % 12} * v${(5 * i + 1) % 12} + ${i}; break;`,
  );
  const sum = values.map((_, i) => `v${i}`).join(" + ");
  return `void g(void);\ndouble f(const int *k, const double *a) {\n${values.join("\n")}
for (;;) switch (*k++) {\n${cases.join("\n")}\ndefault: return ${sum};\n}\n}\n`;
}

/** C++ with many values live through loops, branches, calls, `asm goto` and handlers. */
export function pressureSource(seed) {
  const random = seeded(seed);
  const below = (bound) => Math.floor(random() * bound);
  const value = () => `${"xd"[below(2)]}${below(14)}`;
  const block = (depth) =>
    `{ ${Array.from({ length: 1 + below(3) }, () => statement(depth)).join("\n")} }`;
  const statement = (depth) => {
    const test = `p[${below(40)}] > ${value()}`;
    const kinds = [
      () => `${value()} = ${value()} * ${value()} + p[${below(40)}];`,
      () => `${value()} += ${value()};`,
      () => (below(2) ? "g();" : `${value()} = h(${value()});`),
      () => `if (${test}) ${block(depth - 1)} else ${block(depth - 1)}`,
      () => `if (__builtin_expect(${test}, ${below(2)})) ${block(depth - 1)}`,
      () => `for (int i = 0; i < p[${below(40)}]; i++) ${block(depth - 1)}`,
      () => `try ${block(depth - 1)} catch (...) ${block(0)}`,
      () => `{ __label__ past; asm goto("" :::: past); ${block(0)} past:; }`,
    ];
    return kinds[below(depth ? kinds.length : 3)]();
  };
  const each = (write) => Array.from({ length: 14 }, (_, i) => write(i)).join(" ");
  const functions = Array.from(
    { length: 6 },
    (
      _,
      n,
    ) => `void f${n}(int *p, double *q) { ${each((i) => `long x${i} = p[${i}]; double d${i} = q[${i}];`)}
${block(4)} ${block(3)} ${each((i) => `p[${i}] = x${i}; q[${i}] = d${i};`)} }`,
  );
  const code = `void g(); long h(double);\n${functions.join("\n")}\n`;
  return { name: `pressure-${seed}`, language: "c++", code };
}

export const compileFor = (triple, { code, language = "c", clang = "-O2" }) => {
  const args = `--target=${triple} -w ${clang} -x ${language} -S -emit-llvm - -o -`.split(" ");
  return remembered([args, code], () => output("clang-22", args, code));
};

export const record = (ir, ...flags) =>
  remembered([statSync(RECORDER).mtimeMs, flags, ir], () => output(RECORDER, flags, ir));

export const jsonLines = (text) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
