// The model in use and its worker. Searches wait while either is missing.
import type { RatedTurns, SearchOptions } from "gipfel";
import { del, get, set } from "idb-keyval";
import { download } from "./download.js";
import { SearchWorker, WorkerLost } from "./search-worker.js";
import { messageOf } from "./words.js";

const MODEL_KEY = "gipfel-model";

interface OwnModel {
  version: 1;
  name: string;
  bytes: Uint8Array;
}

export type EngineState =
  | { kind: "loading"; done?: string }
  | { kind: "ready"; worker: SearchWorker; learned: string[] }
  | { kind: "failed"; cause: string };

/** Fires `change` when its state does. */
export class Engine extends EventTarget {
  state: EngineState = { kind: "loading" };
  /** Undefined for the shipped model. */
  own?: OwnModel;
  private shipped?: Uint8Array;
  private attempt = 0;

  constructor(private readonly wasm: Uint8Array) {
    super();
  }

  /** With the model that was last chosen. */
  async start(): Promise<void> {
    // Where the storage is blocked, none can have been kept.
    this.own = await (async () => get<OwnModel>(MODEL_KEY))().catch(() => undefined);
    await this.retry();
  }

  async retry(): Promise<void> {
    const attempt = ++this.attempt;
    const enter = (state: EngineState): void => {
      if (attempt === this.attempt) this.enter(state);
      else if (state.kind === "ready") state.worker.end();
    };
    enter({ kind: "loading" });
    try {
      const bytes =
        this.own?.bytes ??
        this.shipped ??
        (await download("default.safetensors", (done) => enter({ kind: "loading", done })));
      const ready = await this.connect(bytes);
      if (bytes !== this.own?.bytes && attempt === this.attempt) this.shipped = bytes;
      enter(ready);
    } catch (error) {
      enter({ kind: "failed", cause: messageOf(error) });
    }
  }

  /** A file that is no model changes nothing. Returns whether it will outlast a reload. */
  async useModel(name: string, bytes: Uint8Array): Promise<boolean> {
    const ready = await this.connect(bytes);
    ++this.attempt;
    this.own = { version: 1, name, bytes };
    const isKept = await (async () => set(MODEL_KEY, this.own))().then(
      () => true,
      () => false,
    );
    this.enter(ready);
    return isKept;
  }

  async useShippedModel(): Promise<void> {
    this.own = undefined;
    void this.retry();
    await (async () => del(MODEL_KEY))().catch(() => undefined);
  }

  /** Throws if `signal` ends it. */
  async search(record: string, options: SearchOptions, signal: AbortSignal): Promise<RatedTurns> {
    for (;;) {
      signal.throwIfAborted();
      if (this.state.kind !== "ready") {
        await new Promise((resolve) => this.addEventListener("change", resolve, { once: true }));
        continue;
      }
      try {
        const turns = await this.state.worker.search(record, options, signal);
        if (!signal.aborted) return turns;
      } catch (error) {
        if (!(error instanceof WorkerLost)) throw error;
      }
    }
  }

  private async connect(model: Uint8Array): Promise<EngineState> {
    const worker = new SearchWorker();
    try {
      const learned = await worker.load(this.wasm, model);
      worker.onLost = (error) => this.enter({ kind: "failed", cause: error.message });
      return { kind: "ready", worker, learned };
    } catch (error) {
      worker.end();
      throw error;
    }
  }

  private enter(state: EngineState): void {
    if (this.state.kind === "ready") this.state.worker.end();
    this.state = state;
    this.dispatchEvent(new Event("change"));
  }
}
