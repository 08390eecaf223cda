// The board with both players' trays, and the line of text that says what is going on.
import type { Colour } from "gipfel";
import { Board } from "./board.js";
import { byId, html, setText } from "./dom.js";
import type { TreeNode } from "./game-tree.js";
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
} from "./notation.js";
import type { Session } from "./session.js";
import { playerName } from "./words.js";

export class Table {
  readonly board = new Board();
  private session?: Session;

  seat(session: Session): void {
    this.session = session;
    this.board.face(this.near);
  }

  say(text: string): void {
    setText("status", text);
  }

  /** Takes away whatever asks the person for something. */
  clearControls(): void {
    this.board.controls.replaceChildren();
    byId("standing").hidden = byId("entry").hidden = true;
    document.body.classList.remove("taking");
  }

  get isTaking(): boolean {
    return document.body.classList.contains("taking");
  }

  beginTaking(): void {
    document.body.classList.add("taking");
    byId("side").scrollTop = 0;
    byId("take-confirm").focus({ preventScroll: true });
  }

  show(position: Position): void {
    this.board.show(position.pieces);
    this.fillTray("near", this.near, position);
    this.fillTray("far", opponent(this.near), position);
  }

  /** With the marks of the turn that led there. */
  showNode({ position, parent, turn: text }: TreeNode): void {
    this.show(position);
    const { before, lane, after } = parseTurn(text || "x");
    const path = parent && lane ? pathOf(lane, afterTake(parent.position, before).pieces) : [];
    // A turn onto an empty spot does not say which of its dots the piece came from.
    this.board.showTrail(text.includes("-") ? path : path.slice(1), [...before, ...after]);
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
    return this.session?.human === "black" ? "black" : "white";
  }

  private fillTray(id: string, colour: Colour, position: Position): void {
    if (!this.session) return;
    const lost = material(this.session.tree.root.position, colour) - material(position, colour);
    const reserve = position.reserve[colour];
    byId(id).classList.toggle("to-move", position.mover === colour);
    byId(id).replaceChildren(
      html("b", {}, playerName(this.session, colour)),
      html(
        "span",
        { class: `stack ${colour}` },
        ...Array.from({ length: reserve }, () => html("i")),
      ),
      html(
        "small",
        {},
        html("span", {}, `${reserve} in reserve`),
        html("span", {}, `${lost} lost`),
      ),
    );
  }
}
