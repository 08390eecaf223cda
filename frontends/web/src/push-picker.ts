// Lets a person choose a push: a dot, and then one of its lines.
import type { Board } from "./board.js";
import { svg } from "./dom.js";
import { DOTS, type Lane, type Piece, type Place } from "./notation.js";

const KEY_STEPS: Record<string, number> = {
  ArrowRight: 1,
  ArrowDown: 1,
  ArrowLeft: -1,
  ArrowUp: -1,
};

export class PushPicker {
  private lastDot: Place = "e1";
  private usesKeys = false;

  constructor(private readonly board: Board) {
    addEventListener("pointerdown", () => (this.usesKeys = false));
  }

  /** `onDot` hears whether a dot is picked. The controls stay until someone clears them. */
  pick(lanes: Lane[], entering: () => Piece, onDot: (isPicked: boolean) => void): Promise<Lane> {
    return new Promise((resolve) => {
      const dots = DOTS.filter((dot) => lanes.some((lane) => lane.dot === dot));
      const show = (picked?: Place): void => {
        onDot(picked !== undefined);
        const ways = lanes.filter((lane) => lane.dot === picked);
        const press = (dot: Place): void => {
          this.lastDot = dot;
          if (dot !== picked) show(dot);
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
        const onLines = ways.map((lane) =>
          this.control(
            lane.entry,
            `push from ${lane.dot} to ${lane.entry}`,
            () => resolve(lane),
            this.board.arrow(lane),
          ),
        );
        this.board.controls.replaceChildren(
          ...[...onDots, ...onLines].map((hit) => hit.closest(".control") ?? hit),
        );
        this.rove(
          picked ? onLines : onDots,
          picked ? 0 : Math.max(0, dots.indexOf(this.lastDot)),
          () => show(),
        );
      };
      show();
    });
  }

  /** Returns the part that takes clicks and keys. */
  private control(place: Place, label: string, press: () => void, picture: SVGElement): SVGElement {
    const hit = svg("circle", { class: "hit", r: 49, role: "button", "aria-label": label });
    hit.onclick = press;
    hit.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      this.usesKeys = true;
      press();
    };
    svg(
      "g",
      { class: "control" },
      picture,
      this.board.at(place, {}, svg("circle", { class: "halo", r: 42 }), hit),
    );
    return hit;
  }

  /** Makes the controls one stop for Tab, with the arrows going round them. */
  private rove(hits: SVGElement[], first: number, escape: () => void): void {
    hits.forEach((hit, i) => {
      hit.setAttribute("tabindex", i === first ? "0" : "-1");
      hit.addEventListener("keydown", (event) => {
        if (event.key === "Escape") escape();
        const step = KEY_STEPS[event.key];
        if (!step) return;
        event.preventDefault();
        hits.at((i + step) % hits.length)?.focus();
      });
    });
    if (this.usesKeys && !(document.activeElement instanceof HTMLInputElement))
      hits[first]?.focus();
  }
}
