// Decides what happens next: a person's turn, the computer's, or analysis.
import type { RatedTurn } from "gipfel";
import { adviceFor, analysisText, showAnalysis } from "./analysis-panel.js";
import { Analysis } from "./analysis.js";
import { byId, notify } from "./dom.js";
import { showEngine, waitingText } from "./engine-panel.js";
import type { Engine } from "./engine.js";
import type { TreeNode } from "./game-tree.js";
import { HumanTurn } from "./human-turn.js";
import { MovePicker } from "./move-picker.js";
import type { Options } from "./search-worker.js";
import type { Session } from "./session.js";
import { Table } from "./table.js";
import { TurnList } from "./turn-list.js";
import { partsOf } from "./turn-parts.js";
import { hintText, percent, resultReport, sentences, title, turnReport } from "./words.js";

const MOST_MILLISECONDS = 1500;
// An instant answer is hard to follow.
const LEAST_MILLISECONDS = 250;
const HINT_SIMULATIONS = 20_000;

export class App {
  private readonly table = new Table();
  private readonly picker = new MovePicker(this.table.board);
  private readonly turnList = new TurnList((node) => this.view(node));
  private analysis: Analysis;
  private activity = new AbortController();
  private isBusy = false;
  private turn?: HumanTurn;
  /** A turn that opens with a choice of take has to be left by one Undo, before another goes back. */
  private isUndoing = false;
  /** This is set while the status line waits for a search. */
  private awaited?: AbortSignal;

  constructor(
    public session: Session,
    private readonly engine: Engine,
    private readonly onChange: (session: Session) => void,
  ) {
    this.analysis = new Analysis(session, engine);
    engine.addEventListener("change", () => {
      showEngine(engine, this.session.tree.rules);
      if (this.session.viewed) this.refresh();
      else if (this.awaited?.aborted === false) this.sayWaiting();
    });
    this.resume();
  }

  /** The same session is opened again when the model changes. */
  open(session: Session): void {
    this.session = session;
    this.analysis = new Analysis(session, this.engine);
    this.resume();
  }

  undo(): void {
    if (this.session.viewed) return;
    const target = this.hasUnfinishedTurn() ? this.session.current : this.session.undoTarget;
    if (!target) return;
    this.playAt(target);
    this.isUndoing = true;
    this.showButtons();
  }

  redo(): void {
    const target = this.session.redoTarget;
    if (target && !this.session.viewed) this.playAt(target);
  }

  /** Takes back only the parts of the unfinished turn. */
  cancelTurn(): void {
    if (this.hasUnfinishedTurn()) this.playAt(this.session.current);
  }

  /** Throws if the turn is not legal. */
  playTyped(text: string): void {
    const { viewed, current, tree } = this.session;
    if (viewed || !this.session.isHumanToMove(current)) throw new Error("It is not your turn.");
    const { turn } = tree.preview(current, text);
    this.begin(async (signal) => {
      this.refresh();
      this.newTurn(signal).begin();
      await this.table.playOut(tree.stages(current, turn), signal);
      this.session.play(turn);
      this.resume();
    });
  }

  async hint(): Promise<void> {
    const question = this.turn?.question;
    if (!question) return;
    const { tree, current } = this.session;
    const { kept, signal } = question;
    const best = await this.search({ simulations: HINT_SIMULATIONS, kept }, signal);
    const part = question.suggest(partsOf(best.turn));
    const { table } = this;
    if (part) table.board.showAdvice(adviceFor([{ ...best, turn: part.text }]));
    table.say(
      sentences(
        table.isTaking
          ? "The best take is marked now."
          : hintText(tree.stages(current, best.turn), part),
        `It gives you a ${percent(best.winChance)} chance.`,
      ),
    );
  }

  toggleAnalysis(): void {
    const { viewed, current, canPlayOn } = this.session;
    if (!viewed) this.view(current);
    else if (canPlayOn) this.playAt(current);
  }

  playFromView(): void {
    this.session.playFromView();
    this.resume();
  }

  leaveSideLine(): void {
    this.session.leaveSideLine();
    this.resume();
  }

  view(node: TreeNode): void {
    const isRunning = this.session.viewed && this.isBusy;
    this.session.view(node);
    if (!isRunning) return this.resume();
    this.onChange(this.session);
    this.refresh();
  }

  /** Moves the view along the listed line, while analysing. */
  viewDepth(depth: number): void {
    const node = this.session.tip.line()[depth];
    if (node && this.session.viewed) this.view(node);
  }

  /** Shows the worst mistake, or the next worst if a mistake is in view. */
  viewWorst(): void {
    const flaws = this.analysis.flaws();
    const inView = flaws.findIndex(({ from }) => from === this.session.viewed);
    const next = flaws[(inView + 1) % flaws.length];
    if (next) this.view(next.from);
  }

  private playAt(node: TreeNode): void {
    this.session.playAt(node);
    this.resume();
  }

  private resume(): void {
    this.onChange(this.session);
    this.table.seat(this.session);
    this.engine.prepare(this.session.tree.hasPotentials ? "potentials" : "default");
    showEngine(this.engine, this.session.tree.rules);
    this.begin((signal) => {
      this.refresh();
      return this.session.viewed
        ? this.analysis.run(() => this.refresh(), signal)
        : this.playTurn(signal);
    });
  }

  /** Ends whatever was going on, and starts `work`. */
  private begin(work: (signal: AbortSignal) => Promise<void>): void {
    this.activity.abort();
    this.activity = new AbortController();
    const { signal } = this.activity;
    this.turn = undefined;
    this.isUndoing = false;
    this.isBusy = true;
    this.table.clearControls();
    work(signal)
      .catch((error: unknown) => signal.aborted || notify(error))
      .finally(() => (this.isBusy &&= signal.aborted));
  }

  private newTurn(signal: AbortSignal): HumanTurn {
    return (this.turn = new HumanTurn(this.table, this.picker, signal, () => this.showButtons()));
  }

  private hasUnfinishedTurn(): boolean {
    return Boolean(this.turn?.isBegun) || (this.table.isTaking && !this.isUndoing);
  }

  private async playTurn(signal: AbortSignal): Promise<void> {
    const { session, table } = this;
    const { current, human, setup } = session;
    const report = turnReport(session, current);
    if (current.result) return table.say(sentences(report, resultReport(session, current)));
    let turn: string;
    if (session.isHumanToMove(current)) {
      // The computer answers too quickly for the person's own take to have been read.
      const greeting =
        human === "both"
          ? sentences(report, `${title(current.position.mover)}'s turn.`)
          : sentences(report || turnReport(session, current.parent), "Your turn.");
      turn = await this.newTurn(signal).run(session.tree, current, greeting);
    } else {
      const pause = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : LEAST_MILLISECONDS;
      [{ turn }] = await Promise.all([
        this.search(
          { level: setup.level, seed: setup.seed, milliseconds: MOST_MILLISECONDS },
          signal,
        ),
        new Promise((resolve) => setTimeout(resolve, pause)),
      ]);
      signal.throwIfAborted();
      await table.playOut(session.tree.stages(current, turn), signal);
    }
    signal.throwIfAborted();
    session.play(turn);
    this.resume();
  }

  private async search(options: Options, signal: AbortSignal): Promise<RatedTurn> {
    const { tree, current } = this.session;
    this.awaited = signal;
    this.sayWaiting();
    const [best] = await this.engine.search(tree.record(current), options, signal);
    this.awaited = undefined;
    return best;
  }

  private sayWaiting(): void {
    const { session } = this;
    this.table.say(sentences(turnReport(session, session.current), waitingText(this.engine)));
  }

  private showButtons(): void {
    const { session } = this;
    const enable = (id: string, isEnabled: unknown): void =>
      void (byId<HTMLButtonElement>(id).disabled = !isEnabled);
    enable("undo", this.hasUnfinishedTurn() || session.undoTarget);
    enable("redo", session.redoTarget);
    enable("hint", this.turn?.question);
    enable("resume", !session.shown.result);
    byId("leave").hidden = !session.canPlayOn;
    byId("main-line").hidden = !session.isOnSideLine;
    document.body.classList.toggle("analysing", session.viewed !== undefined);
  }

  private refresh(): void {
    const { session, table, analysis } = this;
    const { shown, viewed } = session;
    const flaws = viewed ? analysis.flaws() : [];
    const flaw = flaws.find(({ from }) => from === shown);
    this.showButtons();
    table.showNode(shown);
    table.board.showAdvice(viewed ? adviceFor(analysis.best(shown) ?? [], flaw) : []);
    this.turnList.show(session, flaws);
    if (!viewed) return;
    showAnalysis(analysis, flaws, (node) => this.view(node));
    table.say(analysisText(analysis, flaw, waitingText(this.engine)));
  }
}
