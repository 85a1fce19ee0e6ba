// Just enough MIR reading to compare two printouts.

/** Each function's body lines by its name, leaving out those that GlobalISel gave up on. */
export function bodies(text) {
  const found = new Map();
  for (const document of text.split(/^---.*\n/m)) {
    const name = document.match(/^name: +'?(.+?)'?$/m)?.[1];
    const body = document.split(/^body:.*\n/m)[1];
    if (!name || body === undefined || /^failedISel: +true/m.test(document)) continue;
    const lines = body
      .split(/^\.\.\./m)[0]
      .split("\n")
      .map((line) => line.trim());
    found.set(
      name,
      lines.filter((line) => line && !line.startsWith(";")),
    );
  }
  return found;
}

/** Names registers and fixed stack slots by first mention, drops kill flags, rounds probabilities. */
export function canonical(lines) {
  const names = new Map();
  const rename = (name) => names.get(name) ?? names.set(name, `%${names.size}`).get(name);
  return lines.map((line) =>
    line
      .replaceAll("killed ", "")
      .replace(/(?<=%bb\.\d+\()0x\w+/g, (share) => Math.round(Number(share) / 1_000_003))
      .replace(/%(?:fixed-stack\.\d+|\d+|[A-Za-z_]\w*(?![\w.-]))/g, rename),
  );
}

/**
 * Like `canonical`, for text that llc has not printed anew: it also numbers blocks by position and
 * drops what llc may spell otherwise, such as the types of uses and the memory operands.
 */
export function essentials(lines) {
  const blocks = lines.flatMap((line) => line.match(/^bb\.(\d+)/)?.[1] ?? []);
  const plain = (line) => {
    const [, results = "", rest] = line.split(/ *(?:;|::)/)[0].match(/^(.*? = )?(.*)$/);
    return (results + rest.replace(/(%\w+)(:\w+)?(\([^)]*\))?/g, "$1")).replace(
      /\bbb\.(\d+)[^,]*/g,
      (_, number) => `bb.${blocks.indexOf(number)}`,
    );
  };
  return canonical(lines.filter((line) => !/^(successors|liveins):/.test(line)).map(plain));
}

/** Words the first difference between two lists of lines, if there is one. */
export function firstDifference(theirs, ours = []) {
  const at = [...theirs, undefined].findIndex((line, i) => line !== ours[i]);
  if (at >= 0) return `LLVM has \`${theirs[at] ?? "(end)"}\`, Passlens \`${ours[at] ?? "(end)"}\``;
}
