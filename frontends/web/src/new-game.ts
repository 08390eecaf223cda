// The dialog for a new game, which remembers its choices.
import type { Gipfel } from "gipfel";
import { byId, connectDialog } from "./dom.js";
import { GameTree } from "./game-tree.js";
import { Session, type Setup } from "./session.js";

const CHOICES_KEY = "gipfel-new-game";
const LEVEL_NAMES = [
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
    this.slider.oninput = () => this.nameLevel();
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
        // They hold until a reload.
      }
    };
    connectDialog("new", start, () => this.fill());
  }

  /** By the form as it stands. */
  session(): Session {
    const form = new FormData(this.form);
    const base = String(form.get("base"));
    const [side, extra] = String(form.get("handicap")).split(" ");
    const handicap = side
      ? ` reserve.${side}=${(base === "tournament" ? 18 : 12) + Number(extra)}`
      : "";
    return new Session(new GameTree(this.gipfel, base + handicap), {
      human: form.get("human") as Setup["human"],
      level: Number(form.get("level")),
      seed: Math.floor(Math.random() * 1e9),
    });
  }

  private fill(): void {
    this.form.reset();
    for (const [name, value] of this.choices)
      Object.assign(this.form.elements.namedItem(name) ?? {}, { value });
    this.nameLevel();
  }

  private nameLevel(): void {
    const { value } = this.slider;
    byId("level-name").textContent = `${value}: ${LEVEL_NAMES[Number(value) - 1]}`;
  }
}
