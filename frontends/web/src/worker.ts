import { Gipfel, type Model } from "gipfel";
import type { Reply, Request } from "./engine.js";

const MOST_LISTED = 3;

const loading = Gipfel.load();
let model: Promise<Model> = loading.then((gipfel) => gipfel.defaultModel());
const searches = new Map<number, AbortController>();

async function serve(request: Request): Promise<unknown> {
  if (request.kind === "stop") return searches.get(request.id)?.abort();
  if (request.kind === "model") {
    const loaded = await (await loading).loadModel(request.bytes);
    model = Promise.resolve(loaded);
    return loaded.rules;
  }
  const stopper = new AbortController();
  searches.set(request.id, stopper);
  const game = (await loading).readGame(request.record);
  try {
    const turns = await (await model).think(game, { ...request.options, signal: stopper.signal });
    return turns.slice(0, MOST_LISTED);
  } finally {
    game.free();
    searches.delete(request.id);
  }
}

onmessage = async ({ data }: MessageEvent<Request>) => {
  const reply: Reply = await serve(data).then(
    (result) => ({ id: data.id, result }),
    (error: unknown) => ({
      id: data.id,
      error: error instanceof Error ? error.message : String(error),
    }),
  );
  if (data.kind !== "stop") postMessage(reply);
};
