// The engine holds the model in use and its worker. Searches wait while either is missing.
import type { RatedTurns } from "gipfel";
import { del, get, set } from "idb-keyval";
import { download } from "./download.js";
import {
  type Abilities,
  type Family,
  type Options,
  SearchWorker,
  WorkerLost,
} from "./search-worker.js";
import { messageOf } from "./text.js";

const MODEL_KEY = "gipfel-model";

interface OwnModel {
  version: 1;
  name: string;
  bytes: Uint8Array;
}

type Ready = { kind: "ready"; worker: SearchWorker } & Abilities;
export type EngineState =
  { kind: "loading"; done?: string } | Ready | { kind: "failed"; cause: string };

/** The engine fires `change` when its state changes, and `model` when any tab chooses another. */
export class Engine extends EventTarget {
  state: EngineState = { kind: "loading" };
  /** This is the model that the person last chose. It plays the games that it has inputs for. */
  own?: OwnModel;
  private ownFamilies?: Family[];
  private family?: Family;
  private readonly shipped = new Map<Family, Uint8Array>();
  private attempt = 0;
  private readonly otherTabs = new BroadcastChannel(MODEL_KEY);
  // Where the storage is blocked, no model can have been kept.
  private readonly restored = (async () => (this.own = await get<OwnModel>(MODEL_KEY)))().catch(
    () => undefined,
  );

  constructor(private readonly wasm: Uint8Array) {
    super();
    this.otherTabs.onmessage = async () => this.choose(await get<OwnModel>(MODEL_KEY));
  }

  /** This is undefined while a shipped model plays. */
  get ownInUse(): OwnModel | undefined {
    return this.family && this.ownFamilies?.includes(this.family) === false ? undefined : this.own;
  }

  /** Loads a model for those games. No model is downloaded before a game needs it. */
  prepare(family: Family): void {
    if (family === this.family) return;
    this.family = family;
    void this.retry();
  }

  async retry(): Promise<void> {
    const attempt = ++this.attempt;
    const enter = (state: EngineState): void => {
      if (attempt === this.attempt) this.enter(state);
      else if (state.kind === "ready") state.worker.end();
    };
    enter({ kind: "loading" });
    try {
      await this.restored;
      const onProgress = (done: string): void => enter({ kind: "loading", done });
      enter((await this.connectOwn()) ?? (await this.connectShipped(onProgress)));
    } catch (error) {
      enter({ kind: "failed", cause: messageOf(error) });
    }
  }

  /** A file that is no model changes nothing. Returns whether it will outlast a reload. */
  async useModel(name: string, bytes: Uint8Array): Promise<boolean> {
    const { worker, families } = await this.connect(bytes);
    worker.end();
    this.choose({ version: 1, name, bytes }, families);
    return this.store();
  }

  async useShippedModel(): Promise<void> {
    this.choose();
    await this.store();
  }

  /** Throws if `signal` ends it. */
  async search(record: string, options: Options, signal: AbortSignal): Promise<RatedTurns> {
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

  private choose(own?: OwnModel, families?: Family[]): void {
    [this.own, this.ownFamilies] = [own, families];
    void this.retry();
    this.dispatchEvent(new Event("model"));
  }

  /** Returns false if the storage refuses. */
  private async store(): Promise<boolean> {
    try {
      await (this.own ? set(MODEL_KEY, this.own) : del(MODEL_KEY));
    } catch {
      return false;
    }
    this.otherTabs.postMessage(null);
    return true;
  }

  private async connectOwn(): Promise<Ready | undefined> {
    const own = this.ownInUse;
    if (!own) return undefined;
    const ready = await this.connect(own.bytes);
    if (own === this.own) this.ownFamilies = ready.families;
    if (this.ownInUse) return ready;
    ready.worker.end();
    return undefined;
  }

  private async connectShipped(onProgress: (done: string) => void): Promise<Ready> {
    const { family = "default" } = this;
    const bytes = this.shipped.get(family) ?? (await download(`${family}.safetensors`, onProgress));
    const ready = await this.connect(bytes);
    this.shipped.set(family, bytes);
    return ready;
  }

  private async connect(model: Uint8Array): Promise<Ready> {
    const worker = new SearchWorker();
    try {
      const abilities = await worker.load(this.wasm, model);
      worker.onLost = (error) => this.enter({ kind: "failed", cause: error.message });
      return { kind: "ready", worker, ...abilities };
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
