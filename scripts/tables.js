// npm run tables: writes engine/targets/tables anew from the installed LLVM 22.
import { buildLlvmTool } from "./llvm-tool.js";
import { run } from "./shell.js";

run(buildLlvmTool("tools/tables/generate.cpp"), ["engine/targets/tables"]);
