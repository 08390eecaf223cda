// The board with both players' trays, and the line of text that says what is going on.
import type { Colour } from "gipfel";
import { Board } from "./board.js";
import { byId, html } from "./dom.js";
import {
  afterPush,
  afterTake,
  type Lane,
  material,
  opponent,
  parseTurn,
  pathOf,
  type Place,
  type Position,
  title,
} from "./notation.js";
import type { Session } from "./session.js";

export class Table {
  readonly board = new Board();
  private session?: Session;

  seat(session: Session): void {
    this.session = session;
    this.board.face(this.near);
  }

  say(text: string): void {
    byId("status").textContent = text;
  }

  /** Takes away whatever asks the person for something. */
  clearControls(): void {
    this.board.controls.replaceChildren();
    byId("take").hidden = byId("entry").hidden = true;
  }

  show(position: Position): void {
    this.board.show(position.pieces);
    this.fillTray("near", this.near, position);
    this.fillTray("far", opponent(this.near), position);
  }

  /** Shows the game after that many turns, with the last one's marks. */
  showTurn(session: Session, played: number): void {
    this.show(session.positionAt(played));
    const turn = parseTurn(session.turns[played - 1] ?? "x");
    const path = turn.lane
      ? pathOf(turn.lane, afterTake(session.positionAt(played - 1), turn.before).pieces)
      : [];
    this.board.showTrail(path, [...turn.before, ...turn.after]);
  }

  // Each of these returns the position that it leads to, and throws if `signal` has ended the turn.

  async take(position: Position, spots: Place[], signal: AbortSignal): Promise<Position> {
    if (spots.length > 0) await this.board.animateTake(position.pieces, spots, position.mover);
    return this.arrive(afterTake(position, spots), signal);
  }

  async push(
    position: Position,
    lane: Lane,
    isGipf: boolean,
    signal: AbortSignal,
  ): Promise<Position> {
    this.board.showTrail([], []);
    this.board.showAdvice([]);
    await this.board.animatePush(position.pieces, lane, { colour: position.mover, isGipf });
    return this.arrive(afterPush(position, lane, isGipf), signal);
  }

  async playOut(position: Position, text: string, signal: AbortSignal): Promise<void> {
    const turn = parseTurn(text);
    const ready = await this.take(position, turn.before, signal);
    if (turn.lane)
      await this.take(
        await this.push(ready, turn.lane, turn.entersGipf, signal),
        turn.after,
        signal,
      );
  }

  private arrive(position: Position, signal: AbortSignal): Position {
    signal.throwIfAborted();
    this.show(position);
    return position;
  }

  private get near(): Colour {
    return this.session?.setup.human === "black" ? "black" : "white";
  }

  private fillTray(id: string, colour: Colour, position: Position): void {
    if (!this.session) return;
    const { human, level } = this.session.setup;
    const name = human === "both" ? title(colour) : human === colour ? "You" : `Level ${level}`;
    const lost = material(this.session.positionAt(0), colour) - material(position, colour);
    const reserve = position.reserve[colour];
    byId(id).classList.toggle("to-move", position.mover === colour);
    byId(id).replaceChildren(
      html("b", {}, name),
      html(
        "span",
        { class: `stack ${colour}` },
        ...Array.from({ length: reserve }, () => html("i")),
      ),
      html("small", {}, `${reserve} in reserve · ${lost} lost`),
    );
  }
}
