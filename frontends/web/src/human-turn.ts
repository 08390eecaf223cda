// Walks a person through a turn, part by part.
import { byId } from "./dom.js";
import type { GameTree, TreeNode } from "./game-tree.js";
import type { MovePicker } from "./move-picker.js";
import { piecesAt, type Position } from "./position.js";
import { StepPicker } from "./step-picker.js";
import type { Table } from "./table.js";
import { TakePicker } from "./take-picker.js";
import { NO_TAKE, ofForm, type Part, type Take, turnText } from "./turn-parts.js";
import { sentences, takeWords } from "./words.js";

/** A question is what the person is being asked. */
export interface Question {
  /** Any answer must keep these parts. There are none if the person has had no choice yet. */
  kept: Part[];
  /** Sets the controls to that turn's answer, and returns the answer. */
  suggest(turn: Part[]): Part | undefined;
  /** This fires when the question is answered or withdrawn. */
  signal: AbortSignal;
}

export class HumanTurn {
  /** This is true once there is a part to take back. */
  isBegun = false;
  question?: Question;
  private parts: Part[] = [];
  private hasChosen = false;
  private readonly takesLater = byId<HTMLInputElement>("take-later");

  constructor(
    private readonly table: Table,
    private readonly picker: MovePicker,
    private readonly signal: AbortSignal,
    private readonly onChange: () => void,
  ) {}

  /** Shows each part as it is chosen, and returns the turn's text. */
  async run(tree: GameTree, node: TreeNode, greeting: string): Promise<string> {
    const opening = ofForm(tree.partsAfter(node, []), "take");
    const rowSpots = [...new Set(opening.flatMap((take) => take.spots))];
    // A row of GIPF pieces may stand for the rest of the game, so it is offered and not asked about.
    let isStanding =
      rowSpots.length > 0 &&
      opening.some((take) => take.text === NO_TAKE) &&
      piecesAt(node.position, rowSpots).every((piece) => piece.colour === node.position.mover);
    this.takesLater.checked = false;

    for (let { position } = node; ;) {
      const { parts } = this;
      const options = tree.partsAfter(node, parts);
      if (options.length === 0) return turnText(parts);
      const takes = ofForm(options, "take");
      const leaves =
        parts.length === 0
          ? isStanding
          : !this.takesLater.checked &&
            takes.every((take) => take.spots.every((spot) => rowSpots.includes(spot)));
      const part =
        takes.length > 0
          ? await this.chooseTake(position, takes, leaves, greeting)
          : await this.chooseStep(position, options, isStanding && parts.length === 1, greeting);
      if (!part) {
        [this.parts, isStanding] = [[], false];
        continue;
      }
      parts.push(part);
      const stage = { part, from: position, to: tree.positionAfter(node, parts) };
      await this.table.play(stage, this.signal);
      position = stage.to;
      const taken =
        part.form === "take" && takeWords(piecesAt(stage.from, part.spots), position.mover, "past");
      greeting = part.form === "take" ? sentences(greeting, taken && `You ${taken}.`) : "";
    }
  }

  begin(): void {
    this.isBegun = true;
    this.onChange();
  }

  private async ask<Answer>(
    answer: Promise<Answer>,
    show: (part: Part | undefined, turn: Part[]) => void,
  ): Promise<Answer> {
    const asking = new AbortController();
    this.signal.addEventListener("abort", () => asking.abort(), { signal: asking.signal });
    const suggest = (turn: Part[]): Part | undefined => {
      show(turn[this.parts.length], turn);
      return turn[this.parts.length];
    };
    this.question = { kept: this.hasChosen ? this.parts : [], suggest, signal: asking.signal };
    this.onChange();
    const given = await answer;
    this.signal.throwIfAborted();
    asking.abort();
    this.question = undefined;
    this.hasChosen = true;
    this.table.clearControls();
    this.table.board.showAdvice([]);
    this.begin();
    return given;
  }

  /** With `leaves`, this takes nothing if that is allowed. */
  private async chooseTake(
    position: Position,
    takes: Take[],
    leaves: boolean,
    greeting: string,
  ): Promise<Take | undefined> {
    const none = takes.find((take) => take.text === NO_TAKE);
    if (takes.length === 1 || (leaves && none)) return none ?? takes[0];
    const picker = new TakePicker(this.table, position, takes, greeting);
    return this.ask(picker.chosen, (part) => part?.form === "take" && picker.show(part));
  }

  /** Returns nothing if the person wants to take from the standing row first. */
  private chooseStep(
    position: Position,
    steps: Part[],
    isStanding: boolean,
    greeting: string,
  ): Promise<Part | undefined> {
    const picker = new StepPicker(this.table, this.picker, position, steps, greeting, () =>
      this.begin(),
    );
    byId("standing").hidden = !isStanding;
    const takesNow = new Promise<undefined>(
      (resolve) => (byId("take-now").onclick = () => resolve(undefined)),
    );
    return this.ask(Promise.race([picker.chosen, takesNow]), (step, turn) => {
      if (isStanding) this.takesLater.checked = turn.at(-1)?.text !== NO_TAKE;
      picker.show(step);
    });
  }
}
