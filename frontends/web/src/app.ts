// Decides what happens next: a person's turn, the computer's, or analysis.
import type { RatedTurn } from "gipfel";
import { showAdvice } from "./advice.js";
import { AnalysisPanel } from "./analysis-panel.js";
import { Analysis } from "./analysis.js";
import { byId, enable, notify } from "./dom.js";
import { showEngine, waitingText } from "./engine-panel.js";
import type { Engine } from "./engine.js";
import type { TreeNode } from "./game-tree.js";
import { HumanTurn } from "./human-turn.js";
import { MovePicker } from "./move-picker.js";
import { Retry } from "./retry.js";
import type { Options } from "./search-worker.js";
import type { Session } from "./session.js";
import { Table } from "./table.js";
import { percent, sentences, title } from "./text.js";
import { TurnList } from "./turn-list.js";
import { resultReport, turnReport } from "./words.js";

const MOST_MILLISECONDS = 1500;
// An instant answer is hard to follow.
const LEAST_MILLISECONDS = 250;
const HINT_SIMULATIONS = 20_000;

export class App {
  private readonly table = new Table();
  private readonly picker = new MovePicker(this.table.board);
  private readonly turnList = new TurnList((node) => this.view(node));
  private readonly panel = new AnalysisPanel(
    this.table,
    (node) => this.view(node),
    () => this.refresh(),
  );
  private analysis: Analysis;
  private activity = new AbortController();
  private isBusy = false;
  /** The person's turn lasts for as long as play stands at its node, whatever is in view. */
  private turn?: HumanTurn;
  /** The computer has chosen this turn, and the board is still showing it. */
  private reply?: string;
  private retry?: Retry;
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
    engine.addEventListener("model", () => this.open(this.session));
    this.resume();
  }

  /** The same session is opened again when the model changes. */
  open(session: Session): void {
    this.settle();
    this.session = session;
    this.analysis = new Analysis(session, this.engine);
    this.retry = undefined;
    this.resume();
  }

  /** Saves a turn that only waits for its animation, and goes on from there. */
  settle(): void {
    if (this.keepChosenTurn()) this.resume();
  }

  /** Lets `edit` change the session, and goes on from there. */
  change(edit: (session: Session) => void): void {
    this.keepChosenTurn();
    edit(this.session);
    this.resume();
  }

  /** Shows what another tab has done to the session. */
  follow(): void {
    this.resume(!document.hasFocus());
  }

  undo(): void {
    const { viewed, current, undoTarget } = this.session;
    const target = this.turn?.isBegun ? current : undoTarget;
    if (target && !viewed) this.restartAt(target);
  }

  redo(): void {
    const { viewed, redoTarget } = this.session;
    if (redoTarget && !viewed) this.restartAt(redoTarget);
  }

  /** Leaves the line that analysis plays, or takes back the parts of the unfinished turn. */
  cancel(): void {
    const { viewed, current } = this.session;
    if (viewed) this.view(viewed);
    else if (this.turn?.isBegun) this.restartAt(current);
  }

  /** Throws if the turn is not legal. */
  playTyped(text: string): void {
    const { viewed, current, tree } = this.session;
    if (viewed || !this.turn) throw new Error("It is not your turn.");
    this.turn.fill(tree.preview(current, text).turn);
    this.resume();
  }

  async hint(): Promise<void> {
    const { turn, table } = this;
    if (!turn?.question) return;
    const { kept, signal } = turn.question;
    const best = await this.search({ simulations: HINT_SIMULATIONS, kept }, signal);
    const { stages, text } = turn.suggest(best.turn);
    const label = String(Math.round(100 * best.winChance));
    showAdvice(table.board, [{ stages, label, kind: "best" }]);
    table.say(sentences(text, `It gives you a ${percent(best.winChance)} chance.`));
  }

  toggleAnalysis(): void {
    this.change((session) => {
      if (!session.viewed) session.view(session.current);
      else if (session.canPlayOn) session.backToPlay();
    });
  }

  /** Where a mistake is in view, the person's turns there are judged. */
  playFromView(): void {
    if (this.session.shown.result) return;
    const flaw = this.analysis.flawInView;
    this.retry = flaw && new Retry(this.analysis, flaw);
    this.change((session) => session.playFromView(!flaw));
  }

  leaveSideLine(): void {
    this.retry = undefined;
    this.change((session) => session.leaveSideLine());
  }

  makeMainLine(): void {
    const { tip, end, headers } = this.session;
    if (tip.leadsTo(end)) return;
    const { awarded } = headers;
    if (awarded && !confirm(`The game then loses its result:\n${awarded.text}`)) return;
    this.retry = undefined;
    this.change((session) => session.makeMainLine());
  }

  view(node: TreeNode): void {
    if (!this.session.viewed || !this.isBusy) return this.change((session) => session.view(node));
    this.panel.closeLine();
    this.session.view(node);
    this.onChange(this.session);
    this.refresh();
  }

  /** Moves the view along the listed line, while analysing. */
  viewDepth(depth: number): void {
    const node = this.session.tip.line()[depth];
    if (node && this.session.viewed) this.view(node);
  }

  /** Goes one step back or on, in the line that analysis plays or else in the listed one. */
  step(by: number): void {
    if (this.panel.hasLine) this.panel.stepLine(by);
    else this.viewDepth(this.session.shown.depth + by);
  }

  /** Shows the worst mistake, or the next worst if a mistake is in view. */
  viewWorst(): void {
    const flaws = this.analysis.flaws();
    const inView = flaws.findIndex(({ from }) => from === this.session.viewed);
    const next = flaws[(inView + 1) % flaws.length];
    if (next) this.view(next.from);
  }

  private restartAt(node: TreeNode): void {
    this.turn = undefined;
    this.session.playAt(node);
    this.resume();
  }

  /** Plays a turn that is chosen and only waits for its animation. Returns whether there was one. */
  private keepChosenTurn(): boolean {
    const chosen = this.reply ?? this.turn?.whole;
    if (chosen === undefined) return false;
    this.turn = this.reply = undefined;
    this.session.play(chosen);
    return true;
  }

  /** Ends whatever was going on. With `isElsewhere`, another tab is playing the computer's turn. */
  private resume(isElsewhere = false): void {
    const { session, table, engine } = this;
    this.activity.abort();
    this.activity = new AbortController();
    const { signal } = this.activity;
    this.onChange(session);
    const { current, tree, viewed } = session;
    if (this.turn?.node !== current || !session.isHumanToMove(current)) this.turn = undefined;
    this.reply = undefined;
    this.panel.closeLine();
    table.clearControls();
    table.seat(session);
    engine.prepare(tree.hasPotentials ? "potentials" : "default");
    showEngine(engine, tree.rules);
    this.refresh();
    this.isBusy = true;
    (viewed ? this.analysis.run(() => this.refresh(), signal) : this.play(isElsewhere, signal))
      .catch((error: unknown) => signal.aborted || notify(error))
      .finally(() => (this.isBusy &&= signal.aborted));
  }

  private async play(isElsewhere: boolean, signal: AbortSignal): Promise<void> {
    const { session, retry } = this;
    const { current } = session;
    if (current.parent && retry?.isNewTry(current)) {
      this.table.say(waitingText(this.engine));
      if (!(await retry.judge(current, signal))) return this.restartAt(current.parent);
    }
    if (current.result)
      return this.table.say(sentences(this.report(), resultReport(session, current)));
    const turn = await (session.isHumanToMove(current)
      ? this.askPerson(signal)
      : this.askComputer(isElsewhere, signal));
    signal.throwIfAborted();
    session.play(turn);
    this.resume();
  }

  private askPerson(signal: AbortSignal): Promise<string> {
    const { session, table, picker } = this;
    const { tree, current, human } = session;
    // The computer answers too quickly for the person's own take to have been read.
    const greeting =
      human === "both"
        ? sentences(this.report(), `${title(current.position.mover)}'s turn.`)
        : sentences(this.report() || turnReport(session, current.parent), "Your turn.");
    this.turn ??= new HumanTurn(table, picker, tree, current, () => this.showButtons());
    this.showButtons();
    return this.turn.run(greeting, signal);
  }

  private async askComputer(isElsewhere: boolean, signal: AbortSignal): Promise<string> {
    const { tree, current, level, setup } = this.session;
    if (isElsewhere) {
      this.table.say("The game goes on in another tab.");
      await new Promise((resolve) => addEventListener("focus", resolve, { once: true, signal }));
    }
    const pause = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : LEAST_MILLISECONDS;
    const [{ turn }] = await Promise.all([
      this.search({ level, seed: setup.seed, milliseconds: MOST_MILLISECONDS }, signal),
      new Promise((resolve) => setTimeout(resolve, pause)),
    ]);
    signal.throwIfAborted();
    this.reply = turn;
    await this.table.playOut(tree.stages(current, turn), signal);
    return turn;
  }

  private async search(options: Options, signal: AbortSignal): Promise<RatedTurn> {
    const { tree, current } = this.session;
    this.awaited = signal;
    this.sayWaiting();
    const [best] = await this.engine.search(tree.record(current), options, signal);
    this.awaited = undefined;
    return best;
  }

  /** Says what has just happened in play. */
  private report(): string {
    const { session } = this;
    return sentences(this.retry?.noteAt(session.current), turnReport(session, session.current));
  }

  private sayWaiting(): void {
    this.table.say(sentences(this.report(), waitingText(this.engine)));
  }

  private showButtons(): void {
    const { session } = this;
    enable("undo", this.turn?.isBegun || session.undoTarget);
    enable("redo", session.redoTarget);
    enable("hint", this.turn?.question);
    enable("resume", !session.shown.result);
    enable("promote", !session.tip.leadsTo(session.end));
    byId("leave").hidden = !session.canPlayOn;
    byId("side-line").hidden = !session.isOnSideLine;
    Object.assign(byId("against"), { hidden: !session.trying, value: session.level });
    document.body.classList.toggle("analysing", session.viewed !== undefined);
  }

  private refresh(): void {
    const { session, analysis } = this;
    const flaws = session.viewed ? analysis.flaws() : [];
    this.showButtons();
    if (session.viewed) this.panel.show(analysis, flaws, waitingText(this.engine));
    else this.table.showNode(session.shown);
    this.turnList.show(session, flaws);
  }
}
