// Lets a person choose among the ways to take their rows.
import { byId, offerFocus, svg } from "./dom.js";
import type { Place } from "./geometry.js";
import { piecesAt, type Position, timesIn, worth } from "./position.js";
import type { Table } from "./table.js";
import { takeMarks } from "./take-marks.js";
import { plural, sentences, title } from "./text.js";
import type { Part, Take } from "./turn-parts.js";
import { takeWords } from "./words.js";

/** Most people capture all that they can, and keep their own GIPF and loaded pieces on the board. */
function preference(position: Position, { spots }: Take): number {
  return piecesAt(position, spots).reduce((sum, piece) => {
    if (piece.colour !== position.mover) return sum + 1000 * (worth(piece) + (piece.kind ? 1 : 0));
    return sum + { gipf: -49, loaded: -29, single: 1, used: 0 }[piece.sort];
  }, 0);
}

function describe(position: Position, spots: Place[], staying: Place[]): string {
  if (spots.length === 0) return "Leave the row as it is.";
  const stay = (sort: string, name: string): string | false => {
    const kept = staying.filter((spot) => position.pieces.get(spot)?.sort === sort);
    const noun = kept.length === 1 ? "piece" : "pieces";
    return kept.length > 0 && `The ${name} ${noun} on ${kept.join(" and ")} will stay.`;
  };
  return sentences(
    `${title(takeWords(piecesAt(position, spots), position.mover, "present"))}.`,
    stay("gipf", "GIPF"),
    stay("loaded", "loaded"),
  );
}

/** The controls stay until someone clears them. */
export class TakePicker {
  private readonly ways: Take[];
  private readonly involved: Place[];
  private way: Take;
  private greeting = "";

  constructor(
    private readonly table: Table,
    private readonly position: Position,
    options: Take[],
  ) {
    this.ways = options.toSorted((a, b) => preference(position, b) - preference(position, a));
    this.involved = [...new Set(this.ways.flatMap((way) => way.spots))];
    this.way = this.ways[0] as Take;
  }

  /** Asking again keeps the marks as they were. */
  ask(greeting: string): Promise<Take> {
    this.greeting = greeting;
    this.show(this.way);
    byId("take").hidden = false;
    byId("side").scrollTop = 0;
    offerFocus(byId<HTMLElement>("take-confirm"));
    return new Promise((resolve) => (byId("take-confirm").onclick = () => resolve(this.way)));
  }

  /** Marks that take, and says so. */
  suggest(part?: Part): string {
    if (part?.form === "take") this.show(part);
    return "The best take is marked now.";
  }

  private show(way: Take): void {
    const { ways, table } = this;
    this.way = way;
    table.board.controls.replaceChildren(...this.involved.map((spot) => this.mark(spot)));
    const staying = this.involved.filter((spot) => !way.spots.includes(spot));
    table.say(
      sentences(
        this.greeting,
        "You have a choice.",
        describe(this.position, way.spots, staying),
        "Tap a marked piece to change that.",
      ),
    );
    const index = ways.findIndex((each) => each.text === way.text);
    byId("take-next").textContent = `Other way ${index + 1}/${ways.length}`;
    byId("take-next").onclick = () => this.show(ways[(index + 1) % ways.length] ?? way);
  }

  /** A tap takes one piece more from the spot, or else the fewest, and changes little else. */
  private mark(spot: Place): SVGElement {
    const { way, position } = this;
    const depth = (take: Take, at = spot): number => timesIn(take.spots, at);
    const top = position.pieces.get(spot);
    const mark = takeMarks(this.table.board, position, spot, depth(way));
    mark.dataset.control = `take ${spot}`;
    const distance = (other: Take): number =>
      this.involved.filter((each) => depth(other, each) !== depth(way, each)).length;
    const deeper = this.ways.filter((other) => depth(other) > depth(way));
    const [nearest] = (
      deeper.length > 0 ? deeper : this.ways.filter((other) => depth(other) < depth(way))
    ).sort((a, b) => depth(a) - depth(b) || distance(a) - distance(b));
    if (nearest) {
      const count = top?.covers ? `${plural(depth(nearest), "piece")} from ` : "";
      const label = depth(nearest) === 0 ? `leave ${spot}` : `take ${count}${spot}`;
      const hit = svg("circle", { class: "hit", r: 49, role: "button", "aria-label": label });
      hit.onclick = () => this.show(nearest);
      mark.append(hit);
    }
    return mark;
  }
}
