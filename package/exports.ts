// The package's public names, but for `load`, which differs between Node and browsers.
export type { Engine, Input, Run } from "../web/engine/api.ts";
export { type Failure, PasslensError } from "../web/engine/error.ts";
export type * from "../web/engine/input-questions.ts";
export type * from "../web/engine/questions.ts";
export type { Details as InsertDetails } from "../web/views/insert/protocol.ts";
export type { RegbankStep } from "../web/views/regbank/protocol.ts";
export type { Details as SpillDetails } from "../web/views/spill/protocol.ts";
