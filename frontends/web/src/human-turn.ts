// Walks a person through a turn, part by part. The turn can be left, and taken up where it was.
import { byId } from "./dom.js";
import type { GameTree, Stage, TreeNode } from "./game-tree.js";
import type { Place } from "./geometry.js";
import type { MovePicker } from "./move-picker.js";
import { piecesAt } from "./position.js";
import { StepPicker } from "./step-picker.js";
import type { Table } from "./table.js";
import { TakePicker } from "./take-picker.js";
import { sentences } from "./text.js";
import { NO_TAKE, ofForm, type Part, partsOf, turnText } from "./turn-parts.js";
import { deedsOf, hintText } from "./words.js";

/** A question is what the person is being asked. */
export interface Question {
  /** Any answer must keep these parts. There are none if the person has had no choice yet. */
  kept: Part[];
  /** This fires when the question is answered or withdrawn. */
  signal: AbortSignal;
}

export class HumanTurn {
  question?: Question;
  private parts: Part[] = [];
  /** The board has shown this many of the parts. */
  private shownCount = 0;
  private hasChosen = false;
  private picker?: TakePicker | StepPicker;
  /** The rows that wait at the start of the turn lie on these spots. */
  private readonly rowSpots: Place[];
  /** A row of GIPF pieces may stand for the rest of the game, so it is offered and not asked about. */
  private isStanding: boolean;
  private readonly takesLater = byId<HTMLInputElement>("take-later");

  constructor(
    private readonly table: Table,
    private readonly movePicker: MovePicker,
    private readonly tree: GameTree,
    readonly node: TreeNode,
    private readonly onChange: () => void,
  ) {
    const opening = ofForm(tree.partsAfter(node, []), "take");
    const { position } = node;
    this.rowSpots = [...new Set(opening.flatMap((take) => take.spots))];
    this.isStanding =
      this.rowSpots.length > 0 &&
      opening.some((take) => take.text === NO_TAKE) &&
      piecesAt(position, this.rowSpots).every((piece) => piece.colour === position.mover);
    this.takesLater.checked = false;
  }

  /** This is true while there is a choice to take back. */
  get isBegun(): boolean {
    return this.hasChosen || (this.picker instanceof StepPicker && this.picker.isPicked);
  }

  /** This is the turn's text once every part is chosen, even while the board still shows them. */
  get whole(): string | undefined {
    return this.tree.partsAfter(this.node, this.parts).length > 0
      ? undefined
      : turnText(this.parts);
  }

  /** Puts a whole turn, as the engine writes it, in place of all that was chosen. */
  fill(turn: string): void {
    [this.parts, this.shownCount, this.hasChosen] = [partsOf(turn), 0, true];
  }

  /** Shows each part as it is chosen, and returns the turn's text. */
  async run(greeting: string, signal: AbortSignal): Promise<string> {
    const { table, node } = this;
    for (;;) {
      const options = this.addForcedParts();
      const stages = this.tree.stages(node, this.parts);
      const hasStep = stages.some(({ part }) => part.form !== "take");
      table.show(stages[this.shownCount - 1]?.to ?? node.position);
      if (hasStep) table.showTrail([]);
      for (const stage of stages.slice(this.shownCount)) {
        await table.play(stage, signal);
        ++this.shownCount;
      }
      if (options.length === 0) return turnText(this.parts);
      const position = stages.at(-1)?.to ?? node.position;
      const takes = ofForm(options, "take");
      this.picker ??=
        takes.length > 0
          ? new TakePicker(table, position, takes)
          : new StepPicker(table, this.movePicker, position, options, this.onChange);
      const taken = deedsOf(stages, position.mover);
      const words = hasStep ? "" : sentences(greeting, taken && `You ${taken}.`);
      const part = await this.ask(this.picker, words, signal);
      if (part) this.parts.push(part);
      else [this.parts, this.shownCount, this.isStanding] = [[], 0, false];
    }
  }

  /** Sets the controls to that turn's answer. Returns the stages to draw, and the words for them. */
  suggest(turn: string): { stages: Stage[]; text: string } {
    const { parts, picker } = this;
    const all = this.tree.stages(this.node, turn);
    const note = picker?.suggest(all[parts.length]?.part) ?? "";
    if (picker instanceof TakePicker) return { stages: [], text: note };
    if (this.offersRow) this.takesLater.checked = all.at(-1)?.part.text !== NO_TAKE;
    const takesFirst = this.offersRow && all[0]?.part.text !== NO_TAKE;
    const stages = takesFirst ? all : all.slice(parts.length);
    const text = sentences(takesFirst && "First take from the GIPF row.", hintText(stages, note));
    return { stages, text };
  }

  private get offersRow(): boolean {
    return this.isStanding && this.parts.length === 1;
  }

  /** Adds the takes that need no question, and returns the choices that follow them. */
  private addForcedParts(): Part[] {
    for (const { parts, rowSpots } = this; ;) {
      const options = this.tree.partsAfter(this.node, parts);
      const takes = ofForm(options, "take");
      const leaves =
        parts.length === 0
          ? this.isStanding
          : !this.takesLater.checked &&
            takes.every((take) => take.spots.every((spot) => rowSpots.includes(spot)));
      const forced =
        takes.length === 1 ? takes[0] : leaves && takes.find((take) => take.text === NO_TAKE);
      if (!forced) return options;
      parts.push(forced);
    }
  }

  /** Returns nothing if the person wants to take from the standing row first. */
  private async ask(
    picker: TakePicker | StepPicker,
    greeting: string,
    signal: AbortSignal,
  ): Promise<Part | undefined> {
    const asking = new AbortController();
    const withdraw = (): void => {
      this.question = undefined;
      asking.abort();
    };
    signal.addEventListener("abort", withdraw, { signal: asking.signal });
    this.question = { kept: this.hasChosen ? this.parts : [], signal: asking.signal };
    this.onChange();
    byId("standing").hidden = !this.offersRow;
    const part = await new Promise<Part | undefined>((resolve) => {
      byId("take-now").onclick = () => resolve(undefined);
      void picker.ask(greeting).then(resolve);
    });
    signal.throwIfAborted();
    withdraw();
    [this.picker, this.hasChosen] = [undefined, true];
    this.table.clearControls();
    this.onChange();
    return part;
  }
}
