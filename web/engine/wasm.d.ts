// What cmake/wasm.cmake exports. Pointers are numbers; engine/include/passlens.h has the contract.
export interface Wasm {
  HEAPU8: Uint8Array;
  HEAPU32: Uint32Array;
  addFunction(callback: (...args: number[]) => void, signature: string): number;
  _malloc(size: number): number;
  _free(pointer: number): void;
  _pl_version(): number;
  _pl_engine_new(allocator: number): number;
  _pl_engine_free(engine: number): void;
  _pl_last_error(engine: number): number;
  _pl_provide_table(engine: number, name: number, text: number, length: number): number;
  _pl_open(engine: number, text: number, length: number): number;
  _pl_close(input: number): void;
  _pl_start(input: number, options: number, writer: number, user: number): number;
  _pl_stop(run: number): void;
  _pl_advance(run: number, count: number): number;
  _pl_seek(run: number, step: number): number;
  _pl_ask(engine: number, input: number, run: number, question: number): number;
}
export default function instantiate(options: {
  wasmBinary: ArrayBuffer | Uint8Array;
}): Promise<Wasm>;
