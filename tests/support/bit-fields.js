// Seeded C that moves bit fields about, free of undefined behaviour.

/** A function that gives the next of a fixed sequence of numbers in [0, 1). */
export function seeded(seed) {
  let state = BigInt(seed);
  return () => {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    return Number(state >> 32n) / 2 ** 32;
  };
}

const VARIABLES = { 32: ["a", "b", "c"], 64: ["x", "y"] };

export function bitFieldProgram(seed, functionCount = 50) {
  const random = seeded(seed);
  const between = (low, high) => low + Math.floor(random() * (high - low + 1));
  const pick = (...choices) => choices[between(0, choices.length - 1)];
  const statements = (count, depth) =>
    Array.from({ length: count }, () => statement(depth)).join("\n  ");

  function statement(depth) {
    const bits = pick(32, 32, 64);
    const of = (size) => pick(...VARIABLES[size]);
    const [target, any] = [of(bits), pick(...VARIABLES[32], ...VARIABLES[64])];
    const value = `(u${bits})${any}`;
    const width = between(1, random() < 0.3 ? bits - 1 : 12);
    const offset = between(0, bits - width);
    const mask = (shift) =>
      `0x${(((1n << BigInt(width)) - 1n) << BigInt(shift)).toString(16)}${bits === 32 ? "u" : "ull"}`;
    const block = () => `{ ${statements(between(1, 3), depth + 1)} }`;
    const kind = random();
    if (kind < 0.45)
      return `${target} = (${of(bits)} & ~${mask(offset)}) | (${value} & ${mask(0)}) << ${offset};`;
    if (kind < 0.53)
      return `${target} = (${target} & ~${mask(offset)}) | (${value} & ${mask(offset)});`;
    if (kind < 0.6) return `${target} = ${value} ${pick("<<", ">>")} ${offset};`;
    if (kind < 0.66) return `${target} ${pick(..."+-^|&")}= ${pick(value, mask(offset))};`;
    if (kind < 0.72)
      return `${target} = (${pick("signed", "unsigned")} ${pick("char", "short")})${any};`;
    if (kind < 0.78) return `${of(64)} = (u64)${of(32)} * ${of(32)};`;
    if (kind < 0.84) return `${of(64)} = ((volatile u64 *)p)[${between(0, 3)}];`;
    if (kind < 0.9 || depth > 1) return `p[${between(0, 3)}] = ${target};`;
    if (kind < 0.97) return `if (${any} >> ${between(0, 31)} & 1) ${block()} else ${block()}`;
    return `for (u32 i${depth} = 0; i${depth} < (n & 3); i${depth}++) ${block()}`;
  }

  const definition = (
    _,
    index,
  ) => `u64 f${index}(u32 a, ${pick("u32", "u32", "unsigned char", "short", "unsigned short")} n, u64 x, u64 *p) {
  u32 b = n, c = p[0];
  u64 y = p[1];
  ${statements(between(2, 14), 0)}
  p[2] = y;
  p[3] = b ^ c;
  return x + a;
}
`;
  return `typedef unsigned u32;\ntypedef unsigned long long u64;\n${Array.from({ length: functionCount }, definition).join("")}`;
}
