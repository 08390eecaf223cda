// Walks a person through the three steps of a turn.
import { byId } from "./dom.js";
import { type Lane, parseTurn, type Place, type Position, type Turn } from "./notation.js";
import type { PushPicker } from "./push-picker.js";
import type { Table } from "./table.js";
import { TakePicker } from "./take-picker.js";
import { piecesAt, sentences, takeWords } from "./words.js";

type Step = "before" | "after";

/** What the person is being asked. */
export interface Question {
  /** Those that agree with the part of the turn that is made. */
  turns: Turn[];
  /** Sets the controls to that turn's answer. */
  suggest(turn: Turn): void;
  /** Fires when it is answered or withdrawn. */
  signal: AbortSignal;
}

const taking = (turns: Turn[], step: Step, spots: Place[]): Turn[] =>
  turns.filter((turn) => turn[step].join() === spots.join());

function waysOf(turns: Turn[], step: Step): Place[][] {
  return [...new Map(turns.map((turn) => [turn[step].join(), turn[step]])).values()];
}

export class HumanTurn {
  /** Whether there is something to withdraw. */
  isBegun = false;
  question?: Question;

  constructor(
    private readonly table: Table,
    private readonly picker: PushPicker,
    private readonly signal: AbortSignal,
    private readonly onChange: () => void,
  ) {}

  /** Shows each step as it is chosen, and returns the turn's text. */
  async run(position: Position, spellings: string[], greeting: string): Promise<string> {
    const all = spellings.map(parseTurn);
    const rowSpots = [...new Set(all.flatMap((turn) => turn.before))];
    // A row of GIPF pieces may stand for the rest of the game, so it is offered and not asked about.
    let isStanding =
      rowSpots.length > 0 &&
      taking(all, "before", []).some((turn) => turn.lane) &&
      piecesAt(position, rowSpots).every((piece) => piece.colour === position.mover);
    const takesLater = byId<HTMLInputElement>("take-later");
    takesLater.checked = false;
    byId<HTMLInputElement>("enter-gipf").checked = true;

    for (; ; isStanding = false) {
      const before: Place[] = isStanding
        ? []
        : await this.chooseTake(position, all, "before", greeting);
      const turns = taking(all, "before", before);
      const ready = await this.table.take(position, before, this.signal);
      if (turns[0] && !turns[0].lane) return turns[0].text;

      const taken = takeWords(piecesAt(position, before), position.mover, "past");
      const prompt = sentences(greeting, taken && `You ${taken}.`);
      const push = await this.choosePush(ready, turns, prompt, isStanding ? all : undefined);
      this.begin();
      if (!push) continue;
      const pushed = await this.table.push(ready, push.lane, push.isGipf, this.signal);

      const left = turns.filter(
        (turn) => turn.lane === push.lane && turn.entersGipf === push.isGipf,
      );
      const isSameRow =
        !takesLater.checked &&
        taking(left, "after", []).length > 0 &&
        left.every((turn) => turn.after.every((spot) => rowSpots.includes(spot)));
      const after = isSameRow ? [] : await this.chooseTake(pushed, left, "after", "");
      await this.table.take(pushed, after, this.signal);
      return taking(left, "after", after)[0]?.text ?? "";
    }
  }

  begin(): void {
    this.isBegun = true;
    this.onChange();
  }

  private async ask<Answer>(
    question: Omit<Question, "signal">,
    answer: Promise<Answer>,
  ): Promise<Answer> {
    const asking = new AbortController();
    this.signal.addEventListener("abort", () => asking.abort(), { signal: asking.signal });
    this.question = { ...question, signal: asking.signal };
    this.onChange();
    const given = await answer;
    this.signal.throwIfAborted();
    asking.abort();
    this.question = undefined;
    this.table.clearControls();
    this.table.board.showAdvice([]);
    return given;
  }

  private async chooseTake(
    position: Position,
    turns: Turn[],
    step: Step,
    greeting: string,
  ): Promise<Place[]> {
    const ways = waysOf(turns, step);
    if (ways.length === 1) return ways[0] ?? [];
    const picker = new TakePicker(this.table, position, ways, greeting);
    const way = await this.ask(
      { turns, suggest: (turn) => picker.show(turn[step]) },
      picker.chosen,
    );
    this.begin();
    return way;
  }

  /**
   * `withRow` has the turns that take from a standing row too, if there is one. It returns nothing
   * if the person wants to do that first.
   */
  private async choosePush(
    position: Position,
    turns: Turn[],
    greeting: string,
    withRow?: Turn[],
  ): Promise<{ lane: Lane; isGipf: boolean } | undefined> {
    const kinds = new Set(turns.map((turn) => turn.entersGipf));
    const entersGipf = byId<HTMLInputElement>("enter-gipf");
    const isGipf = (): boolean => (kinds.size === 1 ? kinds.has(true) : entersGipf.checked);
    byId("entry").hidden = kinds.size === 1;
    byId("standing").hidden = !withRow;
    const picked = this.picker.pick(
      [...new Set(turns.flatMap((turn) => turn.lane ?? []))],
      () => ({ colour: position.mover, isGipf: isGipf() }),
      (isPicked) => {
        if (isPicked) this.begin();
        this.table.say(
          isPicked
            ? "Now push it in along an arrow."
            : `${greeting} Tap a yellow dot, or drag from it, to bring a ${kinds.has(false) ? "" : "GIPF "}piece in.`,
        );
      },
    );
    const takesNow = new Promise<undefined>(
      (resolve) => (byId("take-now").onclick = () => resolve(undefined)),
    );
    const suggest = (turn: Turn): void => {
      byId<HTMLInputElement>(turn.entersGipf ? "enter-gipf" : "enter-single").checked = true;
      if (withRow) byId<HTMLInputElement>("take-later").checked = turn.after.length > 0;
      this.picker.reset();
    };
    byId("entry").onchange = () => this.picker.redraw();
    const lane = await this.ask(
      { turns: withRow ?? turns, suggest },
      Promise.race([picked, takesNow]),
    );
    return lane && { lane, isGipf: isGipf() };
  }
}
