// Lets a person choose among the ways to take their rows.
import { byId, svg } from "./dom.js";
import { type Place, type Position, worth } from "./notation.js";
import type { Table } from "./table.js";
import { piecesAt, sentences, takeWords, title } from "./words.js";

/** Most people capture all that they can, and keep their own GIPF pieces on the board. */
function merit(position: Position, spots: Place[]): number {
  return piecesAt(position, spots).reduce((sum, piece) => {
    if (piece.colour !== position.mover) return sum + 1000 * worth(piece);
    return sum + (piece.isGipf ? -49 : 1);
  }, 0);
}

function describe(position: Position, spots: Place[], staying: Place[]): string {
  if (spots.length === 0) return "Leave the row as it is.";
  const gipfs = staying.filter((spot) => position.pieces.get(spot)?.isGipf);
  return sentences(
    `${title(takeWords(piecesAt(position, spots), position.mover, "present"))}.`,
    gipfs.length > 0 &&
      `The GIPF ${gipfs.length === 1 ? "piece" : "pieces"} on ${gipfs.join(" and ")} will stay.`,
  );
}

function fateMark(fate: "returns" | "captured" | "stays", spot: Place): SVGElement[] {
  const signs = { returns: "M0 -13V13M-11 3L0 14L11 3", captured: "M-12 -12L12 12M12 -12L-12 12" };
  return [
    svg("circle", { class: `fate ${fate}`, r: 41 }),
    fate === "stays"
      ? svg("text", { class: "tag", "aria-hidden": "true" }, spot)
      : svg("path", { class: `fate ${fate}`, d: signs[fate] }),
  ];
}

/** The controls stay until someone clears them. */
export class TakePicker {
  readonly chosen: Promise<Place[]>;
  private readonly ways: Place[][];
  private readonly involved: Place[];
  private way: Place[] = [];

  constructor(
    private readonly table: Table,
    private readonly position: Position,
    options: Place[][],
    private readonly greeting: string,
  ) {
    this.ways = options.toSorted((a, b) => merit(position, b) - merit(position, a));
    this.involved = [...new Set(this.ways.flat())];
    this.chosen = new Promise(
      (resolve) => (byId("take-confirm").onclick = () => resolve(this.way)),
    );
    this.show(this.ways[0] ?? []);
    table.beginTaking();
  }

  show(way: Place[]): void {
    const { ways, table } = this;
    this.way = way;
    table.board.controls.replaceChildren(...this.involved.map((spot) => this.mark(spot)));
    const staying = this.involved.filter((spot) => !way.includes(spot));
    table.say(
      sentences(
        this.greeting,
        "You have a choice.",
        describe(this.position, way, staying),
        "Tap a marked piece to change that.",
      ),
    );
    const index = ways.findIndex((each) => each.join() === way.join());
    byId("take-next").textContent = `Other way ${index + 1}/${ways.length}`;
    byId("take-next").onclick = () => this.show(ways[(index + 1) % ways.length] ?? way);
  }

  private mark(spot: Place): SVGElement {
    const { way, position } = this;
    const isTaken = way.includes(spot);
    const isOwn = position.pieces.get(spot)?.colour === position.mover;
    const fate = !isTaken ? "stays" : isOwn ? "returns" : "captured";
    const mark = this.table.board.at(spot, {}, ...fateMark(fate, spot));
    const distance = (other: Place[]): number =>
      this.involved.filter((each) => other.includes(each) !== way.includes(each)).length;
    const [nearest] = this.ways
      .filter((other) => other.includes(spot) !== isTaken)
      .sort((a, b) => distance(a) - distance(b));
    if (nearest) {
      const label = `${isTaken ? "leave" : "take"} ${spot}`;
      const hit = svg("circle", { class: "hit", r: 49, role: "button", "aria-label": label });
      hit.onclick = () => this.show(nearest);
      mark.append(hit);
    }
    return mark;
  }
}
