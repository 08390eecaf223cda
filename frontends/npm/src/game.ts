import { type Bridge, Handle } from "./bridge.js";

export type Colour = "white" | "black";

const COLOURS: readonly Colour[] = ["white", "black"];

/** A game so far. Turns are in the official notation. */
export class Game extends Handle {
  /** @internal */
  constructor(bridge: Bridge, pointer: number) {
    super(bridge, "game", pointer);
  }

  /** Such as `standard`, `ultimate` or `basic reserve.black=13`. */
  get rules(): string {
    return this.bridge.text("game_rules", this.pointer);
  }

  /** Such as `B..W/...../....../W.....B/....../...../B..W w 12 12 -`. */
  get position(): string {
    return this.bridge.text("game_position", this.pointer);
  }

  /** Whether its rules or its first position have any. */
  get hasPotentials(): boolean {
    return this.bridge.get("game_has_potentials", this.pointer) === 1;
  }

  get mover(): Colour {
    return COLOURS[this.bridge.get("game_mover", this.pointer)] ?? "white";
  }

  /** Undefined until the game is over. */
  get winner(): Colour | undefined {
    return COLOURS[this.bridge.get("game_winner", this.pointer)];
  }

  /** The names that its record gave, or empty ones. */
  get players(): Record<Colour, string> {
    const name = (side: number): string =>
      this.bridge.module.UTF8ToString(this.bridge.get("game_player", this.pointer, side));
    return { white: name(0), black: name(1) };
  }

  /** As `winner`, but also after a resignation or a loss on time, until the game is changed. */
  get outcome(): Colour | undefined {
    return COLOURS[this.bridge.get("game_outcome", this.pointer)];
  }

  /** Such as `White wins: Black resigned`, or `unfinished`. */
  get result(): string {
    return this.bridge.text("game_result", this.pointer);
  }

  /** Whether turning or mirroring the board takes its position to the other's. */
  mirrors(other: Game): boolean {
    return this.bridge.get("game_mirrors", this.pointer, other.pointer) === 1;
  }

  history(): string[] {
    return this.bridge.words("game_history", this.pointer);
  }

  /** One turn for each position that can be reached. */
  legalTurns(): string[] {
    return this.bridge.words("game_legal_turns", this.pointer);
  }

  /** Every way to make a turn, each with its dot. With potentials there can be many thousands. */
  spellings(): string[] {
    return this.bridge.words("game_spellings", this.pointer);
  }

  /**
   * For a user interface, which builds a turn part by part: a take, where `x` takes nothing; the
   * move and any extra pushes, with their dots; and a take. `parts` has those so far, with `;`
   * between them. This lists what can come next, which is nothing once the turn is whole. Without
   * each bare `x`, the parts are then the turn's text.
   */
  nextParts(parts = ""): string[] {
    return this.bridge.words("game_next_parts", this.pointer, parts);
  }

  /** The position in the middle of a turn, with the same mover. `parts` is as for `nextParts`. */
  positionAfter(parts: string): string {
    return this.bridge.text("game_position_after_parts", this.pointer, parts);
  }

  /** The whole game, as `readGame` takes it. */
  record(): string {
    return this.bridge.text("game_record", this.pointer);
  }

  /** Forced takes may be left out. */
  play(turn: string): void {
    this.bridge.call("game_play", this.pointer, turn);
  }

  undo(): void {
    this.bridge.call("game_undo", this.pointer);
  }
}
