import { type Bridge, Handle } from "./bridge.js";
import { Game } from "./game.js";
import type { Review } from "./review.js";

export interface SearchOptions {
  /** The default is 1600, or no limit if `milliseconds` is given. 0 is no limit. */
  simulations?: number;
  milliseconds?: number;
  /** The level runs from 1, a beginner, to 10, the default. */
  level?: number;
  /** A rating to play at replaces the level. It starts at 200, and `classic` depth 3 is 1500. */
  elo?: number;
  /** A seed makes the lower levels repeat their choices. Without one they vary at random. */
  seed?: number;
  /** Searches only these turns. */
  among?: string[];
  /** Spends a quarter of the simulations on ranking all turns, as `gipfel analyze` does. */
  triesEveryTurn?: boolean;
  /** This holds any settings of PUCT by name, such as `{exploration: 1.2}`. */
  puct?: Record<string, number | string | boolean>;
}

export interface ThinkOptions extends SearchOptions {
  /** Ends the search early, with what it has found. */
  signal?: AbortSignal;
  onProgress?: (turns: RatedTurns) => void;
}

export interface AnalysisOptions {
  /** Each position gets this many; the default is 10,000. */
  simulations?: number;
  /** Ends the analysis early, with the turns that it has reviewed. */
  signal?: AbortSignal;
  onTurn?: (turn: AnalysedTurn, index: number) => void;
}

export interface AnalysedTurn extends Review {
  turn: string;
  /** These turns were open in its place. */
  rated: RatedTurns;
}

export interface RatedTurn {
  turn: string;
  /** The chance is the mover's, from 0 to 1. */
  winChance: number;
  visits: number;
  /** The variation is this turn, and those expected after it. */
  variation: string[];
}

/** The search's choice comes first, and mirror images count as one turn. */
export type RatedTurns = [RatedTurn, ...RatedTurn[]];

export interface Evaluation {
  /** The value is for the mover, from -1 to 1. */
  value: number;
  /** The turns are in the order of `legalTurns`. */
  policy: { turn: string; probability: number }[];
}

const SECONDS_BETWEEN_PAUSES = 0.05;
// The tree is smaller than the native default, to suit phones. That starts to matter at 200,000
// simulations.
const TREE_MEGABYTES = 256;

const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

/** A model is a trained network, and the search that plays with it. */
export class Model extends Handle {
  private readonly checkedRules = new Set<string>();

  /** @internal */
  constructor(bridge: Bridge, pointer: number) {
    super(bridge, "model", pointer);
  }

  /** The model has learned these rules. */
  get rules(): string[] {
    const text = this.bridge.module.UTF8ToString(this.bridge.get("model_rules", this.pointer));
    return text.split(";").filter(Boolean);
  }

  /** A model plays rules that it has not learned, perhaps badly, and warns once on the console. */
  hasLearned(game: Game): boolean {
    return this.bridge.call("model_has_learned", this.pointer, game.pointer) === 1;
  }

  /** Evaluates the position with the network alone. */
  evaluate(game: Game): Evaluation {
    const turns = game.legalTurns();
    const floats = this.bridge.allocate(4 * (turns.length + 1));
    try {
      this.bridge.call(
        "model_evaluate",
        this.pointer,
        game.pointer,
        floats,
        floats + 4,
        turns.length,
      );
      this.checkRules(game);
      const at = (index: number): number => this.bridge.module.HEAPF32[floats / 4 + index] ?? 0;
      return { value: at(0), policy: turns.map((turn, i) => ({ turn, probability: at(i + 1) })) };
    } finally {
      this.bridge.module._free(floats);
    }
  }

  /** Blocks until the search ends. */
  search(game: Game, options: SearchOptions = {}): RatedTurns {
    const search = this.bridge.call("search_new", this.pointer);
    try {
      this.start(search, game, options);
      this.bridge.call("search_run", search, 0);
      return this.rated(search);
    } finally {
      this.bridge.get("search_free", search);
    }
  }

  /** Searches as `search` does, with pauses for the event loop. */
  think(game: Game, options: ThinkOptions = {}): Promise<RatedTurns> {
    return this.runWithPauses("search_new", game, options);
  }

  /** Thinks with the settings of `gipfel analyze`: 10,000 simulations, on every turn. */
  rate(game: Game, options: ThinkOptions = {}): Promise<RatedTurns> {
    return this.runWithPauses("search_new_for_analysis", game, options);
  }

  /** Rates every position of the game, and reviews each turn, as `gipfel analyze` does. */
  async analyse(game: Game, options: AnalysisOptions = {}): Promise<AnalysedTurn[]> {
    const { simulations, signal, onTurn } = options;
    const record = new TextEncoder().encode(game.record());
    const copy = new Game(this.bridge, this.bridge.call("game_read", record, record.length));
    const rate = async (): Promise<RatedTurns | undefined> => {
      // A search too short to pause would give the signal no chance.
      await pause();
      return copy.winner ? undefined : this.rate(copy, { simulations, signal });
    };
    const analysed: AnalysedTurn[] = [];
    try {
      const turns = copy.history();
      turns.forEach(() => copy.undo());
      let rated = await rate();
      for (const turn of turns) {
        copy.play(turn);
        const replies = await rate();
        if (!rated || signal?.aborted) break;
        copy.undo();
        const next = { turn, rated, ...copy.review(turn, rated[0], replies?.[0]) };
        copy.play(turn);
        analysed.push(next);
        onTurn?.(next, analysed.length - 1);
        rated = replies;
      }
      return analysed;
    } finally {
      copy.free();
    }
  }

  private async runWithPauses(
    maker: string,
    game: Game,
    options: ThinkOptions,
  ): Promise<RatedTurns> {
    const search = this.bridge.call(maker, this.pointer);
    try {
      this.start(search, game, options);
      while (!this.bridge.call("search_run", search, SECONDS_BETWEEN_PAUSES)) {
        options.onProgress?.(this.rated(search));
        await pause();
        if (options.signal?.aborted) break;
      }
      return this.rated(search);
    } finally {
      this.bridge.get("search_free", search);
    }
  }

  private start(search: number, game: Game, options: SearchOptions): void {
    const settings = {
      simulations: options.simulations,
      time: `${options.milliseconds ?? 0}ms`,
      level: options.level,
      elo: options.elo,
      seed: options.seed,
      tries_every_turn: options.triesEveryTurn,
      tree_megabytes: TREE_MEGABYTES,
      ...options.puct,
    };
    for (const [name, value] of Object.entries(settings)) {
      if (value != undefined) this.bridge.call("search_set", search, name, String(value));
    }
    if (options.among)
      this.bridge.call("search_start_among", search, game.pointer, options.among.join(" "));
    else this.bridge.call("search_start", search, game.pointer);
    this.checkRules(game);
  }

  private checkRules(game: Game): void {
    const { rules } = game;
    if (!this.checkedRules.has(rules) && !this.hasLearned(game))
      console.warn(`gipfel: the model has not learned the rules '${rules}', and may misjudge them`);
    this.checkedRules.add(rules);
  }

  private rated(search: number): RatedTurns {
    const at = (rank: number): RatedTurn => ({
      turn: this.bridge.text("search_turn", search, rank),
      winChance: (1 + this.bridge.get("search_value", search, rank)) / 2,
      visits: this.bridge.get("search_visits", search, rank),
      variation: this.bridge.words("search_variation", search, rank),
    });
    const others = this.bridge.get("search_count", search) - 1;
    return [at(0), ...Array.from({ length: others }, (_, i) => at(i + 1))];
  }
}
