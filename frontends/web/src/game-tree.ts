// The tree holds a game with all its variations. A turn, once played, is never removed.
import type { Colour, Game, Gipfel, RatedTurn, Review } from "gipfel";
import { parsePosition, type Position } from "./position.js";
import { type Part, partsAfter, partsOf, partsText } from "./turn-parts.js";

// This limit keeps a link or a dropped record from freezing the page.
const MOST_TURNS = 10_000;

export interface Result {
  winner: Colour;
  /** This is text such as `White wins: Black resigned`. */
  text: string;
}

/** A stage is one part of a turn, with the positions before and after it. */
export interface Stage {
  part: Part;
  from: Position;
  to: Position;
}

/** A node is a position, and the turn that led to it. */
export class TreeNode {
  readonly children: TreeNode[] = [];
  readonly depth: number;
  readonly turn: string;
  readonly positionText: string;
  readonly position: Position;
  /** The result is set if the rules end the game here. */
  readonly result?: Result;

  constructor(
    game: Game,
    readonly parent?: TreeNode,
  ) {
    this.depth = parent ? parent.depth + 1 : 0;
    this.turn = game.history().at(-1) ?? "";
    this.positionText = game.position;
    this.position = parsePosition(this.positionText);
    if (game.winner) this.result = { winner: game.winner, text: game.result };
  }

  /** Returns the nodes from the start to here. */
  line(): TreeNode[] {
    const nodes: TreeNode[] = [this];
    for (let node = this.parent; node; node = node.parent) nodes.push(node);
    return nodes.reverse();
  }

  /** Each node leads to itself. */
  leadsTo(other: TreeNode): boolean {
    let node: TreeNode | undefined = other;
    while (node && node.depth > this.depth) node = node.parent;
    return node === this;
  }

  /** Returns the end of the line that was played last from here. */
  latestLeaf(): TreeNode {
    let leaf = this.children.at(-1);
    while (leaf?.children.length) leaf = leaf.children.at(-1);
    return leaf ?? this;
  }
}

export class GameTree {
  readonly rules: string;
  readonly root: TreeNode;
  readonly hasUsualStart: boolean;
  readonly hasPotentials: boolean;
  readonly hasPieRule: boolean;
  private turnCount = 0;

  constructor(
    private readonly gipfel: Gipfel,
    rules?: string,
    start?: string,
  ) {
    const game = gipfel.newGame({ rules, position: start });
    this.rules = game.rules;
    this.root = new TreeNode(game);
    this.hasUsualStart = game.position === gipfel.newGame({ rules }).position;
    this.hasPotentials = game.hasPotentials;
    this.hasPieRule = game.rules.includes("pie=true");
  }

  /** Adds the turn, unless one to the same position is there. Throws if it is not legal. */
  play(from: TreeNode, turn: string): TreeNode {
    const node = this.preview(from, turn);
    const known = from.children.find((child) => child.positionText === node.positionText);
    if (known) return known;
    if (this.turnCount === MOST_TURNS)
      throw new Error(`the page keeps at most ${MOST_TURNS} turns of one game`);
    ++this.turnCount;
    from.children.push(node);
    return node;
  }

  /** Returns the node that the turn would lead to. The tree stays as it is. */
  preview(from: TreeNode, turn: string): TreeNode {
    return this.withGame(from, [turn], (game) => new TreeNode(game, from));
  }

  partsAfter(node: TreeNode, parts: Part[]): Part[] {
    return this.withGame(node, [], (game) => partsAfter(game, parts));
  }

  /** Splits a turn, as the engine writes it, into its stages. It may also be the first parts of one. */
  stages(node: TreeNode, turn: string | Part[]): Stage[] {
    let to = node.position;
    return this.withGame(node, [], (game) =>
      (typeof turn === "string" ? partsOf(turn) : turn).map((part, i, parts) => {
        const from = to;
        to = parsePosition(game.positionAfter(partsText(parts.slice(0, i + 1))));
        return { part, from, to };
      }),
    );
  }

  /** Judges a turn by the best turn in its place, and the best reply if the game goes on. */
  review(from: TreeNode, turn: string, best: RatedTurn, reply?: RatedTurn): Review {
    return this.withGame(from, [], (game) => game.review(turn, best, reply));
  }

  /** Returns the line to that node, as `readGame` takes it. */
  record(node: TreeNode, headers: Record<string, string> = {}): string {
    const all = {
      "gipfel-record": this.hasPotentials || this.hasPieRule ? "2" : "1",
      rules: this.rules,
      start: this.root.positionText,
      ...headers,
    };
    return [
      ...Object.entries(all).map(([key, value]) => `${key}: ${value.replace(/\p{Cc}/gu, " ")}`),
      ...node.line().map((each) => each.turn),
    ].join("\n");
  }

  private withGame<Found>(node: TreeNode, turns: string[], use: (game: Game) => Found): Found {
    const game = this.gipfel.newGame({ rules: this.rules, position: node.positionText });
    try {
      for (const turn of turns) game.play(turn);
      return use(game);
    } finally {
      game.free();
    }
  }
}
