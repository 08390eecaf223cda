import { Bridge, GipfelError } from "./bridge.js";
import { Game } from "./game.js";
import createModule from "./gipfel-wasm.js";
import { Model } from "./model.js";

export { GipfelError };
export type { Colour, Game, Stage } from "./game.js";
export type * from "./model.js";
export type { Review, Verdict } from "./review.js";

/** A source is a file's bytes, or the URL that they are at. */
export type Source = URL | Uint8Array;

// Bundlers find a file only where its name is written out. As a URL, `gipfel/../x` is just `x`. But
// Vite's dev server moves this code away from the files, and then finds them by the package's name.
const wasmUrl = (): URL => new URL("gipfel/../gipfel-wasm.wasm", import.meta.url);
const modelUrl = (hasPotentials: boolean): URL =>
  hasPotentials
    ? new URL("gipfel/../potentials.safetensors", import.meta.url)
    : new URL("gipfel/../default.safetensors", import.meta.url);

async function bytesOf(source: Source): Promise<Uint8Array> {
  if (source instanceof Uint8Array) return source;
  if (source.protocol === "file:") {
    const files = await import(/* webpackIgnore: true */ /* @vite-ignore */ "node:fs/promises");
    return files.readFile(source);
  }
  const response = await fetch(source);
  if (!response.ok)
    throw new GipfelError(`${source.href}: ${response.status} ${response.statusText}`);
  return new Uint8Array(await response.arrayBuffer());
}

function encoded(record: string | Uint8Array): Uint8Array {
  return typeof record === "string" ? new TextEncoder().encode(record) : record;
}

/** This is one instance of the WebAssembly module. Its games work only with its own models. */
export class Gipfel {
  private constructor(private readonly bridge: Bridge) {}

  static async load(wasm: Source = wasmUrl()): Promise<Gipfel> {
    const module = await createModule({
      wasmBinary: await bytesOf(wasm),
      locateFile: (name) => name,
    });
    return new Gipfel(new Bridge(module));
  }

  /**
   * `rules` is text such as `standard` (the default), `ultimate`, `basic potentials.yinsh=3`, or in
   * YAML's spelling `{base: basic, potentials: {yinsh: 3}}`.
   */
  newGame(options: { rules?: string; position?: string } = {}): Game {
    return new Game(this.bridge, this.bridge.call("game_new", options.rules, options.position));
  }

  /** Reads the first game of any text that `readGames` takes. */
  readGame(record: string | Uint8Array): Game {
    const bytes = encoded(record);
    return new Game(this.bridge, this.bridge.call("game_read", bytes, bytes.length));
  }

  /**
   * Reads every game of Gipfel's records, of typed turns, of Boardspace's SGF or of GF1's XML. A
   * game that cannot be read throws an error, or with `onError` is left out.
   */
  readGames(
    record: string | Uint8Array,
    onError?: (error: GipfelError, index: number) => void,
  ): Game[] {
    const bytes = encoded(record);
    const records = this.bridge.call("records_read", bytes, bytes.length);
    const games: Game[] = [];
    try {
      for (let index = 0; index < this.bridge.get("records_count", records); index++) {
        try {
          games.push(new Game(this.bridge, this.bridge.call("records_game", records, index)));
        } catch (error) {
          if (!onError || !(error instanceof GipfelError)) throw error;
          onError(error, index);
        }
      }
      return games;
    } finally {
      this.bridge.get("records_free", records);
    }
  }

  /**
   * Loads any `line` model that Gipfel has trained. A model plays either with potentials or
   * without.
   */
  async loadModel(source: Source): Promise<Model> {
    const bytes = await bytesOf(source);
    return new Model(this.bridge, this.bridge.call("model_read", bytes, bytes.length));
  }

  /**
   * Loads the shipped model for those rules: one file is for potentials, and the other for the base
   * game.
   */
  async defaultModel(rules?: string): Promise<Model> {
    const game = this.newGame({ rules });
    const { hasPotentials } = game;
    game.free();
    return this.loadModel(modelUrl(hasPotentials));
  }
}
