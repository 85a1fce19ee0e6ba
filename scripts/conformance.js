// npm run conformance [-- FILTER...]: holds Passlens against the real LLVM 22.
import { buildNative, buildWasm } from "./builds.js";
import { buildRecorder } from "./recorder.js";
import { needPackages } from "./setup/packages.js";
import { need } from "./setup/system.js";
import { runPackage } from "./shell.js";

need("LLVM 22");
needPackages();
buildNative();
buildWasm();
buildRecorder();
runPackage("vitest", "run", "--mode", "conformance", ...process.argv.slice(2));
