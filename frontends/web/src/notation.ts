// The board's geometry, and the texts of positions and turns taken apart for drawing.
import type { Colour } from "gipfel";

/** A spot or a dot, such as `e5`. */
export type Place = string;
export interface Piece {
  colour: Colour;
  isGipf: boolean;
}
export type Pieces = ReadonlyMap<Place, Piece>;

export interface Position {
  pieces: Pieces;
  mover: Colour;
  reserve: Record<Colour, number>;
}

/** A push's spots, from the entry on. */
export interface Lane {
  dot: Place;
  entry: Place;
  spots: Place[];
}

export interface Turn {
  text: string;
  before: Place[];
  lane?: Lane;
  entersGipf: boolean;
  after: Place[];
}

export const opponent = (colour: Colour): Colour => (colour === "white" ? "black" : "white");

export function coordinates(place: Place): [number, number] {
  const x = place.charCodeAt(0) - 101;
  return [x, Number(place[1]) - 5 + Math.max(0, x)];
}

const placeAt = (x: number, y: number): Place => `${"abcdefghi"[x + 4]}${y + 5 - Math.max(0, x)}`;
const ring = (x: number, y: number): number => Math.max(Math.abs(x), Math.abs(y), Math.abs(x - y));

const STEPS = [
  [1, 0],
  [0, -1],
  [-1, -1],
  [-1, 0],
  [0, 1],
  [1, 1],
] as const;

/** Clockwise from the top. */
export const DOTS: Place[] = [];
export const LANES: Lane[] = [];
for (let i = 0, x = 0, y = 4; i < 24; ++i) {
  const dot = placeAt(x, y);
  DOTS.push(dot);
  for (const [dx, dy] of STEPS) {
    const spots: Place[] = [];
    for (let n = 1; ring(x + n * dx, y + n * dy) < 4; ++n)
      spots.push(placeAt(x + n * dx, y + n * dy));
    if (spots[0]) LANES.push({ dot, entry: spots[0], spots });
  }
  const [dx, dy] = STEPS[Math.floor(i / 4)] ?? [0, 0];
  [x, y] = [x + dx, y + dy];
}

export const SPOTS: Place[] = [...new Set(LANES.flatMap((lane) => lane.spots))];

export function parsePosition(text: string): Position {
  const [board = "", mover, white, black] = text.split(" ");
  const pieces = new Map<Place, Piece>();
  board.split("/").forEach((column, x) => {
    [...column].forEach((letter, row) => {
      if (letter === ".") return;
      const colour = letter.toLowerCase() === "w" ? "white" : "black";
      pieces.set(`${"bcdefgh"[x]}${row + 2}`, { colour, isGipf: letter < "a" });
    });
  });
  return {
    pieces,
    mover: mover === "w" ? "white" : "black",
    reserve: { white: Number(white), black: Number(black) },
  };
}

/** From the text that the engine writes. */
export function parseTurn(text: string): Turn {
  const turn: Turn = { text, before: [], entersGipf: false, after: [] };
  for (const step of text.split(";")) {
    const places = [...(step.match(/[a-i]\d/g) ?? [])];
    if (step.startsWith("x")) {
      turn[turn.lane ? "after" : "before"] = places;
    } else {
      const [first, second] = places;
      turn.entersGipf = step.startsWith("G");
      turn.lane = LANES.find((lane) =>
        second ? lane.dot === first && lane.spots.includes(second) : lane.entry === first,
      );
    }
  }
  return turn;
}

/** The dot, and the spots that a push moves pieces onto. */
export function pathOf(lane: Lane, pieces: Pieces): Place[] {
  return [lane.dot, ...lane.spots.slice(0, lane.spots.findIndex((spot) => !pieces.has(spot)) + 1)];
}

export const worth = (piece: Piece): number => (piece.isGipf ? 2 : 1);

export function afterTake(position: Position, spots: Place[]): Position {
  const pieces = new Map(position.pieces);
  const reserve = { ...position.reserve };
  for (const spot of spots) {
    const piece = pieces.get(spot);
    if (piece?.colour === position.mover) reserve[piece.colour] += worth(piece);
    pieces.delete(spot);
  }
  return { ...position, pieces, reserve };
}

export function afterPush(position: Position, lane: Lane, isGipf: boolean): Position {
  const pieces = new Map(position.pieces);
  let carried: Piece | undefined = { colour: position.mover, isGipf };
  const reserve = {
    ...position.reserve,
    [position.mover]: position.reserve[position.mover] - worth(carried),
  };
  for (const spot of lane.spots) {
    if (!carried) break;
    const next = pieces.get(spot);
    pieces.set(spot, carried);
    carried = next;
  }
  return { ...position, pieces, reserve };
}

export function material(position: Position, colour: Colour): number {
  const own = [...position.pieces.values()].filter((piece) => piece.colour === colour);
  return own.reduce((sum, piece) => sum + worth(piece), position.reserve[colour]);
}
