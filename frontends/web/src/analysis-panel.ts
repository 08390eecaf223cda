// Shows the analysis: the best turns, the mistakes, the words for them, and the lines behind them.
import { type Advice, showAdvice } from "./advice.js";
import type { Analysis, Flaw } from "./analysis.js";
import { showChart } from "./chart.js";
import { button, byId, enable, html, reporting, setButtons, setText } from "./dom.js";
import type { TreeNode } from "./game-tree.js";
import { LinePlayer } from "./line-player.js";
import type { Table } from "./table.js";
import { percent, sentences, title } from "./text.js";
import { resultReport, turnReport } from "./words.js";

// Later turns of a variation rest on too few simulations.
const MOST_TURNS_SHOWN = 6;

const points = (flaw: Flaw): number => Math.round(100 * flaw.chanceLost);

/** A mistake is drawn with the best turn alone, so that the two are easy to compare. */
function adviceFor(analysis: Analysis): Advice[] {
  const { tree, shown } = analysis.session;
  const best = (analysis.best(shown) ?? []).map(({ turn, winChance }, rank): Advice => ({
    stages: tree.stages(shown, turn),
    label: String(Math.round(100 * winChance)),
    kind: rank === 0 ? "best" : "other",
  }));
  const flaw = analysis.flawInView;
  if (!flaw) return best;
  const stages = tree.stages(shown, flaw.to.turn);
  return [...best.slice(0, 1), { stages, label: flaw.sign, kind: "flaw" }];
}

function flawText(flaw: Flaw): string {
  return sentences(
    `${title(flaw.from.position.mover)} played ${flaw.to.turn} (red), ${flaw.name} that lost ${points(flaw)} points.`,
    `It ${flaw.explanation}.`,
    `${flaw.betterLine[0]} (green) was better.`,
  );
}

function statusText(analysis: Analysis, waiting: string): string {
  const { session, flawInView } = analysis;
  if (flawInView) return flawText(flawInView);
  const { shown } = session;
  const mover = title(shown.position.mover);
  const best = analysis.best(shown)?.[0];
  return sentences(
    turnReport(session, shown),
    resultReport(session, shown) ||
      (best ? `${mover} to move, with a ${percent(best.winChance)} chance.` : waiting),
  );
}

export class AnalysisPanel {
  /** While a line is played, it has the board and the status to itself. */
  private line?: LinePlayer;

  constructor(
    private readonly table: Table,
    private readonly view: (node: TreeNode) => void,
    private readonly redraw: () => void,
  ) {}

  get hasLine(): boolean {
    return this.line !== undefined;
  }

  closeLine(): void {
    this.line?.stop();
    this.line = undefined;
  }

  /** A step back from a line's first frame leaves the line. */
  stepLine(by: number): void {
    const { line } = this;
    if (by < 0 && line?.isAtFirst) this.closeLine();
    else reporting(() => line?.step(by));
    this.redraw();
  }

  /** `waiting` is what to say of a position that is not rated yet. */
  show(analysis: Analysis, flaws: Flaw[], waiting: string): void {
    const { table, line, view } = this;
    const { tip, shown } = analysis.session;
    showChart(analysis, flaws, view);
    setButtons(
      "mistakes",
      flaws.map((flaw) =>
        button(
          () => view(flaw.from),
          `${flaw.to.depth}. ${flaw.to.turn}${flaw.sign} −${points(flaw)}`,
        ),
      ),
    );
    this.showLines(analysis);
    const rated = tip.line().filter((node) => analysis.isRated(node)).length;
    setText("rated", rated > tip.depth ? "" : `Rated ${rated} of ${tip.depth + 1} positions`);
    Object.assign(byId("scrub"), { max: tip.depth, value: shown.depth });
    enable("worst", flaws.length > 0);
    enable("previous", line || shown.parent);
    enable("next", line ? !line.isAtLast : shown !== tip);
    setText("resume", analysis.flawInView ? "Try again from here" : "Play from here");
    if (line) return;
    table.showNode(shown);
    showAdvice(table.board, adviceFor(analysis));
    table.say(statusText(analysis, waiting));
  }

  /** Each line has a button that plays it, and that leaves it again. */
  private showLines(analysis: Analysis): void {
    const { tree, shown } = analysis.session;
    const lineButton = (
      name: string,
      turns: string[],
      ...label: (Node | string)[]
    ): HTMLElement => {
      const isOpen = this.line?.name === name;
      const toggle = (): void => {
        this.closeLine();
        if (!isOpen) this.line = new LinePlayer(this.table, tree, shown, turns, name);
        this.stepLine(1);
      };
      return Object.assign(button(toggle, ...label), { ariaPressed: String(isOpen) });
    };
    const flaw = analysis.flawInView;
    byId("lines").hidden = !flaw;
    if (flaw)
      setButtons("lines", [
        lineButton("The mistake", flaw.refutation, "Show what follows"),
        lineButton("The better line", flaw.betterLine, "Show the better line"),
      ]);
    const best = (analysis.best(shown) ?? []).map(({ turn, winChance, variation }, rank) => {
      const turns = variation.slice(0, MOST_TURNS_SHOWN);
      const rest = html("span", { class: "soft" }, ` ${turns.slice(1).join(" ")}`);
      return lineButton(
        `Line ${rank + 1}`,
        turns,
        html("b", {}, `${percent(winChance)} ${turn}`),
        rest,
      );
    });
    setButtons("best", best);
  }
}
