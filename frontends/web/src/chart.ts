// Draws White's chance of winning over the listed line, with a mark for each mistake.
import type { Analysis, Flaw } from "./analysis.js";
import { byId, svg } from "./dom.js";
import type { TreeNode } from "./game-tree.js";

const CHART_WIDTH = 300;
// A tap within this distance of a mistake's mark selects that mistake.
const SNAP_PIXELS = 8;

/** What is not rated yet is left blank. */
export function showChart(analysis: Analysis, flaws: Flaw[], view: (node: TreeNode) => void): void {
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
    ...flaws.map(({ from, chanceLost }) =>
      svg("path", {
        class: "slip",
        d: `M${x(from)} ${y(from)}h0`,
        "stroke-width": 5 + 12 * chanceLost,
      }),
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
