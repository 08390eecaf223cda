// Shows the analysis: the chart, the best turns, the mistakes and the words for them.
import type { RatedTurn } from "gipfel";
import type { Analysis, Flaw } from "./analysis.js";
import { type Advice, endsOf } from "./board.js";
import { button, byId, html, setText, svg } from "./dom.js";
import type { TreeNode } from "./game-tree.js";
import { ofForm, partsOf, type Push, type Use } from "./turn-parts.js";
import { percent, stepsText, resultReport, sentences, turnReport, title } from "./words.js";

const CHART_WIDTH = 300;
// A tap within this distance of a mistake's mark selects that mistake.
const SNAP_PIXELS = 8;

const points = (flaw: Flaw): number => Math.round(100 * flaw.lost);

/** A turn's arrow is that of its first step, which starts from the position in view. */
const arrowOf = (turn: string): Push | Use | undefined => ofForm(partsOf(turn), "push", "use")[0];
const isSameArrow = (a?: Push | Use, b?: Push | Use): boolean =>
  String(a && endsOf(a)) === String(b && endsOf(b));

/** Of turns with the same arrow, the best stands for all. */
export function adviceFor(turns: RatedTurn[], flaw?: Flaw): Advice[] {
  const all = turns.map(({ turn, winChance }, rank) => ({
    step: arrowOf(turn),
    label: String(Math.round(100 * winChance)),
    kind: rank === 0 ? "best" : "other",
  }));
  if (flaw) all.splice(1, 0, { step: arrowOf(flaw.to.turn), label: flaw.sign, kind: "flaw" });
  return all.flatMap(({ step, ...rest }, i) =>
    step && all.findIndex((other) => isSameArrow(other.step, step)) === i
      ? [{ step, ...rest }]
      : [],
  );
}

/** What is not rated yet is left blank. */
function showChart(analysis: Analysis, flaws: Flaw[], view: (node: TreeNode) => void): void {
  const { tip, shown } = analysis.session;
  const line = tip.line();
  const x = (node: TreeNode): number => (CHART_WIDTH * node.depth) / Math.max(1, tip.depth);
  const y = (node: TreeNode): number => 100 * (1 - (analysis.whiteChance(node) ?? NaN));
  const area = (edge: number): string =>
    line
      .flatMap((to) => {
        const from = to.parent;
        return from && analysis.isRated(from) && analysis.isRated(to)
          ? `M${x(from)} ${edge}V${y(from)}L${x(to)} ${y(to)}V${edge}z`
          : [];
      })
      .join("");
  const chart = byId("chart");
  chart.replaceChildren(
    svg("path", { class: "black-share", d: area(0) }),
    svg("path", { class: "white-share", d: area(100) }),
    svg("line", { class: "even", x1: 0, x2: CHART_WIDTH, y1: 50, y2: 50 }),
    svg("line", { class: "now", x1: x(shown), x2: x(shown), y1: 0, y2: 100 }),
    ...flaws.map(({ from, lost }) =>
      svg("path", { class: "slip", d: `M${x(from)} ${y(from)}h0`, "stroke-width": 5 + 12 * lost }),
    ),
  );
  chart.onclick = (event) => {
    const box = chart.getBoundingClientRect();
    const distance = (node: TreeNode): number =>
      Math.abs(box.left + (x(node) / CHART_WIDTH) * box.width - event.clientX);
    const marked = flaws.map(({ from }) => from).filter((node) => distance(node) < SNAP_PIXELS);
    view((marked.length > 0 ? marked : line).reduce((a, b) => (distance(b) < distance(a) ? b : a)));
  };
}

function showMistakes(flaws: Flaw[], view: (node: TreeNode) => void): void {
  const buttons = flaws.map((flaw) =>
    button(() => view(flaw.from), `${flaw.to.depth}. ${flaw.to.turn}${flaw.sign} −${points(flaw)}`),
  );
  // The list's items are kept where possible, so that a click or the focus outlasts a redraw.
  const list = byId("mistakes");
  if (list.textContent !== buttons.map((each) => each.textContent).join(""))
    list.replaceChildren(...buttons);
  else buttons.forEach((made, i) => ((list.children[i] as HTMLElement).onclick = made.onclick));
  byId<HTMLButtonElement>("worst").disabled = flaws.length === 0;
}

export function showAnalysis(
  analysis: Analysis,
  flaws: Flaw[],
  view: (node: TreeNode) => void,
): void {
  const { tip, shown } = analysis.session;
  showChart(analysis, flaws, view);
  showMistakes(flaws, view);
  const rated = tip.line().filter((node) => analysis.isRated(node)).length;
  setText("rated", rated > tip.depth ? "" : `Rated ${rated} of ${tip.depth + 1} positions`);
  Object.assign(byId("scrub"), { max: tip.depth, value: shown.depth });
  const lines = (analysis.best(shown) ?? []).map((each) =>
    html(
      "li",
      {},
      html("b", {}, `${percent(each.winChance)} ${each.turn}`),
      html("span", { class: "soft" }, ` ${each.variation.slice(1, 6).join(" ")}`),
    ),
  );
  byId("best").replaceChildren(...lines);
}

function flawText(flaw: Flaw): string {
  const { to, better, name } = flaw;
  const cost = `${name} that lost ${points(flaw)} points`;
  // One arrow stands for both if they differ only in a take, the piece that enters, or a later step.
  if (isSameArrow(arrowOf(to.turn), arrowOf(better)))
    return `${to.turn}, ${cost}. ${better} was better.`;
  return `${stepsText(to.turn)} (red), ${cost}. ${stepsText(better)} (green) was better.`;
}

/** `flaw` belongs to the turn played in the position in view. */
export function analysisText(analysis: Analysis, flaw: Flaw | undefined, waiting: string): string {
  const { session } = analysis;
  const { shown } = session;
  const mover = title(shown.position.mover);
  if (flaw) return `Here ${mover} played ${flawText(flaw)}`;
  const best = analysis.best(shown)?.[0];
  return sentences(
    turnReport(session, shown),
    resultReport(session, shown) ||
      (best ? `${mover} to move, with a ${percent(best.winChance)} chance.` : waiting),
  );
}
