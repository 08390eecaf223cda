// A session is one game on the page: its tree, who plays it, and where the person is in it.
import type { Colour, Game, Gipfel } from "gipfel";
import { GameTree, type Result, type TreeNode } from "./game-tree.js";

export interface Setup {
  human: Colour | "both";
  level: number;
  seed: number;
}

/** The headers hold what a record said beside its turns. */
export interface Headers {
  players: Record<Colour, string>;
  /** This is a win that the position does not show, such as by resignation. */
  awarded?: Result & { note: string };
}

export function headersOf(game: Game): Headers {
  const { players, outcome, winner } = game;
  if (!outcome || winner) return { players };
  const note = /^note: (.*)$/m.exec(game.record())?.[1] ?? "";
  return { players, awarded: { winner: outcome, text: game.result, note } };
}

export class Session {
  /** The game itself has got to this node. All that does not lead here is a side line. */
  end: TreeNode;
  /** Play goes on from this node. */
  current: TreeNode;
  /** This position is in view while analysing. */
  viewed?: TreeNode;
  /** The listed line, which Redo follows, ends at this node. */
  tip: TreeNode;
  /** The person plays this colour while they try a side line. */
  trying?: Colour;

  constructor(
    readonly tree: GameTree,
    readonly setup: Setup,
    readonly headers: Headers = { players: { white: "", black: "" } },
  ) {
    this.end = this.current = this.tip = tree.root;
  }

  /** The session opens in analysis, at the game's end. */
  static fromGame(gipfel: Gipfel, game: Game, level: number): Session {
    const [turns, headers] = [game.history(), headersOf(game)];
    turns.forEach(() => game.undo());
    const tree = new GameTree(gipfel, game.rules, game.position);
    const session = new Session(tree, { human: "both", level, seed: 0 }, headers);
    for (const turn of turns) session.play(turn);
    session.view(session.end);
    return session;
  }

  /** Other people's turns and result stay theirs: whatever is played here is a side line. */
  get isRecord(): boolean {
    const { players, awarded } = this.headers;
    return Boolean(players.white || players.black || awarded);
  }

  get humanInGame(): Setup["human"] {
    return this.isRecord ? "both" : this.setup.human;
  }

  get human(): Setup["human"] {
    return this.trying ?? this.humanInGame;
  }

  get shown(): TreeNode {
    return this.viewed ?? this.current;
  }

  get canPlayOn(): boolean {
    return !this.isRecord || this.trying !== undefined;
  }

  get isOnSideLine(): boolean {
    return this.trying !== undefined || !this.shown.leadsTo(this.end);
  }

  isHumanToMove(node: TreeNode): boolean {
    return !node.result && [node.position.mover, "both"].includes(this.human);
  }

  resultAt(node: TreeNode): Result | undefined {
    return node.result ?? (node === this.end ? this.headers.awarded : undefined);
  }

  play(turn: string): void {
    this.current = this.tree.play(this.current, turn);
    if (!this.current.leadsTo(this.tip)) this.tip = this.current;
    if (!this.trying && !this.current.leadsTo(this.end)) this.end = this.current;
  }

  view(node: TreeNode): void {
    this.viewed = node;
    this.follow(node);
  }

  /** Leaves analysis. */
  playAt(node: TreeNode): void {
    this.current = node;
    this.viewed = undefined;
    this.follow(node);
  }

  /** The person takes the side to move, in a side line unless that only resumes their game. */
  playFromView(): void {
    const node = this.shown;
    const { mover } = node.position;
    this.trying = node === this.end && this.humanInGame === mover ? undefined : mover;
    this.playAt(node);
  }

  /** Shows the game itself, where the side line left it. */
  leaveSideLine(): void {
    const own = this.end.line();
    this.viewed = this.shown.line().findLast((node) => own[node.depth] === node);
    this.current = this.tip = this.end;
    this.trying = undefined;
  }

  get undoTarget(): TreeNode | undefined {
    return this.current.parent?.line().findLast((node) => this.isHumanToMove(node));
  }

  get redoTarget(): TreeNode | undefined {
    const later = this.tip.line().slice(this.current.depth + 1);
    return later.find((node) => this.isHumanToMove(node)) ?? later.at(-1);
  }

  /**
   * Returns the listed line, as `readGame` takes it. Only the game itself has the names and the
   * result.
   */
  record(node = this.tip): string {
    if (node !== this.end) return this.tree.record(node);
    const { players, awarded } = this.headers;
    return (
      this.tree.record(node, {
        ...players,
        ...(awarded && { note: awarded.note }),
      }) + (awarded ? `\nresult: ${awarded.winner} wins` : "")
    );
  }

  private follow(node: TreeNode): void {
    if (!node.leadsTo(this.tip)) this.tip = node.leadsTo(this.end) ? this.end : node.latestLeaf();
  }
}
