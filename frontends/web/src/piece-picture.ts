// Draws one piece, in the board's units, with all that it covers.
import { svg } from "./dom.js";
import { type Piece, stackOf } from "./position.js";

const RADIUS = 35;
const USED_RADIUS = 27;
const COVERED_SCALE = 0.46;

export function picture({ colour, sort, kind }: Piece, transform = ""): SVGElement {
  const [r, cy] = [sort === "used" ? USED_RADIUS : RADIUS, sort === "gipf" ? -6 : 0];
  return svg(
    "g",
    { class: `${colour} ${sort}${kind ? ` kind-${kind}` : ""}`, transform },
    svg("circle", { class: "shadow", r: r + 1, cx: 2, cy: 6 }),
    svg("circle", { class: "face", r, cy: 3 }),
    svg("circle", { class: "face", r, cy }),
    svg("circle", { class: "groove", r: 20, cy }),
    ...(kind ? [svg("text", { class: "letter" }, kind)] : []),
  );
}

/**
 * Returns a stack's pieces from the top down, each with where it is drawn. The covered ones lie
 * small along the top one's rim, clockwise.
 */
export function stackLayout(top: Piece): { piece: Piece; transform: string }[] {
  const covered = stackOf(top.covers);
  const step = Math.min(0.9, (2 * Math.PI) / covered.length);
  const small = covered.map((piece, i) => {
    const [x, y] = [Math.cos, Math.sin].map((wave) => (RADIUS + 2) * wave(0.9 + i * step));
    return { piece, transform: `translate(${x} ${y}) scale(${COVERED_SCALE})` };
  });
  return [{ piece: top, transform: "" }, ...small];
}

export const stackPicture = (top: Piece): SVGElement[] =>
  stackLayout(top).map(({ piece, transform }) => picture(piece, transform));

/** Returns an icon for use beside words that say the same. */
export function pieceIcon(piece: Piece): SVGElement {
  return svg(
    "svg",
    { class: "icon", viewBox: "-42 -42 84 84", "aria-hidden": "true" },
    picture(piece),
  );
}
