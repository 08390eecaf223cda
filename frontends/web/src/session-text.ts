// Writes a session as the fields of a link, which is also how it is stored. See docs/formats.md.
import type { Colour, Gipfel } from "gipfel";
import { GameTree, type TreeNode } from "./game-tree.js";
import { COLOURS } from "./position.js";
import { type Headers, headersOf, Session } from "./session.js";
import { withPlace } from "./text.js";

const VERSIONS = ["1", "2", "3"];
const MOST_CHARACTERS = 1 << 20;
/** These fields say where the person is, and not which game it is. */
export const PLACE_FIELDS = ["at", "view", "tip", "trying", "against"];

/** Each node comes before its children. */
function preorder(root: TreeNode): TreeNode[] {
  const nodes: TreeNode[] = [];
  const waiting = [root];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    nodes.push(node);
    waiting.push(...node.children.toReversed());
  }
  return nodes;
}

/** A number among the turns goes back that many turns, to start a side line. */
function turnsText(nodes: TreeNode[]): string {
  const words = nodes.slice(1).flatMap((node, i) => {
    const back = (nodes[i]?.depth ?? 0) + 1 - node.depth;
    return back > 0 ? [String(back), node.turn] : [node.turn];
  });
  // Programs that find links in text stop at an asterisk.
  return words.join("_").replaceAll("*", "");
}

/** Adds the fields' turns to the tree, and returns the root and their nodes, in order. */
function addTurns(tree: GameTree, fields: URLSearchParams): TreeNode[] {
  const nodes = [tree.root];
  let node = tree.root;
  for (const word of (fields.get("turns") ?? "").split("_").filter(Boolean)) {
    withPlace(`after turn ${node.depth}`, () => {
      const isTurn = !/^\d+$/.test(word);
      const next = isTurn ? tree.play(node, word) : node.line()[node.depth - Number(word)];
      if (!next) throw new Error("a side line begins before the start");
      node = next;
      if (isTurn) nodes.push(node);
    });
  }
  return nodes;
}

export function fieldsOf(session: Session): URLSearchParams {
  const { tree, setup, headers, end, current, tip, viewed } = session;
  const nodes = preorder(tree.root);
  const place = (node?: TreeNode, usual?: TreeNode): number | undefined =>
    node && node !== usual ? nodes.indexOf(node) : undefined;
  const fields = {
    // A game without potentials stays open to the pages that know none.
    v: tree.hasPotentials ? 3 : 2,
    rules: tree.rules,
    you: setup.human,
    level: setup.level,
    seed: setup.seed,
    start: tree.hasUsualStart ? "" : tree.root.positionText,
    ...headers.players,
    winner: headers.awarded?.winner,
    note: headers.awarded?.note,
    swapped: headers.isSwapped ? "yes" : "",
    own: headers.isOwn ? "yes" : "",
    end: place(end, nodes.at(-1)),
    at: place(current, end),
    tip: place(tip, end),
    view: place(viewed),
    trying: session.trying,
    against: session.against,
    turns: turnsText(nodes),
  };
  return new URLSearchParams(
    Object.entries(fields).flatMap(([name, value]) =>
      value === undefined || value === "" ? [] : [[name, String(value)]],
    ),
  );
}

const colourIn = (fields: URLSearchParams, name: string): Colour | undefined =>
  COLOURS.find((each) => each === fields.get(name));

function nodeIn(fields: URLSearchParams, name: string, nodes: TreeNode[]): TreeNode | undefined {
  const found = nodes[Number(fields.get(name) ?? NaN)];
  if (fields.has(name) && !found) throw new Error(`its "${name}" is not one of its positions`);
  return found;
}

/** The headers pass through a record, so that they read as the library would write them. */
export function headersIn(gipfel: Gipfel, tree: GameTree, fields: URLSearchParams): Headers {
  const winner = colourIn(fields, "winner");
  const record = tree.record(tree.root, {
    white: fields.get("white") ?? "",
    black: fields.get("black") ?? "",
    note: fields.get("note") ?? "",
    result: winner ? `${winner} wins` : "unfinished",
  });
  const isSwapped = tree.hasPieRule && fields.has("swapped");
  return { ...headersOf(gipfel.readGame(record)), isSwapped, isOwn: fields.has("own") };
}

/** Adds the fields' turns to the tree, and returns the game that they describe. */
export function gameIn(gipfel: Gipfel, tree: GameTree, fields: URLSearchParams) {
  const nodes = addTurns(tree, fields);
  const end = nodeIn(fields, "end", nodes) ?? nodes.at(-1) ?? tree.root;
  return { nodes, end, headers: headersIn(gipfel, tree, fields) };
}

export function sessionOf(gipfel: Gipfel, fields: URLSearchParams): Session {
  const version = fields.get("v");
  if (version === null) throw new Error("it holds no game");
  if (!VERSIONS.includes(version))
    throw new Error(`it has version ${version}, and this page reads up to ${VERSIONS.at(-1)}`);
  if (fields.toString().length > MOST_CHARACTERS)
    throw new Error(`it is longer than ${MOST_CHARACTERS} characters`);
  const whole = (name: string, least: number, most: number): number =>
    Math.min(most, Math.max(least, Math.trunc(Number(fields.get(name))) || 0));

  const tree = new GameTree(
    gipfel,
    fields.get("rules") ?? undefined,
    fields.get("start") ?? undefined,
  );
  const { nodes, end, headers } = gameIn(gipfel, tree, fields);
  const node = (name: string): TreeNode | undefined => nodeIn(fields, name, nodes);
  const session = new Session(
    tree,
    {
      human: fields.get("you") === "both" ? "both" : (colourIn(fields, "you") ?? "white"),
      level: whole("level", 1, 10),
      seed: whole("seed", 0, 1e9),
    },
    headers,
  );
  session.end = end;
  session.tip = node("tip") ?? end;
  session.current = node("at") ?? end;
  session.trying = colourIn(fields, "trying");
  if (fields.has("against")) session.against = whole("against", 1, 10);
  const viewed = node("view") ?? (session.canPlayOn ? undefined : session.end);
  if (viewed) session.view(viewed);
  else session.playAt(session.current);
  return session;
}
