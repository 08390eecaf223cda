// Walks a person through the three steps of a turn.
import { byId } from "./dom.js";
import { type Lane, parseTurn, type Place, type Position, type Turn } from "./notation.js";
import type { PushPicker } from "./push-picker.js";
import type { Table } from "./table.js";
import { pickTake } from "./take-picker.js";

export interface TurnContext {
  table: Table;
  picker: PushPicker;
  signal: AbortSignal;
  /** Such as `Your turn.` */
  greeting: string;
}

/** Narrows the turns to those with the take chosen; none if the person goes back. */
async function chooseTake(
  context: TurnContext,
  position: Position,
  turns: Turn[],
  step: "before" | "after",
): Promise<Turn[]> {
  const ways = new Map(turns.map((turn) => [turn[step].join(), turn[step]]));
  if (ways.size === 1) return turns;
  context.table.say("You have a row, and a choice. Tap a marked piece to change what goes.");
  const chosen: Place[] | undefined = await pickTake(
    context.table.board,
    position,
    [...ways.values()],
    step === "after",
  );
  context.signal.throwIfAborted();
  context.table.clearControls();
  return turns.filter((turn) => turn[step].join() === chosen?.join());
}

async function choosePush(
  context: TurnContext,
  position: Position,
  turns: Turn[],
): Promise<{ lane: Lane; isGipf: boolean }> {
  const kinds = new Set(turns.map((turn) => turn.entersGipf));
  byId("entry").hidden = kinds.size === 1;
  const isGipf = (): boolean =>
    kinds.size === 1 ? kinds.has(true) : byId<HTMLInputElement>("enter-gipf").checked;
  const lane = await context.picker.pick(
    [...new Set(turns.flatMap((turn) => turn.lane ?? []))],
    () => ({ colour: position.mover, isGipf: isGipf() }),
    (isPicked) =>
      context.table.say(
        isPicked
          ? "Now push it in along an arrow."
          : `${context.greeting} Choose a yellow dot to bring a ${kinds.has(false) ? "" : "GIPF "}piece in.`,
      ),
  );
  context.signal.throwIfAborted();
  context.table.clearControls();
  return { lane, isGipf: isGipf() };
}

/** Shows each step as it is chosen, and returns the turn's text. */
export async function humanTurn(
  context: TurnContext,
  position: Position,
  spellings: string[],
): Promise<string> {
  const { table, signal } = context;
  for (;;) {
    table.show(position);
    const turns = await chooseTake(context, position, spellings.map(parseTurn), "before");
    const ready = await table.take(position, turns[0]?.before ?? [], signal);
    if (turns[0] && !turns[0].lane) return turns[0].text;

    const { lane, isGipf } = await choosePush(context, ready, turns);
    const pushed = await table.push(ready, lane, isGipf, signal);
    const [turn] = await chooseTake(
      context,
      pushed,
      turns.filter((each) => each.lane === lane && each.entersGipf === isGipf),
      "after",
    );
    if (!turn) continue;
    await table.take(pushed, turn.after, signal);
    return turn.text;
  }
}
