// Lets a person choose among the ways to take their rows.
import type { Board } from "./board.js";
import { byId, svg } from "./dom.js";
import { type Piece, type Place, type Position, worth } from "./notation.js";

const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

function piecesAt(position: Position, spots: Place[], own: boolean): Piece[] {
  return spots
    .flatMap((spot) => position.pieces.get(spot) ?? [])
    .filter((piece) => (piece.colour === position.mover) === own);
}

const total = (pieces: Piece[]): number => pieces.reduce((sum, piece) => sum + worth(piece), 0);

/** Most people capture all that they can, and keep their own GIPF pieces on the board. */
function merit(position: Position, spots: Place[]): number {
  const own = piecesAt(position, spots, true);
  return (
    1000 * total(piecesAt(position, spots, false)) -
    50 * own.filter((piece) => piece.isGipf).length +
    own.length
  );
}

function describe(position: Position, spots: Place[], staying: Place[]): string {
  if (spots.length === 0) return "Leave the row as it is.";
  const captured = total(piecesAt(position, spots, false));
  const gipfs = staying.filter((spot) => position.pieces.get(spot)?.isGipf);
  return (
    `Take ${plural(total(piecesAt(position, spots, true)), "piece")} back to your reserve (green)` +
    (captured > 0 ? `, and capture ${captured} (red).` : ".") +
    (gipfs.length > 0
      ? ` The GIPF ${gipfs.length === 1 ? "piece" : "pieces"} on ${gipfs.join(" and ")} will stay.`
      : "")
  );
}

function fateMark(fate: "returns" | "captured" | "stays"): SVGElement[] {
  const ring = svg("circle", { class: `fate ${fate}`, r: 41 });
  const signs = {
    returns: "M0 -13V13M-11 3L0 14L11 3",
    captured: "M-12 -12L12 12M12 -12L-12 12",
    stays: "",
  };
  return [ring, svg("path", { class: `fate ${fate}`, d: signs[fate] })];
}

/** Resolves with the way chosen; or with nothing if `mayGoBack` and the person does. */
export function pickTake(
  board: Board,
  position: Position,
  options: Place[][],
  mayGoBack: boolean,
): Promise<Place[] | undefined> {
  const ways = options.toSorted((a, b) => merit(position, b) - merit(position, a));
  const involved = [...new Set(ways.flat())];
  const distance = (a: Place[], b: Place[]): number =>
    involved.filter((spot) => a.includes(spot) !== b.includes(spot)).length;
  return new Promise((resolve) => {
    const show = (way: Place[]): void => {
      const marks = involved.map((spot) => {
        const isOwn = position.pieces.get(spot)?.colour === position.mover;
        const mark = board.at(
          spot,
          {},
          ...fateMark(!way.includes(spot) ? "stays" : isOwn ? "returns" : "captured"),
        );
        const others = ways.filter((other) => other.includes(spot) !== way.includes(spot));
        const [nearest] = others.toSorted((a, b) => distance(a, way) - distance(b, way));
        if (nearest) {
          const hit = svg("circle", {
            class: "hit",
            r: 49,
            role: "button",
            "aria-label": `${way.includes(spot) ? "leave" : "take"} ${spot}`,
          });
          hit.onclick = () => show(nearest);
          mark.append(hit);
        }
        return mark;
      });
      board.controls.replaceChildren(...marks);
      byId("take-text").textContent = describe(
        position,
        way,
        involved.filter((spot) => !way.includes(spot)),
      );
      byId("take-next").textContent = `Other way ${ways.indexOf(way) + 1}/${ways.length}`;
      byId("take-next").onclick = () => show(ways[(ways.indexOf(way) + 1) % ways.length] ?? way);
      byId("take-confirm").onclick = () => resolve(way);
    };
    show(ways[0] ?? []);
    byId("take").hidden = false;
    byId("take-back").hidden = !mayGoBack;
    byId("take-back").onclick = () => resolve(undefined);
    byId("take-confirm").focus();
  });
}
