// Draws the board and its pieces, and animates them.
import type { Colour } from "gipfel";
import { byId, notify, svg } from "./dom.js";
import { coordinates, DOTS, type Lane, LANES, pathOf, type Place, SPOTS } from "./geometry.js";
import { stackPicture } from "./piece-picture.js";
import type { Piece, Pieces } from "./position.js";
import { powerText } from "./potentials.js";
import { sentences, title } from "./text.js";
import type { Use } from "./turn-parts.js";
import { stackName } from "./words.js";

const SPACING = 100;
const PUSH_MILLISECONDS = 320;
const USE_MILLISECONDS = 480;
const TAKE_MILLISECONDS = 620;

export class Board {
  /** This group holds whatever the person can press. */
  readonly controls = svg("g");
  /** This group lies over all else, and takes no presses. */
  readonly advice = svg("g", { id: "advice" });
  private readonly ground = svg("g");
  private readonly trail = svg("g");
  private readonly layer = svg("g");
  private readonly drawn = new Map<Place, SVGElement>();
  private facing = 0;

  constructor() {
    byId("board").append(this.ground, this.trail, this.layer, this.controls, this.advice);
    this.face("white");
  }

  centre(place: Place): [number, number] {
    const [x, y] = coordinates(place);
    return [(this.facing * SPACING * x * Math.sqrt(3)) / 2, this.facing * SPACING * (x / 2 - y)];
  }

  /** Returns where the pointer is, in the board's units. */
  pointAt(event: PointerEvent): [number, number] {
    const toBoard = byId<SVGSVGElement>("board").getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toBoard);
    return [x, y];
  }

  /** Returns a group whose origin is on that place. */
  at(place: Place, attributes: Record<string, string>, ...children: SVGElement[]): SVGElement {
    return svg("g", { ...attributes, style: `translate: ${this.translation(place)}` }, ...children);
  }

  /** Puts that side at the bottom. */
  face(colour: Colour): void {
    const facing = colour === "white" ? 1 : -1;
    if (facing === this.facing) return;
    this.facing = facing;
    const corners = (scale: number): string =>
      DOTS.filter((_, i) => i % 4 === 0)
        .map((dot) => this.centre(dot).map((n) => n * scale))
        .join(" ");
    const names = DOTS.map((dot) => {
      const [x, y] = this.centre(dot);
      const out = 1 + 27 / Math.hypot(x, y);
      return svg("text", { class: "name", x: x * out, y: y * out, "aria-hidden": "true" }, dot);
    });
    this.ground.replaceChildren(
      svg("polygon", { class: "rim", points: corners(1) }),
      ...LANES.map((lane) => this.line("lead", lane.dot, lane.entry)),
      svg("polygon", { points: corners(0.86), fill: "url(#field)" }),
      ...LANES.filter((lane) => lane.entry < (lane.spots.at(-1) ?? "")).map((lane) =>
        this.line("lane", lane.entry, lane.spots.at(-1) ?? "", 0.44),
      ),
      ...DOTS.map((dot) => this.at(dot, {}, svg("circle", { class: "dot", r: 8 }))),
      ...names,
      ...SPOTS.map((spot) =>
        this.at(spot, {}, svg("text", { class: "name spot", "aria-hidden": "true" }, spot)),
      ),
    );
  }

  /** A tap on a potential or a stack says what it is. */
  piece(place: Place, piece: Piece): SVGElement {
    const name = stackName(piece, place);
    const drawn = this.at(
      place,
      { class: "piece", role: "img", "aria-label": name },
      ...stackPicture(piece),
    );
    const { kind, sort, covers } = piece;
    if (kind || covers) {
      drawn.classList.add("explained");
      drawn.onclick = () =>
        notify(sentences(`${title(name)}.`, sort === "loaded" && kind && powerText(kind)));
    }
    return drawn;
  }

  /** Returns a group whose origin is on the lane's dot, and whose x axis runs along the lane. */
  along({ dot, entry }: Lane, ...children: SVGElement[]): SVGElement {
    const [[x1, y1], [x2, y2]] = [this.centre(dot), this.centre(entry)];
    const degrees = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
    return svg("g", { transform: `translate(${x1} ${y1}) rotate(${degrees})` }, ...children);
  }

  show(pieces: Pieces): void {
    this.drawn.clear();
    for (const [place, piece] of pieces) this.drawn.set(place, this.piece(place, piece));
    this.layer.replaceChildren(...this.drawn.values());
  }

  /** Marks what the last turn moved and took. */
  showTrail(paths: Place[][], taken: Place[]): void {
    this.trail.replaceChildren(
      ...paths.flatMap(([from = "", ...rest]) => [
        ...rest.slice(-1).map((to) => this.line("trail", from, to)),
        this.at(rest.at(-1) ?? from, {}, svg("circle", { class: "arrival", r: 45 })),
      ]),
      ...taken.map((spot) => this.at(spot, {}, svg("circle", { class: "gone", r: 24 }))),
    );
  }

  async animatePush(pieces: Pieces, lane: Lane, entering: Piece): Promise<void> {
    this.show(new Map([...pieces, [lane.dot, entering]]));
    const path = pathOf(lane, pieces);
    const moves = path
      .slice(1)
      .map((to, i) =>
        this.animate(path[i] ?? "", [{ translate: this.translation(to) }], PUSH_MILLISECONDS),
      );
    await Promise.all(moves);
  }

  /** The potential leaves its single behind. */
  async animateUse(pieces: Pieces, { from, to }: Use): Promise<void> {
    const loaded = pieces.get(from);
    if (!loaded) return;
    this.show(new Map([...pieces, [from, { colour: loaded.colour, sort: "single" }]]));
    const potential = this.piece(from, { ...loaded, sort: "used" });
    this.layer.append(potential);
    this.drawn.set(from, potential);
    await this.animate(from, [{ translate: this.translation(to) }], USE_MILLISECONDS);
  }

  /** The pieces swell, and then fly to the taker's side of the table. */
  async animateTake(pieces: Pieces, spots: Place[], taker: Colour): Promise<void> {
    this.show(pieces);
    const away = `0px ${(taker === "white" ? 460 : -460) * this.facing}px`;
    const frames = (spot: Place): Keyframe[] => [
      { scale: 1.18, opacity: 1, translate: this.translation(spot), offset: 0.45 },
      pieces.get(spot)?.colour === taker
        ? { scale: 0.5, opacity: 0, translate: away }
        : { scale: 0, opacity: 0 },
    ];
    await Promise.all(spots.map((spot) => this.animate(spot, frames(spot), TAKE_MILLISECONDS)));
  }

  private async animate(place: Place, frames: Keyframe[], milliseconds: number): Promise<void> {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches || document.hidden) return;
    await this.drawn
      .get(place)
      ?.animate(frames, { duration: milliseconds, easing: "ease-in-out", fill: "forwards" })
      .finished;
  }

  private translation(place: Place): string {
    return this.centre(place)
      .map((n) => `${n.toFixed(1)}px`)
      .join(" ");
  }

  /** `beyond` lengthens each end by that share of a step. */
  private line(kind: string, from: Place, to: Place, beyond = 0): SVGElement {
    const [[x1, y1], [x2, y2]] = [this.centre(from), this.centre(to)];
    const share = (beyond * SPACING) / Math.hypot(x2 - x1, y2 - y1);
    const [dx, dy] = [(x2 - x1) * share, (y2 - y1) * share];
    return svg("line", { class: kind, x1: x1 - dx, y1: y1 - dy, x2: x2 + dx, y2: y2 + dy });
  }
}
