import { Gipfel, GipfelError, type Model } from "gipfel";
import type { Reply, Request } from "./search-worker.js";

const MOST_LISTED = 3;

let gipfel: Gipfel;
let model: Model;
const searches = new Map<number, AbortController>();

async function serve(request: Request): Promise<unknown> {
  if (request.kind === "stop") return searches.get(request.id)?.abort();
  if (request.kind === "load") {
    gipfel = await Gipfel.load(request.wasm);
    model = await gipfel.loadModel(request.model);
    return model.rules;
  }
  const stopper = new AbortController();
  const game = gipfel.readGame(request.record);
  searches.set(request.id, stopper);
  try {
    const turns = await model.think(game, {
      ...request.options,
      signal: stopper.signal,
      onProgress: () => postMessage({} satisfies Reply),
    });
    return turns.slice(0, MOST_LISTED);
  } finally {
    game.free();
    searches.delete(request.id);
  }
}

onmessage = async ({ data }: MessageEvent<Request>) => {
  try {
    const result = await serve(data);
    if (data.kind !== "stop") postMessage({ id: data.id, result } satisfies Reply);
  } catch (error) {
    // Any other error may have left the module broken, so the page must start a new worker.
    if (error instanceof GipfelError)
      postMessage({ id: data.id, error: error.message } satisfies Reply);
    else reportError(error);
  }
};
