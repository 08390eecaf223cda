// The list of turns, and the analysis beside the board.
import type { RatedTurn } from "gipfel";
import type { Analysis } from "./analysis.js";
import type { Advice } from "./board.js";
import { button, byId, html, svg } from "./dom.js";
import { parseTurn, title } from "./notation.js";
import type { Session } from "./session.js";

const percent = (chance: number): string => `${Math.round(100 * chance)}%`;

export function adviceFor(turns: RatedTurn[]): Advice[] {
  return turns.flatMap(({ turn, winChance }) => {
    const { lane } = parseTurn(turn);
    return lane ? [{ lane, label: String(Math.round(100 * winChance)) }] : [];
  });
}

/** Keeps the buttons that are there, so that a click or the focus outlasts a redraw. */
export function showTurns(
  session: Session,
  played: number,
  view: (played: number) => void,
  analysis?: Analysis,
): void {
  const list = byId("moves");
  while (list.children.length > session.turns.length) list.lastChild?.remove();
  session.turns.forEach((turn, i) => {
    if (!list.children[i])
      list.append(
        html(
          "li",
          {},
          button(() => view(i + 1)),
        ),
      );
    const item = list.children[i]?.firstChild as HTMLElement;
    const parts = [
      html("small", {}, `${i + 1}`),
      turn,
      html("span", { class: "flaw" }, analysis?.flaw(i)?.sign ?? ""),
    ];
    if (item.textContent !== html("p", {}, ...parts).textContent) item.replaceChildren(...parts);
    if (i + 1 === played && !item.ariaCurrent)
      list.scrollTop = item.offsetTop - list.clientHeight / 2;
    item.ariaCurrent = i + 1 === played ? "step" : null;
  });
}

function showChart(analysis: Analysis, played: number): void {
  const turns = analysis.session.turns;
  const x = (at: number): number => (300 * at) / Math.max(1, turns.length);
  const y = (at: number): number => 100 * (1 - (analysis.whiteChance(at) ?? 0.5));
  const outline = [...turns.keys(), turns.length].map((at) => `${x(at)},${y(at)}`);
  const slips = [...turns.keys()]
    .filter((i) => analysis.flaw(i))
    .map((i) =>
      svg("line", { class: "slip", x1: x(i + 1), x2: x(i + 1), y1: y(i + 1), y2: y(i + 1) }),
    );
  byId("chart").replaceChildren(
    svg("polygon", {
      class: "share",
      points: `0,100 ${outline.join(" ")} 300,${y(turns.length)} 300,100`,
    }),
    svg("line", { class: "even", x1: 0, x2: 300, y1: 50, y2: 50 }),
    svg("line", { class: "now", x1: x(played), x2: x(played), y1: 0, y2: 100 }),
    ...slips,
  );
}

export function showAnalysis(
  analysis: Analysis,
  played: number,
  view: (played: number) => void,
): void {
  const { session } = analysis;
  showChart(analysis, played);
  Object.assign(byId("scrub"), { max: session.turns.length, value: played });
  const lines = (analysis.best(played) ?? []).map((each) =>
    html(
      "li",
      {},
      html("b", {}, `${percent(each.winChance)} ${each.turn}`),
      html("span", { class: "soft" }, ` ${each.variation.slice(1, 6).join(" ")}`),
    ),
  );
  byId("best").replaceChildren(...lines);
  const mistakes = session.turns.flatMap((_, i) => {
    const flaw = analysis.flaw(i);
    return flaw
      ? [button(() => view(i), `${i + 1}. ${title(session.positionAt(i).mover)} ${flaw.sign}`)]
      : [];
  });
  const list = byId("mistakes");
  if (list.textContent !== mistakes.map((each) => each.textContent).join(""))
    list.replaceChildren(...mistakes);
}

export function analysisText(analysis: Analysis, played: number): string {
  const { session } = analysis;
  const mover = title(session.positionAt(played).mover);
  const flaw = analysis.flaw(played);
  if (flaw)
    return `Here ${mover} played ${session.turns[played]}, ${flaw.name} that lost ${Math.round(100 * flaw.lost)} points. ${flaw.better} was better.`;
  const best = analysis.best(played)?.[0];
  if (best)
    return `${mover} to move, with a ${percent(best.winChance)} chance. The arrows show the best turns.`;
  return played === session.turns.length && session.game.winner
    ? `${title(session.game.winner)} has won.`
    : "Thinking…";
}
