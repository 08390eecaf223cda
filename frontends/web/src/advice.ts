// Draws whole turns on the board: an arrow for each step, the piece that enters, and what is taken.
import type { Board } from "./board.js";
import { svg } from "./dom.js";
import type { Stage } from "./game-tree.js";
import { DOTS, pathOf, type Place } from "./geometry.js";
import { picture } from "./piece-picture.js";
import type { Piece } from "./position.js";
import { enteringPiece, type Part } from "./turn-parts.js";

const BADGE_RADIUS = 24;
// Arrows along one line start this far apart, and end closer together.
const TAIL_GAP = 52;
const HEAD_GAP = 30;
// TAMSK earns its extra push here.
const CENTRE = "e5";

export interface Advice {
  stages: Stage[];
  label: string;
  kind: "best" | "other" | "flaw";
}

type Point = [x: number, y: number];

function endsOf(part: Part): [Place, Place] | undefined {
  if (part.form === "push") return [part.lane.dot, part.lane.entry];
  return part.form === "use" ? [part.from, part.to] : undefined;
}

/** Returns the piece that a step brings onto the board. */
function pieceOf({ part, from }: Stage): Piece | undefined {
  if (part.form === "push") return enteringPiece(part.mark, from.mover);
  return part.form === "use" && part.withGipf ? enteringPiece("G", from.mover) : undefined;
}

/** Returns where the piece now stands that those stages push onto `spot`. */
function originOf(spot: Place, stages: Stage[]): Place {
  return stages.reduceRight((place, { part, from }) => {
    const path = part.form === "push" ? pathOf(part.lane, from.pieces) : [];
    return path[path.indexOf(place) - 1] ?? place;
  }, spot);
}

function arrow([x1, y1]: Point, [x2, y2]: Point): SVGElement {
  const degrees = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
  const neck = Math.hypot(x2 - x1, y2 - y1) - 24;
  return svg("path", {
    class: "arrow",
    d: `M14 -8H${neck}v-11l30 19l-30 19v-11H14z`,
    transform: `translate(${x1} ${y1}) rotate(${degrees})`,
  });
}

/** `place` is 0 for an arrow on its line, and counts sideways from there. */
function fanned([x1, y1]: Point, [x2, y2]: Point, place: number): [Point, Point] {
  const length = Math.hypot(x2 - x1, y2 - y1);
  const [dx, dy] = [(place * (y1 - y2)) / length, (place * (x2 - x1)) / length];
  return [
    [x1 + dx * TAIL_GAP, y1 + dy * TAIL_GAP],
    [x2 + dx * HEAD_GAP, y2 + dy * HEAD_GAP],
  ];
}

/** Returns the nearest point at which a badge is clear of those in `used`, and adds it to them. */
function freePoint([x, y]: Point, used: Point[]): Point {
  for (let i = 0; ; ++i) {
    const point: Point = [x + (i / 4) * Math.cos(i), y + (i / 4) * Math.sin(i)];
    if (used.some(([x2, y2]) => Math.hypot(point[0] - x2, point[1] - y2) < 2 * BADGE_RADIUS))
      continue;
    used.push(point);
    return point;
  }
}

export function showAdvice(board: Board, list: Advice[]): void {
  const steps = list.flatMap(({ stages }) => stages).filter(({ part }) => endsOf(part));
  // Where only singles enter, a picture of one would say nothing.
  const showsPieces = steps.some((stage) => (pieceOf(stage)?.sort ?? "single") !== "single");
  const layer = (): SVGElement[] => [];
  const [arrows, pieces, badges, pips] = [layer(), layer(), layer(), layer()];
  const used: Point[] = [];

  list.forEach(({ stages, label, kind }, rank) => {
    const group = ([x, y]: Point, ...children: SVGElement[]): SVGElement =>
      svg("g", { class: `advice ${kind}`, transform: `translate(${x} ${y})` }, ...children);
    const addBadge = (near: Point, text: string): void => {
      const words = svg("text", { class: `badge-text${text.length > 2 ? " long" : ""}` }, text);
      const disc = svg("circle", { class: "badge", r: BADGE_RADIUS });
      badges.push(group(freePoint(near, used), disc, words));
    };
    for (const stage of stages) {
      const { part } = stage;
      if (part.form === "decline") addBadge(board.centre(CENTRE), part.text);
      // Each turn has its own corner of a piece, between the lines, since several may take it.
      const angle = (Math.PI / 3) * (3 + rank);
      const corner = `translate(${38 * Math.cos(angle)} ${38 * Math.sin(angle)})`;
      for (const spot of part.form === "take" ? part.spots : []) {
        const cross = svg("path", { d: "M-6 -6L6 6M6 -6L-6 6" });
        const pip = svg("g", { class: "pip", transform: corner }, svg("circle", { r: 14 }), cross);
        const origin = originOf(spot, stages.slice(0, stages.indexOf(stage)));
        // A piece that has yet to enter gets no mark.
        if (!DOTS.includes(origin)) pips.push(group(board.centre(origin), pip));
      }
      const ends = endsOf(part);
      if (!ends) continue;
      const alike = steps.filter((other) => String(endsOf(other.part)) === String(ends));
      const place = alike.indexOf(stage) - (alike.length - 1) / 2;
      const [tail, head] = fanned(board.centre(ends[0]), board.centre(ends[1]), place);
      arrows.push(group([0, 0], arrow(tail, head)));
      const piece = showsPieces && pieceOf(stage);
      if (piece) pieces.push(group(tail, picture(piece, "scale(0.7)")));
      // Half a step before its arrow ends, a badge is clear of the dot.
      const back = 50 / Math.hypot(head[0] - tail[0], head[1] - tail[1]);
      addBadge(
        [head[0] - back * (head[0] - tail[0]), head[1] - back * (head[1] - tail[1])],
        part.form === "push" && part.mark === "+" ? "+" : label,
      );
    }
  });
  board.advice.replaceChildren(...arrows, ...pieces, ...badges, ...pips);
}
