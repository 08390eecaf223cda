// Rates the positions of a game and finds the mistakes, just as `gipfel analyze` does by default.
import type { RatedTurns } from "gipfel";
import type { Engine } from "./engine.js";
import type { TreeNode } from "./game-tree.js";
import type { Session } from "./session.js";

const SEARCH = { simulations: 10_000, triesEveryTurn: true };
// A turn earns a verdict if it loses at least this much win chance.
const VERDICTS = [
  { least: 0.25, name: "a blunder", sign: "??" },
  { least: 0.12, name: "a mistake", sign: "?" },
  { least: 0.06, name: "an inaccuracy", sign: "?!" },
];

export interface Flaw {
  /** The turn was played in `from`, and led to `to`. */
  from: TreeNode;
  to: TreeNode;
  name: string;
  sign: string;
  lost: number;
  better: string;
}

export class Analysis {
  private readonly found = new Map<TreeNode, RatedTurns>();

  constructor(
    readonly session: Session,
    private readonly engine: Engine,
  ) {}

  /**
   * Rates the listed line's positions. The position in view always goes first, if it is not rated
   * yet.
   */
  async run(onRated: () => void, signal: AbortSignal): Promise<void> {
    const { session } = this;
    for (;;) {
      const next = [session.shown, ...session.tip.line()].find((node) => !this.isRated(node));
      if (!next) return;
      this.found.set(next, await this.engine.search(session.tree.record(next), SEARCH, signal));
      onRated();
    }
  }

  isRated(node: TreeNode): boolean {
    return this.whiteChance(node) !== undefined;
  }

  best(node: TreeNode): RatedTurns | undefined {
    return this.found.get(node);
  }

  whiteChance(node: TreeNode): number | undefined {
    if (node.result) return node.result.winner === "white" ? 1 : 0;
    const chance = this.best(node)?.[0].winChance;
    return chance === undefined || node.position.mover === "white" ? chance : 1 - chance;
  }

  /** Returns the flaws of the listed line, the worst first. */
  flaws(): Flaw[] {
    return this.session.tip
      .line()
      .flatMap((node) => this.flaw(node) ?? [])
      .sort((a, b) => b.lost - a.lost);
  }

  private flaw(to: TreeNode): Flaw | undefined {
    const from = to.parent;
    const [best, after] = [from && this.best(from)?.[0], this.whiteChance(to)];
    if (!from || !best || after === undefined) return undefined;
    const lost = best.winChance - (from.position.mover === "white" ? after : 1 - after);
    const verdict = VERDICTS.find(({ least }) => lost >= least);
    if (!verdict || this.session.tree.areMirrorImages(from, best.turn, to.turn)) return undefined;
    return { ...verdict, from, to, lost, better: best.turn };
  }
}
