// These functions put turns, takes and results into words.
import type { Colour } from "gipfel";
import type { Stage, TreeNode } from "./game-tree.js";
import { type Hand, type Piece, piecesAt, stackOf } from "./position.js";
import { KINDS, POTENTIALS } from "./potentials.js";
import type { Session } from "./session.js";
import type { Part } from "./turn-parts.js";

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

/** Returns text such as `Standard + 3 YINSH`. */
export function rulesName(rules: string): string {
  return KINDS.reduce((text, kind) => {
    const { key, name } = POTENTIALS[kind];
    const sign = rules.startsWith("ultimate") ? "with" : "+";
    return text.replace(new RegExp(`potentials\\.${key}=(\\d)`), `${sign} $1 ${name}`);
  }, title(rules));
}

function pieceName({ colour, sort, kind }: Piece): string {
  if (!kind) return `${colour} ${sort === "gipf" ? "GIPF " : ""}piece`;
  const { name } = POTENTIALS[kind];
  return sort === "used" ? `${colour} used ${name}` : `${colour} piece loaded with ${name}`;
}

/** Returns text such as `white used DVONN on e5, over a black piece`. */
export function stackName(top: Piece, place: string): string {
  const covered = stackOf(top.covers).map((piece) => `, over a ${pieceName(piece)}`);
  return `${pieceName(top)} on ${place}${covered.join("")}`;
}

export function handName(hand: Hand): string {
  const held = [...hand].map(([kind, count]) => `${count} ${POTENTIALS[kind].name}`);
  return `In hand: ${held.join(", ") || "nothing"}`;
}

function counted(pieces: Piece[]): string {
  const nouns = { single: "piece", gipf: "GIPF piece", loaded: "loaded piece", used: "potential" };
  return Object.entries(nouns)
    .flatMap(([sort, noun]) => {
      const count = pieces.filter((piece) => piece.sort === sort).length;
      return count > 0 ? plural(count, noun) : [];
    })
    .join(" and ");
}

/**
 * Returns text such as `take back 4 pieces, and capture 1 GIPF piece`, or an empty string if
 * nothing is taken.
 */
export function takeWords(taken: Piece[], taker: Colour, tense: "present" | "past"): string {
  const own = taken.filter((piece) => piece.colour === taker);
  // Of a loaded piece only the single comes back.
  const back = counted(
    own
      .filter((piece) => piece.sort !== "used")
      .map((piece) => (piece.kind ? { ...piece, sort: "single" } : piece)),
  );
  const others = counted(taken.filter((piece) => piece.colour !== taker));
  const lost = own.filter((piece) => piece.kind).length;
  const [take, capture, lose] =
    tense === "past" ? ["took", "captured", "lost"] : ["take", "capture", "lose"];
  return [
    back && `${take} back ${back}`,
    others && `${capture} ${others}`,
    lost && `${lose} ${plural(lost, "potential")}`,
  ]
    .filter(Boolean)
    .join(", and ");
}

const takenBy = (stages: Stage[]): Piece[] =>
  stages.flatMap(({ part, from }) => (part.form === "take" ? piecesAt(from, part.spots) : []));

function potentialsUsed(stages: Stage[]): string {
  const names = stages.flatMap(({ part, from }) => {
    const kind = part.form === "use" ? from.pieces.get(part.from)?.kind : undefined;
    if (kind) return POTENTIALS[kind].name;
    return part.form === "push" && part.mark === "+" ? POTENTIALS.T.name : [];
  });
  return [...new Set(names)].join(" and ");
}

/** Says what the turn to that node used and took, if anything. */
export function turnReport(session: Session, node?: TreeNode): string {
  if (!node?.parent) return "";
  const { mover } = node.parent.position;
  const stages = session.tree.stages(node.parent, node.turn);
  const used = potentialsUsed(stages);
  const deeds = [used && `used ${used}`, takeWords(takenBy(stages), mover, "past")].filter(Boolean);
  const isOwn = session.human === mover && !session.viewed;
  return deeds.length > 0 ? `${isOwn ? "You" : title(mover)} ${deeds.join(", and ")}.` : "";
}

/** Returns a turn's text without its takes, which name spots that pieces cover. */
export const stepsText = (turn: string): string =>
  turn
    .split(";")
    .filter((part) => !part.startsWith("x"))
    .join(";");

/** `step` is the next one to make of those stages. */
export function hintText(stages: Stage[], step?: Part): string {
  const stage = stages.find(({ part }) => part.text === step?.text);
  const takes = stages[0] && takeWords(takenBy(stages), stages[0].from.mover, "present");
  // As in the list of turns, a push onto an empty spot has no dot.
  const isBare = step?.form === "push" && !stage?.from.pieces.has(step.lane.entry);
  const text = isBare ? step.mark + step.lane.entry : step?.text;
  return sentences(
    step?.form === "decline" ? "Decline the extra push." : text && `Try ${text}.`,
    takes && `In this turn you ${takes}.`,
  );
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

/** Describes a game in one line, for a list of games. */
export function summary(names: string[], rules: string, turns: number, result: string): string {
  return `${names.join(" – ")} · ${rulesName(rules)} · ${plural(turns, "turn")} · ${result}`;
}

export function gameTitle(session: Session): string {
  const { tree, end } = session;
  const name = (colour: Colour): string => playerName(session, colour, session.humanInGame);
  const result = session.resultAt(end)?.text ?? "unfinished";
  return summary([name("white"), name("black")], tree.rules, end.depth, result);
}
