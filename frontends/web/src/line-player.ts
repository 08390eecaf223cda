// Plays one of the search's lines on the board, step by step. The game stays as it is.
import type { GameTree, Stage, TreeNode } from "./game-tree.js";
import { timesIn } from "./position.js";
import type { Table } from "./table.js";
import { takeMarks } from "./take-marks.js";
import { sentences, title } from "./text.js";
import { deedsOf, stepText } from "./words.js";

/** A frame is a step with the take that it leads to, or the take that opens a turn. */
interface Frame {
  step?: Stage;
  take?: Stage;
  /** This is the result, if the game ends here. */
  ending?: string;
}

function framesOf(tree: GameTree, start: TreeNode, turns: string[]): Frame[] {
  let node = start;
  return turns.flatMap((turn) => {
    const next = tree.preview(node, turn);
    const frames: Frame[] = [];
    for (const stage of tree.stages(node, next.turn)) {
      if (stage.part.form !== "take") frames.push({ step: stage });
      else if (stage.part.spots.length > 0) frames.push({ ...frames.pop(), take: stage });
    }
    node = next;
    return next.result ? frames.with(-1, { ...frames.at(-1), ending: next.result.text }) : frames;
  });
}

function describe({ step, take, ending }: Frame): string {
  const stages = [step ?? [], take ?? []].flat();
  const mover = stages[0]?.from.mover ?? "white";
  const isDeclined = step?.part.form === "decline";
  const move = step && (isDeclined ? "declined the extra push" : `played ${stepText(step)}`);
  const deeds = [move, deedsOf(stages, mover)].filter(Boolean).join(", and ");
  return sentences(`${title(mover)} ${deeds}.`, ending && `${ending}.`);
}

export class LinePlayer {
  private readonly frames: Frame[];
  private index = -1;
  private moving = new AbortController();

  /** `name` is that of the button for this line. */
  constructor(
    private readonly table: Table,
    tree: GameTree,
    private readonly start: TreeNode,
    turns: string[],
    readonly name: string,
  ) {
    this.frames = framesOf(tree, start, turns);
  }

  get isAtFirst(): boolean {
    return this.index === 0;
  }

  get isAtLast(): boolean {
    return this.index === this.frames.length - 1;
  }

  /** Goes to the next frame, or with -1 to the one before. Only a step forward is animated. */
  async step(by: number): Promise<void> {
    const { table, frames } = this;
    const [left, frame] = [frames[this.index], frames[this.index + by]];
    if (!frame) return;
    this.index += by;
    this.stop();
    const { signal } = this.moving;
    const { step, take } = frame;
    table.say(
      sentences(
        `${this.name}, step ${this.index + 1} of ${frames.length}: ${describe(frame)}`,
        !this.isAtLast && "Press › for the next.",
      ),
    );
    if (by > 0) await table.playOut([left?.take ?? [], step ?? []].flat(), signal);
    signal.throwIfAborted();
    table.show(take?.from ?? step?.to ?? this.start.position);
    table.showTrail(step ? [step] : []);
    const spots = take?.part.form === "take" ? take.part.spots : [];
    table.board.advice.replaceChildren(
      ...[...new Set(spots)].flatMap((spot) =>
        take ? takeMarks(table.board, take.from, spot, timesIn(spots, spot)) : [],
      ),
    );
  }

  /** Ends the animation that is under way. */
  stop(): void {
    this.moving.abort();
    this.moving = new AbortController();
  }
}
