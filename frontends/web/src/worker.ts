import { type Game, Gipfel, GipfelError, type Model } from "gipfel";
import type { Abilities, Family, Reply, Request } from "./search-worker.js";
import { completions, type Part, partsOf, partsText, turnText } from "./turn-parts.js";

const MOST_LISTED = 3;
// Each extra push multiplies a turn's endings by about 40.
const MOST_ENDINGS = 20_000;
const EXAMPLE_RULES: Record<Family, string> = { default: "standard", potentials: "ultimate" };

let gipfel: Gipfel;
let model: Model;
const searches = new Map<number, AbortController>();

function canPlay(family: Family): boolean {
  try {
    model.evaluate(gipfel.newGame({ rules: EXAMPLE_RULES[family] }));
    return true;
  } catch (error) {
    if (error instanceof GipfelError) return false;
    throw error;
  }
}

/** Returns the turns that start with those parts, keyed by the position that each leads to. */
function endings(game: Game, kept: Part[]): Map<string, string> {
  const found = new Map<string, string>();
  for (const parts of completions(game, kept)) {
    if (found.set(game.positionAfter(partsText(parts)), turnText(parts)).size >= MOST_ENDINGS)
      break;
  }
  return found;
}

async function serve(request: Request): Promise<unknown> {
  if (request.kind === "stop") return searches.get(request.id)?.abort();
  if (request.kind === "load") {
    gipfel = await Gipfel.load(request.wasm);
    model = await gipfel.loadModel(request.model);
    const families = (["default", "potentials"] as const).filter(canPlay);
    return { families, learned: model.rules } satisfies Abilities;
  }
  const stopper = new AbortController();
  const game = gipfel.readGame(request.record);
  searches.set(request.id, stopper);
  try {
    const { kept = [], isRating } = request.options;
    const among = kept.length > 0 ? endings(game, kept) : undefined;
    const turns = await model[isRating ? "rate" : "think"](game, {
      ...request.options,
      among: among && [...among.values()],
      signal: stopper.signal,
      onProgress: () => postMessage({} satisfies Reply),
    });
    // The search may name another way to the same position.
    return turns.slice(0, MOST_LISTED).map((rated) => ({
      ...rated,
      turn: among?.get(game.positionAfter(partsText(partsOf(rated.turn)))) ?? rated.turn,
    }));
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
