// Marks what a take does to each piece on a spot, and leaves the pieces themselves in sight.
import type { Board } from "./board.js";
import { svg } from "./dom.js";
import type { Place } from "./geometry.js";
import { picture, stackLayout } from "./piece-picture.js";
import { type Position, worth } from "./position.js";

const SIGNS = { returns: "M0 -8V8M-7 2L0 9L7 2", captured: "M-7 -7L7 7M7 -7L-7 7" };

/** `count` pieces go from the spot, from the top down. Each piece gets a ring of its own. */
export function takeMarks(
  board: Board,
  position: Position,
  spot: Place,
  count: number,
): SVGElement {
  const top = position.pieces.get(spot);
  const marks = (top ? stackLayout(top) : []).map(({ piece, transform }, depth) => {
    const returns = piece.colour === position.mover && worth(piece) > 0;
    const fate = depth >= count ? "stays" : returns ? "returns" : "captured";
    const ring = svg("circle", { class: "ring", r: depth === 0 ? 41 : 45 });
    // A covered piece is drawn again, so that the top piece's ring passes under it.
    if (depth > 0)
      return svg("g", { class: `fate ${fate} covered`, transform }, picture(piece), ring);
    const sign =
      fate === "stays"
        ? [svg("text", { class: "tag", "aria-hidden": "true" }, spot)]
        : [svg("circle", { class: "seal", r: 16 }), svg("path", { d: SIGNS[fate] })];
    const corner = svg("g", { transform: "translate(-28 -30)" }, ...sign);
    return svg("g", { class: `fate ${fate}` }, ring, corner);
  });
  return board.at(spot, {}, ...marks);
}
