// Emscripten makes this module of gipfel.h. Every pointer is a number.
export interface WasmModule {
  HEAPU8: Uint8Array;
  HEAPF32: Float32Array;
  UTF8ToString(pointer: number): string;
  _malloc(size: number): number;
  _free(pointer: number): void;
  [name: `_gipfel_${string}`]: (...values: number[]) => number;
}

export default function createModule(options: {
  wasmBinary: Uint8Array;
  locateFile: (name: string) => string;
}): Promise<WasmModule>;
