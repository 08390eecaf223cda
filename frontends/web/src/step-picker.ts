// Lets a person choose the move or an extra push, with the board and the controls beside it.
import { byId } from "./dom.js";
import { EntryPicker } from "./entry-picker.js";
import type { Place } from "./geometry.js";
import type { MovePicker } from "./move-picker.js";
import type { Position } from "./position.js";
import { powerText } from "./potentials.js";
import type { Table } from "./table.js";
import { sentences } from "./text.js";
import { enteringPiece, ofForm, type Part, type Push, type Step, type Use } from "./turn-parts.js";

/** The controls stay until someone clears them. */
export class StepPicker {
  /** This is true while a dot or a loaded piece is picked. */
  isPicked = false;
  private greeting = "";
  private readonly pushes: Push[];
  private readonly uses: Use[];
  private readonly entry: EntryPicker;
  private readonly coversWithGipf = byId<HTMLInputElement>("cover-gipf");

  constructor(
    private readonly table: Table,
    private readonly picker: MovePicker,
    private readonly position: Position,
    private readonly options: Part[],
    private readonly onPick: () => void,
  ) {
    [this.pushes, this.uses] = [ofForm(options, "push"), ofForm(options, "use")];
    const marks = [...new Set(this.pushes.map(({ mark }) => mark))];
    this.entry = new EntryPicker(position, marks, () => picker.redraw());
    byId<HTMLInputElement>("cover-single").checked = true;
  }

  /** Asking again keeps the kind of piece that was selected. */
  ask(greeting: string): Promise<Step | undefined> {
    this.greeting = greeting;
    const picked = this.picker.pick(
      [...new Set(this.pushes.map(({ lane }) => lane))],
      this.uses.filter((use) => !use.withGipf),
      () => enteringPiece(this.entry.mark, this.position.mover),
      (start) => {
        this.isPicked = start !== undefined;
        this.onPick();
        this.guide(start);
      },
    );
    const [decline] = ofForm(this.options, "decline");
    byId("extra").hidden = !decline;
    return new Promise((resolve) => {
      byId("decline").onclick = () => resolve(decline);
      void picked.then((way) =>
        resolve(
          "dot" in way
            ? this.pushes.find(({ lane, mark }) => lane === way && mark === this.entry.mark)
            : this.withCover(way),
        ),
      );
    });
  }

  /** Sets the controls beside the board to that step, and says what they are set to. */
  suggest(step?: Part): string {
    const withGipf = step?.form === "use" && step.withGipf;
    if (step?.form === "push") this.entry.select(step.mark);
    if (step?.form === "use")
      byId<HTMLInputElement>(`cover-${withGipf ? "gipf" : "single"}`).checked = true;
    this.picker.reset();
    if (withGipf) return "The hint covers with a GIPF piece, so that option is now selected.";
    return step?.form === "push" ? sentences(this.entry.selection, this.entry.warning) : "";
  }

  private withCover(use: Use): Use {
    const other = this.uses.find(
      ({ from, to, withGipf }) => from === use.from && to === use.to && withGipf,
    );
    return other && this.coversWithGipf.checked ? other : use;
  }

  /** `start` is the dot or the loaded piece that is picked. */
  private guide(start?: Place): void {
    const { entry, table } = this;
    const kind = this.position.pieces.get(start ?? "")?.kind;
    byId("entry").hidden = !entry.isChoice || kind !== undefined;
    byId("cover").hidden = !this.uses.some((use) => use.from === start && use.withGipf);
    if (kind) return table.say(`${powerText(kind)} Tap a marked spot.`);
    const text = start
      ? sentences(entry.warning, "Now push it in along an arrow.", entry.note)
      : sentences(entry.warning || this.greeting, this.instruction(), entry.note);
    table.say(text, entry.warning !== "");
  }

  private instruction(): string {
    const { entry, pushes, uses } = this;
    if (entry.mark === "+")
      return "TAMSK earns you an extra push: tap a yellow dot to bring the potential in.";
    if (pushes.length === 0) return "Tap a circled piece to use its potential.";
    if (uses.length > 0)
      return "Tap a yellow dot to push, or a circled piece to use its potential.";
    const isGipf = entry.mark === "G" && !entry.isChoice;
    return `Tap a yellow dot, or drag from it, to bring a ${isGipf ? "GIPF " : ""}piece in.`;
  }
}
