// Splits a turn into the parts that the engine builds it from: a take, the steps, and a take.
import type { Colour, Game } from "gipfel";
import { type Lane, LANES, type Place } from "./geometry.js";
import type { Piece } from "./position.js";
import type { Kind } from "./potentials.js";

export const NO_TAKE = "x";

/**
 * A mark is what the notation puts in front of a push: nothing for a single, and `+` for an extra
 * push.
 */
export type Mark = "" | "G" | "+" | Kind;

export type Take = { form: "take"; text: string; spots: Place[] };
export type Push = { form: "push"; text: string; lane: Lane; mark: Mark };
export type Use = { form: "use"; text: string; from: Place; to: Place; withGipf: boolean };
export type Step = Push | Use | { form: "decline"; text: string };
export type Part = Take | Step;

export function ofForm<Form extends Part["form"]>(parts: Part[], ...forms: Form[]) {
  return parts.filter((part): part is Extract<Part, { form: Form }> =>
    forms.includes(part.form as Form),
  );
}

export function enteringPiece(mark: Mark, colour: Colour): Piece {
  if (mark === "+") return { colour, sort: "used", kind: "T" };
  if (mark === "" || mark === "G") return { colour, sort: mark ? "gipf" : "single" };
  return { colour, sort: "loaded", kind: mark };
}

/** Parses a part as the engine writes it. A push with no dot gets one. */
function parsePart(text: string): Part {
  const places = [...(text.match(/[a-i]\d/g) ?? [])];
  const [first = "", second] = places;
  if (text.startsWith("x")) return { form: "take", text, spots: places };
  if (second && text.includes(">"))
    return { form: "use", text, from: first, to: second, withGipf: text.includes("G") };
  const lane = LANES.find(({ dot, entry, spots }) =>
    second ? dot === first && spots.includes(second) : entry === first,
  );
  if (!lane) return { form: "decline", text };
  const mark = text.slice(0, text.indexOf(first)) as Mark;
  return { form: "push", text: `${mark}${lane.dot}-${second ?? first}`, lane, mark };
}

/** Returns a turn's parts, including the empty takes that its text leaves out. */
export function partsOf(turn: string): Part[] {
  const texts = turn.split(";");
  if (!texts[0]?.startsWith("x")) texts.unshift(NO_TAKE);
  if (!texts.at(-1)?.startsWith("x")) texts.push(NO_TAKE);
  return texts.map(parsePart);
}

export const partsText = (parts: Part[]): string => parts.map(({ text }) => text).join(";");
export const turnText = (parts: Part[]): string =>
  partsText(parts.filter(({ text }) => text !== NO_TAKE));

/** Returns the parts that can come next. There are none once the turn is whole. */
export const partsAfter = (game: Game, parts: Part[]): Part[] =>
  game.nextParts(partsText(parts)).map(parsePart);

/** Yields every whole turn that starts with those parts. */
export function* completions(game: Game, parts: Part[]): Generator<Part[]> {
  const next = partsAfter(game, parts);
  if (next.length === 0) yield parts;
  for (const part of next) yield* completions(game, [...parts, part]);
}
