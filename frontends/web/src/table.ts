// The table shows the board, both players' trays, and the status line.
import type { Colour } from "gipfel";
import { Board } from "./board.js";
import { byId, html, notify } from "./dom.js";
import type { Stage, TreeNode } from "./game-tree.js";
import { pathOf } from "./geometry.js";
import { pieceIcon } from "./piece-picture.js";
import { type Hand, material, opponent, type Position } from "./position.js";
import { powerText } from "./potentials.js";
import type { Session } from "./session.js";
import { sentences } from "./text.js";
import { enteringPiece } from "./turn-parts.js";
import { handName, playerName } from "./words.js";

function handPicture(hand: Hand, colour: Colour): HTMLElement {
  const held = [...hand].map(([kind, count]) =>
    html("span", {}, pieceIcon({ colour, sort: "loaded", kind }), String(count)),
  );
  const name = handName(hand);
  const picture = html("span", { class: "hand", role: "img", "aria-label": name }, ...held);
  picture.onclick = () => notify(sentences(`${name}.`, ...[...hand.keys()].map(powerText)));
  return picture;
}

export class Table {
  readonly board = new Board();
  private session?: Session;

  seat(session: Session): void {
    this.session = session;
    this.board.face(this.near);
    byId("table").classList.toggle("with-hands", session.tree.hasPotentials);
  }

  /** Screen readers announce each change, so the same text is left alone. */
  say(text: string, isWarning = false): void {
    const status = byId("status");
    status.classList.toggle("warning", isWarning);
    if (status.textContent === text) return;
    // A line would otherwise break at the hyphen of a push.
    const pieces = text.split(/([a-i]\d-[a-i]\d)/);
    status.replaceChildren(...pieces.map((each, i) => (i % 2 ? html("span", {}, each) : each)));
  }

  /** Takes away whatever asks the person for something. */
  clearControls(): void {
    this.board.controls.replaceChildren();
    this.board.advice.replaceChildren();
    for (const id of ["entry", "cover", "extra", "standing", "take", "lines"])
      byId(id).hidden = true;
  }

  show(position: Position): void {
    this.board.show(position.pieces);
    this.fillTray("near", this.near, position);
    this.fillTray("far", opponent(this.near), position);
  }

  /** Shows a position, with the marks of the turn that led to it. */
  showNode({ position, parent, turn }: TreeNode): void {
    this.show(position);
    this.showTrail((parent && this.session?.tree.stages(parent, turn)) ?? []);
  }

  /** Marks what those stages moved and took. */
  showTrail(stages: Stage[]): void {
    const paths = stages.flatMap(({ part, from }) => {
      if (part.form === "use") return [[part.from, part.to]];
      if (part.form !== "push") return [];
      const path = pathOf(part.lane, from.pieces);
      // A push onto an empty spot does not say which of its dots the piece came from.
      return [path.length > 2 ? path : path.slice(1)];
    });
    const taken = stages.flatMap(({ part }) => (part.form === "take" ? part.spots : []));
    this.board.showTrail(paths, taken);
  }

  /** Throws if `signal` has ended the turn. */
  async play({ part, from, to }: Stage, signal: AbortSignal): Promise<void> {
    const { board } = this;
    board.advice.replaceChildren();
    if (part.form !== "take") this.showTrail([]);
    else if (part.spots.length > 0) await board.animateTake(from.pieces, part.spots, from.mover);
    if (part.form === "push")
      await board.animatePush(from.pieces, part.lane, enteringPiece(part.mark, from.mover));
    if (part.form === "use") await board.animateUse(from.pieces, part);
    signal.throwIfAborted();
    this.show(to);
  }

  async playOut(stages: Stage[], signal: AbortSignal): Promise<void> {
    for (const stage of stages) await this.play(stage, signal);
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
      ...(position.hands[colour].size > 0 ? [handPicture(position.hands[colour], colour)] : []),
      html(
        "span",
        { class: `reserve ${colour}` },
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
