// Parses a position's text for drawing.
import type { Colour } from "gipfel";
import type { Place } from "./geometry.js";
import type { Kind } from "./potentials.js";

export const COLOURS: Colour[] = ["white", "black"];

export interface Piece {
  colour: Colour;
  sort: "single" | "gipf" | "loaded" | "used";
  /** Only a loaded piece or a used potential has a kind. */
  kind?: Kind;
  covers?: Piece;
}
/** This maps each spot to its top piece. */
export type Pieces = ReadonlyMap<Place, Piece>;
export type Hand = ReadonlyMap<Kind, number>;

export interface Position {
  pieces: Pieces;
  mover: Colour;
  reserve: Record<Colour, number>;
  hands: Record<Colour, Hand>;
}

export const opponent = (colour: Colour): Colour => (colour === "white" ? "black" : "white");

function parseStack(text: string): Piece | undefined {
  let top: Piece | undefined;
  for (const [, letter = "", kind] of text.matchAll(/([wb])([tzdyp])?/gi)) {
    const colour = letter.toLowerCase() === "w" ? "white" : "black";
    const sort = kind ? (kind < "a" ? "used" : "loaded") : letter < "a" ? "gipf" : "single";
    top = { colour, sort, kind: kind?.toUpperCase() as Kind | undefined, covers: top };
  }
  return top;
}

function parseHand(text = ""): Hand {
  const held = text.toUpperCase().match(/\w\d/g) ?? [];
  return new Map(held.map(([kind, count]) => [kind as Kind, Number(count)]));
}

export function parsePosition(text: string): Position {
  const [board = "", mover, white, black, , hands = ""] = text.split(" ");
  const pieces = new Map<Place, Piece>();
  board.split("/").forEach((column, x) => {
    column.match(/\(\w+\)|./g)?.forEach((spot, row) => {
      const top = parseStack(spot);
      if (top) pieces.set(`${"bcdefgh"[x]}${row + 2}`, top);
    });
  });
  const [whiteHand, blackHand] = hands.split("/");
  return {
    pieces,
    mover: mover === "w" ? "white" : "black",
    reserve: { white: Number(white), black: Number(black) },
    hands: { white: parseHand(whiteHand), black: parseHand(blackHand) },
  };
}

/** Counts the potentials in the mover's hand. */
export const handSize = ({ hands, mover }: Position): number =>
  [...hands[mover].values()].reduce((sum, count) => sum + count, 0);

/** Lists a stack's pieces from the top down. */
export const stackOf = (top?: Piece): Piece[] => (top ? [top, ...stackOf(top.covers)] : []);

export const timesIn = (spots: Place[], spot: Place): number =>
  spots.filter((each) => each === spot).length;

/** A spot that is named again gives the next piece down. */
export const piecesAt = (position: Position, spots: Place[]): Piece[] =>
  [...new Set(spots)].flatMap((spot) =>
    stackOf(position.pieces.get(spot)).slice(0, timesIn(spots, spot)),
  );

export const worth = ({ sort }: Piece): number =>
  ({ used: 0, single: 1, loaded: 1, gipf: 2 })[sort];

export function material(position: Position, colour: Colour): number {
  const all = [...position.pieces.values()].flatMap(stackOf);
  const own = all.filter((piece) => piece.colour === colour);
  return own.reduce((sum, piece) => sum + worth(piece), position.reserve[colour]);
}
