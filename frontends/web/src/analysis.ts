// Rates the positions of a game, in any order, and keeps the library's review of each turn.
import type { RatedTurns, Review } from "gipfel";
import type { Engine } from "./engine.js";
import type { TreeNode } from "./game-tree.js";
import type { Session } from "./session.js";

const VERDICTS = {
  blunder: { name: "a blunder", sign: "??" },
  mistake: { name: "a mistake", sign: "?" },
  inaccuracy: { name: "an inaccuracy", sign: "?!" },
};

export interface Flaw extends Review {
  /** The turn was played in `from`, and led to `to`. */
  from: TreeNode;
  to: TreeNode;
  name: string;
  sign: string;
}

export class Analysis {
  private readonly found = new Map<TreeNode, RatedTurns>();
  private readonly reviews = new Map<TreeNode, Review>();

  constructor(
    readonly session: Session,
    private readonly engine: Engine,
  ) {}

  /** Rates the listed line's positions. The two around the turn in view always go first. */
  async run(onRated: () => void, signal: AbortSignal): Promise<void> {
    for (const { session } = this; ;) {
      const [line, { depth }] = [session.tip.line(), session.shown];
      const next = [...line.slice(depth, depth + 2), ...line].find((node) => !this.isRated(node));
      if (!next) return;
      await this.rate(next, signal);
      onRated();
    }
  }

  async rate(node: TreeNode, signal: AbortSignal): Promise<void> {
    if (this.isRated(node)) return;
    const record = this.session.tree.record(node);
    this.found.set(node, await this.engine.search(record, { isRating: true }, signal));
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

  /** Reviews the turn to that node, once the positions before and after it are rated. */
  review(to: TreeNode): Review | undefined {
    const from = to.parent;
    const best = from && this.best(from)?.[0];
    if (best && this.isRated(to) && !this.reviews.has(to))
      this.reviews.set(to, this.session.tree.review(from, to.turn, best, this.best(to)?.[0]));
    return this.reviews.get(to);
  }

  /** Returns what is wrong with the turn to that node, if anything is known to be. */
  flaw(to?: TreeNode): Flaw | undefined {
    const review = to && this.review(to);
    if (!to?.parent || !review || review.verdict === "sound") return undefined;
    return { ...review, ...VERDICTS[review.verdict], from: to.parent, to };
  }

  /** This is the flaw of the listed turn that was played in the position in view. */
  get flawInView(): Flaw | undefined {
    const { tip, shown } = this.session;
    return this.flaw(tip.line()[shown.depth + 1]);
  }

  /** Returns the flaws of the listed line, the worst first. */
  flaws(): Flaw[] {
    return this.session.tip
      .line()
      .flatMap((node) => this.flaw(node) ?? [])
      .sort((a, b) => b.chanceLost - a.chanceLost);
  }
}
