// Lets a person choose on the board: a dot and then one of its lines, or a drag from one to the
// other; or a loaded piece and then the spot for its potential.
import type { Board } from "./board.js";
import { byId, offerFocus, svg } from "./dom.js";
import { DOTS, type Lane, type Place } from "./geometry.js";
import type { Piece } from "./position.js";
import type { Use } from "./turn-parts.js";

const KEY_STEPS: Record<string, number> = {
  ArrowRight: 1,
  ArrowDown: 1,
  ArrowLeft: -1,
  ArrowUp: -1,
};

// This distance is in the board's units, of which a step has 100.
const LEAST_DRAG = 40;

const ARROW = "M26 -9H58V-21L90 0L58 21V9H26z";
// A press on the arrow or beside it pushes, even where that is within the dot's reach.
const ARROW_REACH = "M25 -14L75 -42V42L25 14z";

export class MovePicker {
  /** Clears the selection. */
  reset = (): void => undefined;
  redraw = (): void => undefined;
  private lastDot: Place = "e1";
  private usesKeys = false;

  constructor(private readonly board: Board) {
    addEventListener("pointerdown", () => (this.usesKeys = false));
  }

  /** `onPick` is told which dot or piece is picked. The controls stay until someone clears them. */
  pick(
    lanes: Lane[],
    uses: Use[],
    entering: () => Piece,
    onPick: (start?: Place) => void,
  ): Promise<Lane | Use> {
    return new Promise((resolve) => {
      const dots = DOTS.filter((dot) => lanes.some((lane) => lane.dot === dot));
      const loaded = [...new Set(uses.map((use) => use.from))];
      const ring = (spot: Place, kind: string): SVGElement =>
        this.board.at(spot, {}, svg("circle", { class: kind, r: 41 }));
      const show = (picked?: Place): void => {
        onPick(picked);
        this.redraw = () => show(picked);
        const ways = lanes.filter((lane) => lane.dot === picked);
        const press = (start: Place): void => {
          if (dots.includes(start)) this.lastDot = start;
          if (start !== picked) show(start);
          else if (ways.length === 1 && ways[0]) resolve(ways[0]);
          else show();
        };
        const onDots = dots.map((dot) =>
          this.control(
            dot,
            `dot ${dot}`,
            () => press(dot),
            dot === picked
              ? this.board.piece(dot, entering())
              : this.board.at(dot, {}, svg("circle", { class: "open-dot", r: 12 })),
          ),
        );
        const onPieces = loaded
          .filter((spot) => !ways.some((lane) => lane.entry === spot))
          .map((spot) =>
            this.control(
              spot,
              `use the potential on ${spot}`,
              () => press(spot),
              ring(spot, spot === picked ? "usable picked" : "usable"),
            ),
          );
        dots.forEach((dot, i) =>
          onDots[i]?.addEventListener("pointerdown", (event) =>
            this.drag(
              event,
              lanes.filter((lane) => lane.dot === dot),
              () => show(dot),
              resolve,
            ),
          ),
        );
        const onLines = ways.map((lane) =>
          this.control(
            lane.entry,
            `push from ${lane.dot} to ${lane.entry}`,
            () => resolve(lane),
            this.board.along(
              lane,
              svg("path", { class: "arrow", d: ARROW }),
              svg("path", { class: "reach", d: ARROW_REACH }),
            ),
          ),
        );
        const onTargets = uses
          .filter((use) => use.from === picked)
          .map((use) =>
            this.control(
              use.to,
              `move from ${use.from} to ${use.to}`,
              () => resolve(use),
              ring(use.to, "target"),
            ),
          );
        const [starts, ends] = [
          [...onDots, ...onPieces],
          [...onLines, ...onTargets],
        ];
        this.board.controls.replaceChildren(
          ...[...starts, ...ends].map((hit) => hit.closest(".control") ?? hit),
        );
        this.rove(
          picked ? ends : starts,
          picked ? 0 : Math.max(0, dots.indexOf(this.lastDot)),
          picked ? () => show() : undefined,
        );
      };
      this.reset = () => show();
      show();
    });
  }

  /** A drag that ends back on its dot, or away from the board, pushes nothing. */
  private drag(
    start: PointerEvent,
    ways: Lane[],
    onDrag: () => void,
    push: (lane: Lane) => void,
  ): void {
    const surface = byId<SVGSVGElement>("board");
    const [x0, y0] = this.board.pointAt(start);
    const aimed = (event: PointerEvent): Lane | undefined => {
      const [x, y] = this.board.pointAt(event);
      const length = Math.hypot(x - x0, y - y0);
      const cosine = ({ dot, entry }: Lane): number => {
        const [[x1, y1], [x2, y2]] = [this.board.centre(dot), this.board.centre(entry)];
        return (
          ((x - x0) * (x2 - x1) + (y - y0) * (y2 - y1)) / (length * Math.hypot(x2 - x1, y2 - y1))
        );
      };
      const [nearest] = ways.toSorted((a, b) => cosine(b) - cosine(a));
      return nearest && length >= LEAST_DRAG && cosine(nearest) > Math.SQRT1_2
        ? nearest
        : undefined;
    };
    const dragging = new AbortController();
    const listen = (kind: string, listener: (event: PointerEvent) => void): void =>
      addEventListener(kind, listener as EventListener, { signal: dragging.signal });
    let isDragging = false;
    listen("pointermove", (event) => {
      // The dot is gone if the turn has been called off meanwhile.
      if (isDragging || !aimed(event) || !(start.target as Element).isConnected) return;
      isDragging = true;
      surface.setPointerCapture(event.pointerId);
      onDrag();
    });
    listen("pointerup", (event) => {
      dragging.abort();
      const lane = aimed(event);
      if (lane && isDragging) push(lane);
    });
    listen("pointercancel", () => dragging.abort());
  }

  /** Returns the part that takes clicks and keys. */
  private control(place: Place, label: string, press: () => void, picture: SVGElement): SVGElement {
    const hit = svg("circle", { class: "hit", r: 49, role: "button", "aria-label": label });
    hit.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      this.usesKeys = true;
      press();
    };
    const whole = svg(
      "g",
      { class: "control", "data-control": label },
      picture,
      this.board.at(place, {}, svg("circle", { class: "halo", r: 42 }), hit),
    );
    whole.onclick = press;
    return hit;
  }

  /** Makes the controls one stop for Tab, with the arrows going round them. */
  private rove(hits: SVGElement[], first: number, escape?: () => void): void {
    hits.forEach((hit, i) => {
      hit.setAttribute("tabindex", i === first ? "0" : "-1");
      hit.addEventListener("keydown", (event) => {
        if (event.key === "Escape" && escape) {
          event.stopPropagation();
          escape();
        }
        const step = KEY_STEPS[event.key];
        if (!step) return;
        event.preventDefault();
        hits.at((i + step) % hits.length)?.focus();
      });
    });
    if (this.usesKeys) offerFocus(hits[first]);
  }
}
