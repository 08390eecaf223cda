// These functions put turns, takes and results into words.
import type { Colour } from "gipfel";
import type { Stage, TreeNode } from "./game-tree.js";
import { type Hand, handSize, type Piece, piecesAt, stackOf } from "./position.js";
import { POTENTIALS } from "./potentials.js";
import { rulesName } from "./rules.js";
import type { Session } from "./session.js";
import { plural, sentences, title } from "./text.js";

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
  const lost = own.flatMap(({ kind }) => (kind ? POTENTIALS[kind].name : []));
  const [take, capture, lose] =
    tense === "past" ? ["took", "captured", "lost"] : ["take", "capture", "lose"];
  return [
    back && `${take} back ${back}`,
    others && `${capture} ${others}`,
    lost.length > 0 && `${lose} ${plural(lost.length, "potential")} (${lost.join(", ")})`,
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

function handGivenUp(stages: Stage[]): string {
  const from = stages.find(({ part }) => part.form === "push" && part.mark === "")?.from;
  const size = from && handSize(from);
  return size ? `gave up the ${plural(size, "potential")} in hand by entering a single` : "";
}

/** Returns what those stages used, gave up and took, such as `used YINSH, and took back 4 pieces`. */
export function deedsOf(stages: Stage[], mover: Colour): string {
  const used = potentialsUsed(stages);
  return [used && `used ${used}`, handGivenUp(stages), takeWords(takenBy(stages), mover, "past")]
    .filter(Boolean)
    .join(", and ");
}

/** Says what the turn to that node did beside its push, if anything. */
export function turnReport(session: Session, node?: TreeNode): string {
  if (!node?.parent) return "";
  const { mover } = node.parent.position;
  const deeds = deedsOf(session.tree.stages(node.parent, node.turn), mover);
  const human = node.leadsTo(session.end) ? session.humanInGame : session.human;
  return deeds && `${human === mover && !session.viewed ? "You" : title(mover)} ${deeds}.`;
}

/** Writes a step as the list of turns does, where a push onto an empty spot has no dot. */
export const stepText = ({ part, from }: Stage): string =>
  part.form === "push" && !from.pieces.has(part.lane.entry)
    ? part.mark + part.lane.entry
    : part.text;

/** The stages are those still to be made, and `note` says what the controls are set to. */
export function hintText(stages: Stage[], note: string): string {
  const step = stages.find(({ part }) => part.form !== "take");
  const takes = step && takeWords(takenBy(stages), step.from.mover, "present");
  return sentences(
    step?.part.form === "decline" ? "Decline the extra push." : step && `Try ${stepText(step)}.`,
    note,
    takes && `You then ${takes}.`,
  );
}

export function resultReport(session: Session, node: TreeNode): string {
  const result = session.resultAt(node);
  if (!result) return "";
  if (node !== session.end) return `In this side line, ${result.text}.`;
  const human = session.humanInGame;
  const yours = human === result.winner ? "You won!" : "You lost.";
  return sentences(human !== "both" && yours, `${result.text}.`);
}

/** Names who played that colour in the game itself. */
function nameInGame({ headers, humanInGame, setup }: Session, colour: Colour): string {
  const role = humanInGame === colour ? "You" : `Level ${setup.level}`;
  return headers.players[colour] || (humanInGame === "both" ? title(colour) : role);
}

/** Names who plays that colour on the board. In a side line, that may be a stand-in. */
export function playerName(session: Session, colour: Colour): string {
  const { trying, viewed, end, headers, humanInGame, level } = session;
  if (!trying || viewed?.leadsTo(end)) return nameInGame(session, colour);
  const role = trying === colour ? "You" : `Level ${level}`;
  return trying === humanInGame ? role : `${role}, as ${headers.players[colour] || title(colour)}`;
}

/** Describes a game in one line, for a list of games. */
export function summary(names: string[], rules: string, turns: number, result: string): string {
  return `${names.join(" – ")} · ${rulesName(rules)} · ${plural(turns, "turn")} · ${result}`;
}

export function gameTitle(session: Session): string {
  const { tree, end } = session;
  const names = [nameInGame(session, "white"), nameInGame(session, "black")];
  const result = session.resultAt(end)?.text ?? "unfinished";
  return summary(names, tree.rules, end.depth, result);
}
