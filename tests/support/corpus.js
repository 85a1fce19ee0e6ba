// The inputs on which Passlens is held against LLVM. All is compiled on demand; none is committed.
import { existsSync } from "node:fs";
import { needPrerequisites } from "../../scripts/setup/system.js";
import { bitFieldProgram } from "./bit-fields.js";
import { caseFiles, USUAL_OPTIONS } from "./cases.js";
import { compileToMir } from "./llvm.js";
import { inScratchFolder, output, remembered, rememberedOutput } from "./programs.js";

const FIRST_SEED = Number(process.env.PASSLENS_SEED ?? 1);
const EVERY_PASS = ["regbank", "spill", "insert"];

export const seeds = (count) => Array.from({ length: count }, (_, i) => FIRST_SEED + i);

/** Installs each Debian package whose file is absent. */
export function needFiles(packagesByFile) {
  const entries = Object.entries(packagesByFile).map(([file, apt]) => [
    apt,
    { present: () => existsSync(file), apt },
  ]);
  needPrerequisites(Object.fromEntries(entries));
}

function needHeaders() {
  needFiles({
    "/usr/aarch64-linux-gnu/include/stdio.h": "libc6-dev-arm64-cross",
    "/usr/arm-linux-gnueabihf/include/stdio.h": "libc6-dev-armhf-cross",
    "/usr/bin/csmith": "csmith",
    "/usr/include/csmith/csmith.h": "libcsmith-dev",
  });
}

export async function csmithSource(seed, ...flags) {
  needHeaders();
  const args = ["--seed", String(seed), ...flags];
  const code = await remembered(["csmith", args], () =>
    inScratchFolder((cwd) => output("csmith", args, "", { cwd })),
  );
  return {
    name: `csmith-${seed}`,
    code,
    clang: "-O2 -I/usr/include/csmith -Wno-incompatible-pointer-types",
  };
}

async function stressSource(seed) {
  const code = await rememberedOutput("llvm-stress-22", [`-seed=${seed}`, "-size=150"]);
  return { name: `stress-${seed}`, language: "ll", code };
}

const bitsSource = (seed, name, llc) => ({
  name: `${name}-${seed}`,
  code: bitFieldProgram(seed),
  llc,
});

const GENERATED = {
  regbank: () => [
    ...seeds(30).map(stressSource),
    ...seeds(6).map((seed) => csmithSource(seed, "--float")),
  ],
  spill: () => seeds(6).map((seed) => csmithSource(seed, "--float")),
  insert: () => [
    ...seeds(6).map((seed) => bitsSource(seed, "bits", "-O2")),
    ...seeds(2).map((seed) => bitsSource(seed + 1000, "bits-in-pairs", "-O2 -disable-hsdr")),
    ...seeds(4).map((seed) => csmithSource(seed)),
  ],
};

const stb = (name, macro, more) => ({
  name,
  code: `#define ${macro}_IMPLEMENTATION\n#define STBI_NO_SIMD\n#include <stb/${name}.h>`,
  ...more,
});

const LIBRARIES = [
  stb("stb_image", "STB_IMAGE"),
  stb("stb_image_write", "STB_IMAGE_WRITE"),
  stb("stb_truetype", "STB_TRUETYPE"),
  {
    ...stb("stb_truetype", "STB_TRUETYPE", { clang: "-O0", llc: "-O0", passes: ["regbank"] }),
    name: "stb_truetype-O0",
  },
  { ...stb("stb_vorbis", "STB_VORBIS", { clang: "-O3 -g" }), name: "stb_vorbis-g" },
  stb("stb_vorbis", "STB_VORBIS"),
  {
    name: "xxhash",
    code: "#define XXH_STATIC_LINKING_ONLY\n#define XXH_IMPLEMENTATION\n#include <xxhash.h>",
  },
  {
    name: "duktape",
    passes: ["regbank", "insert"],
    clang: "-O2 -I/usr/share/duktape -DDUK_USE_BYTEORDER=1",
    code: "#include <duktape.c>",
  },
];

/** Sources that include Debian's packages of real libraries. */
export function librarySources(pass) {
  needHeaders();
  needFiles({
    "/usr/include/stb/stb_image.h": "libstb-dev",
    "/usr/include/xxhash.h": "libxxhash-dev",
    "/usr/share/duktape/duktape.c": "duktape-dev",
  });
  return LIBRARIES.filter(({ passes = EVERY_PASS }) => passes.includes(pass));
}

/** Our cases and the generated programs; the libraries too when PASSLENS_LIBRARIES is set. */
export function sources(pass) {
  return Promise.all([
    ...(pass in USUAL_OPTIONS ? caseFiles(pass, "mir") : []),
    ...GENERATED[pass](),
    ...(process.env.PASSLENS_LIBRARIES ? librarySources(pass) : []),
  ]);
}

/** The sources as { name, mir }, just before the pass. */
export async function corpus(pass) {
  const compile = async (source) => ({ name: source.name, mir: await compileToMir(pass, source) });
  return Promise.all((await sources(pass)).map(compile));
}
