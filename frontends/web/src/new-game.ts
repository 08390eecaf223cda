// This dialog sets up a new game, and remembers its choices.
import type { Gipfel } from "gipfel";
import { byId, connectDialog, html } from "./dom.js";
import { GameTree } from "./game-tree.js";
import { pieceIcon } from "./piece-picture.js";
import { type Kind, KINDS, POTENTIALS, powerText } from "./potentials.js";
import { usualReserve } from "./rules.js";
import { Session, type Setup } from "./session.js";

const CHOICES_KEY = "gipfel-new-game";
export const LEVEL_NAMES = [
  "beginner",
  "learner",
  "casual",
  "regular",
  "club",
  "strong",
  "expert",
  "master",
  "grandmaster",
  "full strength",
];

const COUNTS = ["0", "1", "2", "3", "4", "5", "6"];

function countField(kind: Kind): HTMLElement {
  const { key } = POTENTIALS[kind];
  return html(
    "label",
    {},
    pieceIcon({ colour: "white", sort: "loaded", kind }),
    html("span", {}, powerText(kind)),
    html("select", { name: key }, ...COUNTS.map((count) => new Option(count))),
  );
}

export class NewGameDialog {
  private readonly form = byId<HTMLFormElement>("new-form");
  private readonly slider = byId<HTMLInputElement>("level");
  private choices = new URLSearchParams();

  constructor(private readonly gipfel: Gipfel) {
    try {
      this.choices = new URLSearchParams(localStorage.getItem(CHOICES_KEY) ?? "");
    } catch {
      // The page warns of blocked storage when it saves the game.
    }
    byId("counts").append(...KINDS.map(countField));
    this.form.oninput = () => this.explain();
    this.fill();
  }

  get level(): number {
    return Number(this.choices.get("level") ?? this.slider.defaultValue);
  }

  connect(open: (session: Session) => void): void {
    const start = (): void => {
      this.choices = new URLSearchParams([...new FormData(this.form)] as string[][]);
      open(this.session());
      try {
        localStorage.setItem(CHOICES_KEY, this.choices.toString());
      } catch {
        // The choices then hold until a reload.
      }
    };
    connectDialog("new", start, () => this.fill());
  }

  /** Makes a session from the form as it stands. */
  session(): Session {
    const form = new FormData(this.form);
    const base = String(form.get("base"));
    const counts = Object.values(POTENTIALS).flatMap(({ key }) =>
      base !== "ultimate" && Number(form.get(key)) > 0 ? `potentials.${key}=${form.get(key)}` : [],
    );
    const [side, extra] = String(form.get("handicap")).split(" ");
    const handicap = side ? [`reserve.${side}=${usualReserve(base) + Number(extra)}`] : [];
    return new Session(new GameTree(this.gipfel, [base, ...counts, ...handicap].join(" ")), {
      human: form.get("human") as Setup["human"],
      level: Number(form.get("level")),
      seed: Math.floor(Math.random() * 1e9),
    });
  }

  private fill(): void {
    this.form.reset();
    for (const [name, value] of this.choices)
      Object.assign(this.form.elements.namedItem(name) ?? {}, { value });
    this.explain();
  }

  private explain(): void {
    const isUltimate = new FormData(this.form).get("base") === "ultimate";
    for (const count of byId("counts").querySelectorAll("select")) count.hidden = isUltimate;
    const { value } = this.slider;
    byId("level-name").textContent = `${value}: ${LEVEL_NAMES[Number(value) - 1]}`;
  }
}
