// Decides what happens next: a person's turn, the computer's, or analysis.
import type { Gipfel } from "gipfel";
import { Analysis } from "./analysis.js";
import { byId, notify } from "./dom.js";
import { Engine } from "./engine.js";
import { humanTurn } from "./human-turn.js";
import { opponent, title } from "./notation.js";
import { adviceFor, analysisText, showAnalysis, showTurns } from "./panels.js";
import { PushPicker } from "./push-picker.js";
import type { Session } from "./session.js";
import { Table } from "./table.js";

const MOST_MILLISECONDS = 1500;
// An instant answer is hard to follow.
const LEAST_MILLISECONDS = 250;
const HINT_SIMULATIONS = 20_000;

export class App {
  private readonly table = new Table();
  private readonly picker = new PushPicker(this.table.board);
  private readonly engine = new Engine();
  private analysis: Analysis;
  private activity = new AbortController();
  /** How many turns are in view while analysing; undefined while playing. */
  viewed?: number;

  constructor(
    readonly gipfel: Gipfel,
    public session: Session,
    private readonly onChange: (session: Session) => void,
  ) {
    this.analysis = new Analysis(session, this.engine);
    this.table.seat(session);
    this.play();
  }

  open(session: Session): void {
    this.session = session;
    this.analysis = new Analysis(session, this.engine);
    this.table.seat(session);
    byId<HTMLInputElement>("enter-gipf").checked = true;
    this.play();
  }

  async useModel(bytes: Uint8Array, name: string): Promise<void> {
    const learned = await this.engine.useModel(bytes);
    const knows = learned.includes(this.session.game.rules);
    notify(
      `${name} plays from now on.${knows ? "" : ` It has learned ${learned.join(", ") || "nothing"}, not these rules.`}`,
    );
    this.open(this.session);
  }

  /** Goes on with the game, from that many turns in. */
  play(played = this.session.turns.length, typed?: string): void {
    if (played < this.session.turns.length) {
      this.session.rewindTo(played);
      this.onChange(this.session);
    }
    this.viewed = undefined;
    this.begin(async (signal) => {
      for (let given = typed; !this.session.game.winner; given = undefined)
        await this.playTurn(signal, given);
      this.refresh();
      this.table.say(this.resultText());
    });
  }

  undo(): void {
    if (this.viewed === undefined && this.session.lastHumanTurn() >= 0)
      this.play(this.session.lastHumanTurn());
  }

  /** Throws if the turn is not legal. */
  playTyped(text: string): void {
    if (!this.isHumansTurn()) throw new Error("It is not your turn.");
    const { game } = this.session;
    game.play(text);
    const turn = game.history().at(-1);
    game.undo();
    this.play(undefined, turn);
  }

  async hint(): Promise<void> {
    if (!this.isHumansTurn()) return;
    const played = this.session.turns.length;
    const [best] = await this.engine.search(
      this.session.recordAt(played),
      { simulations: HINT_SIMULATIONS },
      this.activity.signal,
    );
    if (played !== this.session.turns.length) return;
    this.table.board.showAdvice(adviceFor([best]));
    this.table.say(`Try ${best.turn}. It gives you a ${Math.round(100 * best.winChance)}% chance.`);
  }

  view(played: number): void {
    const isNew = this.viewed === undefined;
    this.viewed = Math.min(Math.max(played, 0), this.session.turns.length);
    if (isNew)
      this.begin((signal) =>
        this.analysis.run(
          () => this.viewed ?? 0,
          () => this.refresh(),
          signal,
        ),
      );
    this.refresh();
  }

  private isHumansTurn(): boolean {
    return (
      this.viewed === undefined &&
      !this.session.game.winner &&
      this.session.isHuman(this.session.game.mover)
    );
  }

  /** Ends whatever was going on, and starts this. */
  private begin(work: (signal: AbortSignal) => Promise<void>): void {
    this.activity.abort();
    this.activity = new AbortController();
    const { signal } = this.activity;
    this.table.clearControls();
    work(signal).catch((error: unknown) => signal.aborted || notify(error));
  }

  private async playTurn(signal: AbortSignal, given?: string): Promise<void> {
    const { session, table } = this;
    this.refresh();
    const position = session.positionAt(session.turns.length);
    let turn = given;
    if (!turn && session.isHuman(position.mover)) {
      const greeting =
        session.setup.human === "both" ? `${title(position.mover)}'s turn.` : "Your turn.";
      turn = await humanTurn(
        { table, picker: this.picker, signal, greeting },
        position,
        session.game.spellings(),
      );
    } else {
      turn ??= await this.computersTurn(signal);
      await table.playOut(position, turn, signal);
    }
    signal.throwIfAborted();
    session.play(turn);
    this.onChange(session);
  }

  private async computersTurn(signal: AbortSignal): Promise<string> {
    this.table.say("Thinking…");
    const { level, seed } = this.session.setup;
    const [[best]] = await Promise.all([
      this.engine.search(
        this.session.recordAt(this.session.turns.length),
        { level, seed, milliseconds: MOST_MILLISECONDS },
        signal,
      ),
      new Promise((resolve) =>
        setTimeout(
          resolve,
          matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : LEAST_MILLISECONDS,
        ),
      ),
    ]);
    signal.throwIfAborted();
    return best.turn;
  }

  private resultText(): string {
    const { game, setup, turns } = this.session;
    const winner = game.winner ?? "white";
    const loser = opponent(winner);
    const pieces = [...this.session.positionAt(turns.length).pieces.values()];
    const lacksGipf =
      pieces.some((piece) => piece.isGipf) &&
      !pieces.some((piece) => piece.isGipf && piece.colour === loser);
    const cause = lacksGipf
      ? "has lost the last GIPF piece"
      : this.session.positionAt(turns.length).reserve[loser] === 0
        ? "has no piece left to bring in"
        : "cannot go on";
    return `${setup.human === winner ? "You win!" : `${title(winner)} wins.`} ${title(loser)} ${cause}.`;
  }

  private refresh(): void {
    const { session, table, analysis } = this;
    const isAnalysing = this.viewed !== undefined;
    const played = this.viewed ?? session.turns.length;
    const view = (to: number): void => this.view(to);
    table.showTurn(session, played);
    table.board.showAdvice(isAnalysing ? adviceFor(analysis.best(played) ?? []) : []);
    showTurns(session, played, view, isAnalysing ? analysis : undefined);
    for (const id of ["analysis", "resume"]) byId(id).hidden = !isAnalysing;
    for (const id of ["undo", "hint", "typed"]) byId(id).hidden = isAnalysing;
    byId("analyse").textContent = isAnalysing ? "Back to play" : "Analyse";
    byId<HTMLButtonElement>("undo").disabled = session.lastHumanTurn() < 0;
    byId<HTMLButtonElement>("hint").disabled = !this.isHumansTurn();
    if (!isAnalysing) return;
    showAnalysis(analysis, played, view);
    table.say(analysisText(analysis, played));
  }
}
