import { type Bridge, Handle } from "./bridge.js";
import type { RatedTurn } from "./model.js";
import { type Review, reviewAt } from "./review.js";

export type Colour = "white" | "black";

/** A stage is one part of a turn: a take, the move or an extra push. */
export interface Stage {
  /** The part is written as `nextParts` writes it. */
  part: string;
  /** The part is made in this position. */
  position: string;
  /** A take names a spot once for each piece, the top one first. A captured one is the opponent's. */
  taken: { spot: string; captured: boolean }[];
}

const COLOURS: readonly Colour[] = ["white", "black"];

/** A game holds its rules and the turns so far, in the official notation. */
export class Game extends Handle {
  /** @internal */
  constructor(bridge: Bridge, pointer: number) {
    super(bridge, "game", pointer);
  }

  /** The rules are text such as `standard`, `ultimate` or `basic reserve.black=13`. */
  get rules(): string {
    return this.bridge.text("game_rules", this.pointer);
  }

  /** The position is text such as `B..W/...../....../W.....B/....../...../B..W w 12 12 -`. */
  get position(): string {
    return this.bridge.text("game_position", this.pointer);
  }

  /** This is true if the game's rules or its first position have potentials. */
  get hasPotentials(): boolean {
    return this.bridge.get("game_has_potentials", this.pointer) === 1;
  }

  get mover(): Colour {
    return COLOURS[this.bridge.get("game_mover", this.pointer)] ?? "white";
  }

  /** The winner is undefined until the game is over. */
  get winner(): Colour | undefined {
    return COLOURS[this.bridge.get("game_winner", this.pointer)];
  }

  /** The players' names come from the game's record, and are otherwise empty. */
  get players(): Record<Colour, string> {
    const name = (side: number): string =>
      this.bridge.module.UTF8ToString(this.bridge.get("game_player", this.pointer, side));
    return { white: name(0), black: name(1) };
  }

  /** This is `winner`, or who won by resignation or on time, until the game is changed. */
  get outcome(): Colour | undefined {
    return COLOURS[this.bridge.get("game_outcome", this.pointer)];
  }

  /** The result is text such as `White wins: Black resigned`, or `unfinished`. */
  get result(): string {
    return this.bridge.text("game_result", this.pointer);
  }

  /** Returns whether rotating or mirroring the board takes this position to the other's. */
  mirrors(other: Game): boolean {
    return this.bridge.get("game_mirrors", this.pointer, other.pointer) === 1;
  }

  history(): string[] {
    return this.bridge.words("game_history", this.pointer);
  }

  /** Returns one turn for each position that can be reached. */
  legalTurns(): string[] {
    return this.bridge.words("game_legal_turns", this.pointer);
  }

  /**
   * Returns every way to make a turn, each with its dot. With potentials there can be many
   * thousands.
   */
  spellings(): string[] {
    return this.bridge.words("game_spellings", this.pointer);
  }

  /**
   * A user interface builds a turn part by part: a take, where `x` takes nothing; the move and any
   * extra pushes, with their dots; and a take. `parts` has those so far, with `;` between them.
   * This lists what can come next, which is nothing once the turn is whole. Without each bare `x`,
   * the parts are then the turn's text.
   */
  nextParts(parts = ""): string[] {
    return this.bridge.words("game_next_parts", this.pointer, parts);
  }

  /**
   * Returns the position in the middle of a turn, with the same mover. `parts` is as for
   * `nextParts`.
   */
  positionAfter(parts: string): string {
    return this.bridge.text("game_position_after_parts", this.pointer, parts);
  }

  /** Splits a turn that could be played into its stages, to draw it. */
  stages(turn: string): Stage[] {
    const parts = this.bridge.text("game_full_spelling", this.pointer, turn).split(";");
    const emptyTake = parts[0]?.startsWith("x") ? [] : ["x"];
    return parts.map((part, i) => ({
      part,
      position: this.positionAfter([...emptyTake, ...parts.slice(0, i)].join(";")),
      taken: (part.startsWith("x") ? (part.match(/[a-i]\d\*?/g) ?? []) : []).map((piece) => ({
        spot: piece.slice(0, 2),
        captured: piece.endsWith("*"),
      })),
    }));
  }

  /**
   * Judges a turn that could be played, with no search of its own. `best` is the first turn of
   * `Model.rate` here, and `reply` the first after the turn, unless that ends the game.
   */
  review(turn: string, best: RatedTurn, reply?: RatedTurn): Review {
    const lines = [best, reply].flatMap((line) => [line?.variation.join(" "), line?.winChance]);
    const analysis = this.bridge.call("analysis_of_turn", this.pointer, turn, ...lines);
    try {
      return reviewAt(this.bridge, this.bridge.get("analysis_review", analysis, 0));
    } finally {
      this.bridge.get("analysis_free", analysis);
    }
  }

  /** Returns the whole game, as `readGame` takes it. */
  record(): string {
    return this.bridge.text("game_record", this.pointer);
  }

  /** Plays a turn. Forced takes may be left out. */
  play(turn: string): void {
    this.bridge.call("game_play", this.pointer, turn);
  }

  undo(): void {
    this.bridge.call("game_undo", this.pointer);
  }
}
