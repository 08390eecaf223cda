// One game with its setup, and its form as text for links and for the browser's storage.
import type { Colour, Game, Gipfel } from "gipfel";
import { parsePosition, type Position } from "./notation.js";

export interface Setup {
  human: Colour | "both";
  level: number;
  seed: number;
}

const VERSION = "1";
// What keeps a link or a dropped record from freezing the page.
const MOST_TURNS = 2000;

export class Session {
  readonly turns: string[];
  private readonly positions: string[];

  constructor(
    readonly game: Game,
    readonly setup: Setup,
  ) {
    this.turns = game.history();
    if (this.turns.length > MOST_TURNS)
      throw new Error(`The game has more than ${MOST_TURNS} turns.`);
    this.turns.forEach(() => game.undo());
    this.positions = [game.position];
    for (const turn of this.turns) {
      game.play(turn);
      this.positions.push(game.position);
    }
  }

  static fromText(gipfel: Gipfel, text: string): Session {
    const fields = new URLSearchParams(text);
    if (fields.get("v") !== VERSION)
      throw new Error("This is not a link to a game that this page can read.");
    const game = gipfel.newGame({
      rules: fields.get("rules") ?? undefined,
      position: fields.get("start") ?? undefined,
    });
    for (const turn of (fields.get("turns") ?? "").split("_").filter(Boolean)) game.play(turn);
    const human =
      (["white", "black", "both"] as const).find((each) => each === fields.get("you")) ?? "white";
    const whole = (name: string, least: number, most: number): number =>
      Math.min(most, Math.max(least, Math.trunc(Number(fields.get(name))) || 0));
    return new Session(game, { human, level: whole("level", 1, 10), seed: whole("seed", 0, 1e9) });
  }

  text(gipfel: Gipfel): string {
    const { human, level, seed } = this.setup;
    const fields = new URLSearchParams({
      v: VERSION,
      rules: this.game.rules,
      you: human,
      level: String(level),
      seed: String(seed),
    });
    const start = this.positions[0] ?? "";
    if (start !== gipfel.newGame({ rules: this.game.rules }).position) fields.set("start", start);
    // Programs that find links in text stop at an asterisk.
    fields.set("turns", this.turns.join("_").replaceAll("*", ""));
    return fields.toString();
  }

  positionAt(played: number): Position {
    return parsePosition(this.positions[played] ?? "");
  }

  /** The game after that many turns, as a record. It also tells any two such games apart. */
  recordAt(played: number): string {
    return `rules: ${this.game.rules}\nstart: ${this.positions[0]}\n${this.turns.slice(0, played).join("\n")}`;
  }

  isHuman(colour: Colour): boolean {
    return this.setup.human === colour || this.setup.human === "both";
  }

  play(turn: string): void {
    this.game.play(turn);
    this.turns.push(this.game.history().at(-1) ?? turn);
    this.positions.push(this.game.position);
  }

  rewindTo(played: number): void {
    while (this.turns.length > played) {
      this.game.undo();
      this.turns.pop();
      this.positions.pop();
    }
  }

  /** How many turns came before the last that a person played; -1 if there is none. */
  lastHumanTurn(): number {
    return this.turns.findLastIndex((_, i) => this.isHuman(this.positionAt(i).mover));
  }
}
