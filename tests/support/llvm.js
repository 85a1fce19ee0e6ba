// Asking the real clang and llc.
import { execute, remembered, rememberedOutput } from "./programs.js";

const words = (text) => text.split(" ").filter(Boolean);

const AARCH64 = {
  triple: "aarch64-linux-gnu",
  // Left to itself, clang finds these headers only beside a cross GCC.
  clang:
    "--target=aarch64-linux-gnu -nostdlibinc " +
    "-isystem /usr/aarch64-linux-gnu/include -idirafter /usr/include",
};

// Hexagon has no C library here; 32-bit ARM's headers describe the same sizes.
export const PASSES = {
  regbank: { ...AARCH64, llc: "-global-isel -global-isel-abort=2", name: "regbankselect" },
  spill: { ...AARCH64, llc: "", name: "greedy" },
  insert: {
    triple: "hexagon-unknown-linux-musl",
    clang:
      "--target=hexagon-unknown-linux-musl -mcpu=hexagonv68 -nostdlibinc -D__ARM_PCS_VFP " +
      "-isystem /usr/arm-linux-gnueabihf/include -idirafter /usr/include",
    llc: "",
    name: "hexinsert",
  },
};

export const llcArguments = (pass, flags) => [
  `-mtriple=${PASSES[pass].triple}`,
  ...flags,
  "-o",
  "-",
];

export const llcOnMir = (pass, mir, ...flags) =>
  rememberedOutput("llc-22", llcArguments(pass, ["-x", "mir", ...flags]), mir);

/** A source is { code, language?: "c" | "c++" | "ll", clang?, llc? }, the last two being flags. */
export function compileToIr(pass, { code, language = "c", clang = "-O2" }) {
  if (language === "ll") return code;
  const flags = `${PASSES[pass].clang} -w -DNDEBUG -ffile-compilation-dir=. ${clang} -x ${language} -S -emit-llvm - -o -`;
  return rememberedOutput("clang-22", words(flags), code);
}

/** The source as MIR, just before the pass. */
export async function compileToMir(pass, source) {
  if (source.language === "mir") return source.code;
  const flags = `${source.llc ?? "-O2"} ${PASSES[pass].llc} -stop-before=${PASSES[pass].name}`;
  return rememberedOutput(
    "llc-22",
    llcArguments(pass, words(flags)),
    await compileToIr(pass, source),
  );
}

/** llc's flags for a pass with Passlens's options, each written as --name or --name=VALUE. */
export function passFlags(pass, options) {
  const translate = (option) =>
    option.replace(/^--(mode=)?/, pass === "insert" ? "-insert-" : "-regbankselect-");
  return [`-run-pass=${PASSES[pass].name}`, ...options.map(translate)];
}

/** Each AArch64 function's block frequencies, as decimal strings in layout order, by its name. */
export async function llvmFrequencies(mir) {
  const args = llcArguments("regbank", [
    "-x",
    "mir",
    "-passes=print<machine-block-freq>",
    "-filetype=null",
  ]);
  const report = await remembered(
    [args, mir],
    async () => (await execute("llc-22", args, mir)).stderr,
  );
  const sections = report.split(/^block-frequency-info: /m).slice(1);
  return new Map(
    sections.map((text) => [text.split("\n")[0], text.match(/(?<=int = )\d+/g) ?? []]),
  );
}
