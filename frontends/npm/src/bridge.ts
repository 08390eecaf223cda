import type { WasmModule } from "./gipfel-wasm.js";

/** This error is for bad input, such as an illegal turn. Nothing has changed. */
export class GipfelError extends Error {
  override name = "GipfelError";
}

type Argument = number | string | Uint8Array | undefined;

const ERROR_BYTES = 1024;

/** Calls the C functions, copying text and bytes in and out. */
export class Bridge {
  private readonly error: number;
  private readonly abandoned = new FinalizationRegistry<() => void>((free) => free());

  constructor(readonly module: WasmModule) {
    this.error = this.allocate(ERROR_BYTES);
  }

  allocate(size: number): number {
    const pointer = this.module._malloc(size);
    if (pointer === 0) throw new GipfelError("out of memory");
    return pointer;
  }

  /** Calls a function that cannot fail. */
  get(name: string, ...values: number[]): number {
    const callee = this.module[`_gipfel_${name}`];
    if (!callee) throw new GipfelError(`the WebAssembly file lacks gipfel_${name}`);
    return callee(...values);
  }

  call(name: string, ...values: Argument[]): number {
    const copies: number[] = [];
    const pointerTo = (value: string | Uint8Array): number => {
      const bytes = typeof value === "string" ? new TextEncoder().encode(`${value}\0`) : value;
      const pointer = this.allocate(bytes.length + 1);
      copies.push(pointer);
      this.module.HEAPU8.set(bytes, pointer);
      return pointer;
    };
    try {
      const numbers = values.map((value) =>
        value === undefined || typeof value === "number" ? (value ?? 0) : pointerTo(value),
      );
      const result = this.get(name, ...numbers, this.error);
      const message = this.module.UTF8ToString(this.error);
      if (message) throw new GipfelError(message);
      return result;
    } finally {
      for (const pointer of copies) this.module._free(pointer);
    }
  }

  text(name: string, ...values: Argument[]): string {
    return this.module.UTF8ToString(this.call(name, ...values));
  }

  words(name: string, ...values: Argument[]): string[] {
    return this.text(name, ...values)
      .split(" ")
      .filter(Boolean);
  }

  /** Returns a function that frees the object. If nobody calls it, the garbage collector does. */
  own(owner: object, kind: string, pointer: number): () => void {
    const free = (): void => void this.get(`${kind}_free`, pointer);
    this.abandoned.register(owner, free, free);
    return () => {
      if (this.abandoned.unregister(free)) free();
    };
  }
}

/** A handle owns an object in WebAssembly's memory. */
export class Handle {
  private readonly release: () => void;

  /** @internal */
  constructor(
    protected readonly bridge: Bridge,
    kind: string,
    public pointer: number,
  ) {
    this.release = bridge.own(this, kind, pointer);
  }

  /** Frees the object now, rather than when it is collected. It must not be used again. */
  free(): void {
    this.release();
    this.pointer = 0;
  }
}
