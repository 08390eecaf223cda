// The page's side of the worker that searches.
import type { RatedTurns, SearchOptions } from "gipfel";

export type Request =
  | { kind: "model"; id: number; bytes: Uint8Array }
  | { kind: "search"; id: number; record: string; options: SearchOptions }
  | { kind: "stop"; id: number };

export interface Reply {
  id: number;
  result?: unknown;
  error?: string;
}

export class Engine {
  private readonly worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  private readonly waiting = new Map<number, (reply: Reply) => void>();
  private lastId = 0;

  constructor() {
    this.worker.onmessage = ({ data }: MessageEvent<Reply>) => this.waiting.get(data.id)?.(data);
  }

  /** Throws if `signal` ends it. */
  async search(record: string, options: SearchOptions, signal: AbortSignal): Promise<RatedTurns> {
    signal.throwIfAborted();
    const id = ++this.lastId;
    const stop = (): void => this.worker.postMessage({ kind: "stop", id } satisfies Request);
    signal.addEventListener("abort", stop);
    const turns = await this.ask<RatedTurns>({ kind: "search", id, record, options });
    signal.removeEventListener("abort", stop);
    signal.throwIfAborted();
    return turns;
  }

  /** Returns the rules that it has learned. A file that is no model changes nothing. */
  useModel(bytes: Uint8Array): Promise<string[]> {
    return this.ask({ kind: "model", id: ++this.lastId, bytes });
  }

  private ask<Result>(request: Request): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.waiting.set(request.id, ({ result, error }) => {
        this.waiting.delete(request.id);
        if (error === undefined) resolve(result as Result);
        else reject(new Error(error));
      });
      this.worker.postMessage(request);
    });
  }
}
