// This is the page's side of one worker, which searches with one model.
import type { RatedTurns, SearchOptions } from "gipfel";
import type { Part } from "./turn-parts.js";
import { Watchdog } from "./watchdog.js";

/**
 * A family is the games without potentials or those with them. It is named for its shipped model.
 */
export type Family = "default" | "potentials";

export interface Abilities {
  /** The model has inputs for these games. */
  families: Family[];
  /** The model has learned these rules. */
  learned: string[];
}

export interface Options extends SearchOptions {
  /** Searches only the turns that start with these parts. */
  kept?: Part[];
  /** Searches with the settings of analysis. */
  isRating?: boolean;
}

export type Request =
  | { kind: "load"; id: number; wasm: Uint8Array; model: Uint8Array }
  | { kind: "search"; id: number; record: string; options: Options }
  | { kind: "stop"; id: number };

/** A reply with no id is only a heartbeat. */
export interface Reply {
  id?: number;
  result?: unknown;
  error?: string;
}

/** The worker has crashed, hung or been ended. The request itself may be sound. */
export class WorkerLost extends Error {}

export class SearchWorker {
  onLost?: (error: WorkerLost) => void;
  private readonly worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  private readonly waiting = new Map<number, (reply: Reply | WorkerLost) => void>();
  private watchdog?: Watchdog;
  private lastId = 0;

  constructor() {
    this.worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      this.watchdog?.feed();
      if (data.id) this.waiting.get(data.id)?.(data);
    };
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.lose(event.message || "worker.js could not be loaded");
    };
  }

  load(wasm: Uint8Array, model: Uint8Array): Promise<Abilities> {
    return this.ask({ kind: "load", id: ++this.lastId, wasm, model });
  }

  /** `signal` ends the search early. */
  async search(record: string, options: Options, signal: AbortSignal): Promise<RatedTurns> {
    const id = ++this.lastId;
    const stop = (): void => this.worker.postMessage({ kind: "stop", id } satisfies Request);
    signal.addEventListener("abort", stop);
    try {
      return await this.ask<RatedTurns>({ kind: "search", id, record, options });
    } finally {
      signal.removeEventListener("abort", stop);
    }
  }

  end(error = new WorkerLost("the search was ended")): void {
    this.worker.terminate();
    for (const answer of this.waiting.values()) answer(error);
  }

  private lose(cause: string): void {
    const error = new WorkerLost(`the search does not run: ${cause}`);
    this.onLost?.(error);
    this.end(error);
  }

  private ask<Result>(request: Request): Promise<Result> {
    this.watchdog ??= new Watchdog((error) => this.lose(error.message));
    return new Promise((resolve, reject) => {
      this.waiting.set(request.id, (reply) => {
        this.waiting.delete(request.id);
        if (this.waiting.size === 0) {
          this.watchdog?.end();
          this.watchdog = undefined;
        }
        if (reply instanceof WorkerLost) reject(reply);
        else if (reply.error === undefined) resolve(reply.result as Result);
        else reject(new Error(reply.error));
      });
      this.worker.postMessage(request);
    });
  }
}
