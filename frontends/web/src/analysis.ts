// Rates every position of a game, and finds the mistakes.
import type { RatedTurns } from "gipfel";
import type { Engine } from "./engine.js";
import type { Session } from "./session.js";

const SIMULATIONS = 6000;
// The win chance that a turn must lose, as in `gipfel analyze`.
const VERDICTS = [
  { least: 0.25, name: "a blunder", sign: "??" },
  { least: 0.12, name: "a mistake", sign: "?" },
  { least: 0.06, name: "an inaccuracy", sign: "?!" },
];

export interface Flaw {
  name: string;
  sign: string;
  lost: number;
  better: string;
}

export class Analysis {
  private readonly found = new Map<string, RatedTurns>();

  constructor(
    readonly session: Session,
    private readonly engine: Engine,
  ) {}

  /** Works through the game, always next on the position in view if it is not rated yet. */
  async run(inView: () => number, onRated: () => void, signal: AbortSignal): Promise<void> {
    for (;;) {
      const next = [inView(), ...this.session.turns.keys(), this.session.turns.length].find(
        (played) => this.whiteChance(played) === undefined,
      );
      if (next === undefined) return;
      const record = this.session.recordAt(next);
      this.found.set(
        record,
        await this.engine.search(record, { simulations: SIMULATIONS }, signal),
      );
      onRated();
    }
  }

  best(played: number): RatedTurns | undefined {
    return this.found.get(this.session.recordAt(played));
  }

  whiteChance(played: number): number | undefined {
    const winner = played === this.session.turns.length ? this.session.game.winner : undefined;
    if (winner) return winner === "white" ? 1 : 0;
    const chance = this.best(played)?.[0].winChance;
    return chance === undefined || this.session.positionAt(played).mover === "white"
      ? chance
      : 1 - chance;
  }

  /** Of the turn with that index. */
  flaw(index: number): Flaw | undefined {
    const [best, after] = [this.best(index)?.[0], this.whiteChance(index + 1)];
    if (!best || after === undefined || best.turn === this.session.turns[index]) return undefined;
    const lost =
      best.winChance - (this.session.positionAt(index).mover === "white" ? after : 1 - after);
    const verdict = VERDICTS.find(({ least }) => lost >= least);
    return verdict && { ...verdict, lost, better: best.turn };
  }
}
