// A session is one game on the page: its tree, who plays it, and where the person is in it.
import type { Colour, Game, Gipfel } from "gipfel";
import { GameTree, type Result, type TreeNode } from "./game-tree.js";

export interface Setup {
  human: Colour | "both";
  level: number;
  seed: number;
}

/** The headers hold what a record says beside its turns. */
export interface Headers {
  players: Record<Colour, string>;
  /** This is a win that the position does not show, such as by resignation. */
  awarded?: Result & { note: string };
  /** Under the pie rule, the players changed sides after the first turn. */
  isSwapped?: boolean;
  /** The game was played on the page, so its names do not make it other people's. */
  isOwn?: boolean;
}

export function headersOf(game: Game): Headers {
  const { players, outcome, winner } = game;
  const record = game.record();
  const isSwapped = /^swapped: yes$/m.test(record);
  if (!outcome || winner) return { players, isSwapped };
  const note = /^note: (.*)$/m.exec(record)?.[1] ?? "";
  return { players, isSwapped, awarded: { winner: outcome, text: game.result, note } };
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
  /** The computer plays side lines at this level, if one was chosen for them. */
  against?: number;

  constructor(
    readonly tree: GameTree,
    readonly setup: Setup,
    public headers: Headers = { players: { white: "", black: "" } },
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
    const { players, awarded, isOwn } = this.headers;
    return !isOwn && Boolean(players.white || players.black || awarded);
  }

  get humanInGame(): Setup["human"] {
    return this.isRecord ? "both" : this.setup.human;
  }

  get human(): Setup["human"] {
    return this.trying ?? this.humanInGame;
  }

  get level(): number {
    return (this.trying && this.against) || this.setup.level;
  }

  /** A record has the names that were given, and else says who played. */
  get players(): Record<Colour, string> {
    const human = this.humanInGame;
    const role = (colour: Colour): string =>
      human === "both" ? "" : human === colour ? "human" : `Gipfel level ${this.setup.level}`;
    const { white, black } = this.headers.players;
    return { white: white || role("white"), black: black || role("black") };
  }

  get shown(): TreeNode {
    return this.viewed ?? this.current;
  }

  get canPlayOn(): boolean {
    return !(this.isRecord || this.headers.awarded) || this.trying !== undefined;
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

  /** Redo then follows the game: in a side line, the computer's next turn would replace it. */
  backToPlay(): void {
    if (!this.trying && this.current.leadsTo(this.end)) this.tip = this.end;
    this.playAt(this.current);
  }

  /** The person takes the side to move, in a side line unless that only resumes their game. */
  playFromView(mayResume: boolean): void {
    const node = this.shown;
    const { mover } = node.position;
    const resumes = node === this.end && this.humanInGame === mover && !this.headers.awarded;
    this.trying = mayResume && resumes ? undefined : mover;
    this.playAt(node);
  }

  /** The listed line becomes the game. A win that was awarded on the old line does not carry over. */
  makeMainLine(): void {
    const { shown, tip, human } = this;
    this.trying = undefined;
    this.update(tip, { ...this.headers, awarded: undefined });
    if (this.viewed || human !== this.human) {
      this.current = tip;
      this.view(shown);
    }
  }

  /** Changes the game itself. The person stays where they are, unless that was at its end. */
  update(end: TreeNode, headers: Headers): void {
    if (this.current === this.end && !this.trying) this.current = end;
    if (this.tip === this.end && this.shown.leadsTo(end)) this.tip = end;
    [this.end, this.headers] = [end, headers];
    if (!this.canPlayOn) this.viewed = this.shown;
    this.follow(this.shown);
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
  record(): string {
    const { tree, tip, end, players } = this;
    if (tip !== end) return tree.record(tip);
    const { awarded, isSwapped } = this.headers;
    return tree.record(tip, {
      ...players,
      ...(isSwapped && { swapped: "yes" }),
      ...(awarded && { result: `${awarded.winner} wins`, note: awarded.note }),
    });
  }

  private follow(node: TreeNode): void {
    if (!node.leadsTo(this.tip)) this.tip = node.leadsTo(this.end) ? this.end : node.latestLeaf();
  }
}
