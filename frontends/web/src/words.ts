// Turns, takes and results as sentences.
import type { Colour } from "gipfel";
import type { TreeNode } from "./game-tree.js";
import {
  afterPush,
  afterTake,
  parseTurn,
  type Piece,
  type Place,
  type Position,
} from "./notation.js";
import type { Session } from "./session.js";

export const title = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);
export const percent = (chance: number): string => `${Math.round(100 * chance)}%`;
export const plural = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? "" : "s"}`;
export const sentences = (...parts: (string | false | undefined)[]): string =>
  parts.filter(Boolean).join(" ");
export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

/** Puts `place` in front of the message of what `work` throws. */
export function withPlace<Found>(place: string, work: () => Found): Found {
  try {
    return work();
  } catch (error) {
    throw new Error(`${place}: ${messageOf(error)}`, { cause: error });
  }
}

export const piecesAt = (position: Position, spots: Place[]): Piece[] =>
  spots.flatMap((spot) => position.pieces.get(spot) ?? []);

function counted(pieces: Piece[]): string {
  const gipfs = pieces.filter((piece) => piece.isGipf).length;
  const singles = pieces.length - gipfs;
  return [singles && plural(singles, "piece"), gipfs && plural(gipfs, "GIPF piece")]
    .filter(Boolean)
    .join(" and ");
}

/** Such as `take back 4 pieces and capture 1 GIPF piece`; empty if nothing goes. */
export function takeWords(taken: Piece[], taker: Colour, tense: "present" | "past"): string {
  const own = counted(taken.filter((piece) => piece.colour === taker));
  const others = counted(taken.filter((piece) => piece.colour !== taker));
  const [take, capture] = tense === "past" ? ["took", "captured"] : ["take", "capture"];
  return [own && `${take} back ${own}`, others && `${capture} ${others}`]
    .filter(Boolean)
    .join(", and ");
}

/** At both of the turn's steps. */
function takenBy(text: string, position: Position): Piece[] {
  const { before, lane, entersGipf, after } = parseTurn(text);
  const pushed = lane ? afterPush(afterTake(position, before), lane, entersGipf) : position;
  return [...piecesAt(position, before), ...piecesAt(pushed, after)];
}

/** What the turn to that node took, if anything. */
export function takeReport(session: Session, node?: TreeNode): string {
  if (!node?.parent) return "";
  const { position } = node.parent;
  const words = takeWords(takenBy(node.turn, position), position.mover, "past");
  const isOwn = session.human === position.mover && !session.viewed;
  return words && `${isOwn ? "You" : title(position.mover)} ${words}.`;
}

/** Without its takes, which name spots that pieces cover. Empty if it has no push. */
export const pushText = (turn: string): string =>
  turn.split(";").find((step) => !step.startsWith("x")) ?? "";

export function hintText(position: Position, turn: string): string {
  const push = pushText(turn);
  const takes = takeWords(takenBy(turn, position), position.mover, "present");
  return sentences(push && `Try ${push}.`, takes && `In this turn you ${takes}.`);
}

export function resultReport(session: Session, node: TreeNode): string {
  const result = session.resultAt(node);
  if (!result) return "";
  const { human } = session;
  const yours = human === result.winner ? "You won!" : "You lost.";
  return sentences(human !== "both" && yours, `${result.text}.`);
}

export function playerName(session: Session, colour: Colour, human = session.human): string {
  if (human === "both") return session.headers.players[colour] || title(colour);
  return human === colour ? "You" : `Level ${session.setup.level}`;
}

/** For lists of games. */
export function summary(names: string[], rules: string, turns: number, result: string): string {
  return `${names.join(" – ")} · ${title(rules)} · ${plural(turns, "turn")} · ${result}`;
}

export function gameTitle(session: Session): string {
  const { tree, end } = session;
  const name = (colour: Colour): string => playerName(session, colour, session.humanInGame);
  const result = session.resultAt(end)?.text ?? "unfinished";
  return summary([name("white"), name("black")], tree.rules, end.depth, result);
}
