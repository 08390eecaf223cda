// Lets the person look for a better turn than a mistake, and judges each try as analysis would.
import type { Analysis, Flaw } from "./analysis.js";
import type { TreeNode } from "./game-tree.js";

export class Retry {
  private found?: TreeNode;
  private prompt: string;
  private praise = "";

  constructor(
    private readonly analysis: Analysis,
    private readonly flaw: Flaw,
  ) {
    this.prompt = `Find a better turn than ${flaw.to.turn}.`;
  }

  /** Returns what there is to say at that node. Praise stays up until the computer has replied. */
  noteAt(node: TreeNode): string {
    if (node === this.flaw.from) return this.prompt;
    return this.found && [node, node.parent].includes(this.found) ? this.praise : "";
  }

  isNewTry(node: TreeNode): boolean {
    return node.parent === this.flaw.from && node !== this.found;
  }

  /** Returns whether the turn to that node is sound. */
  async judge(node: TreeNode, signal: AbortSignal): Promise<boolean> {
    const { analysis } = this;
    await analysis.rate(node, signal);
    signal.throwIfAborted();
    const [turn, flaw] = [node.turn, analysis.flaw(node)];
    if (flaw) {
      const again = node === this.flaw.to ? "the turn that was played" : flaw.name;
      this.prompt = `Not yet: ${turn} is ${again}. It ${flaw.explanation}. Try another.`;
      return false;
    }
    this.found = node;
    this.praise = analysis.review(node)?.isBest
      ? `You found it: ${turn} is the best turn.`
      : `You found one: ${turn} is about as good as the best turn.`;
    return true;
  }
}
