// Reads a rules text, such as `basic reserve.black=13`, to name it and to match it with a model.
import { KINDS, POTENTIALS } from "./potentials.js";
import { plural, title } from "./text.js";

const RESERVES: Record<string, number> = { basic: 12, standard: 12, tournament: 18, ultimate: 21 };
const MOST_HANDICAP = 3;

export const usualReserve = (base: string): number => RESERVES[base] ?? 0;

function changeName(base: string, change: string): string {
  const [path = "", value = ""] = change.split("=");
  const [key = "", part = "", bound = ""] = path.split(".");
  const kind = KINDS.find((each) => POTENTIALS[each].key === part);
  if (kind) return ` ${base === "ultimate" ? "with" : "+"} ${value} ${POTENTIALS[kind].name}`;
  const more = Number(value) - usualReserve(base);
  const names: Record<string, string> = {
    reserve: `${title(part)} has ${plural(Math.abs(more), `${more > 0 ? "more" : "fewer"} piece`)}`,
    layout: "another layout",
    first: `${title(value)} starts`,
    gipf_entries: `${title(part)} enters at ${bound} ${plural(Number(value), "GIPF piece")}`,
    pie: "pie rule",
    last_gipf_loses: "the last GIPF piece may go",
    must_take_gipfs: "GIPF pieces go with their row",
    takes_extensions: "no captures",
    row_length: `rows of ${value}`,
    captures_to_win: `first to ${plural(Number(value), "capture")}`,
  };
  return `, ${names[key] ?? change}`;
}

/** Returns text such as `Standard + 3 YINSH, Black has 2 more pieces`. */
export function rulesName(rules: string): string {
  const [base = "", ...changes] = rules.split(" ");
  const names = changes.map((change) => changeName(base, change));
  const [hand, others] = [" ", ","].map((start) => names.filter((name) => name.startsWith(start)));
  return [title(base), hand, others].flat().join("");
}

/**
 * Returns whether a model that has learned those rules suits these. The pie rule and a handicap
 * leave the game as it is, and what the shipped model knows of potentials carries over to other hands.
 */
export function suits(learned: string[], rules: string, isShipped: boolean): boolean {
  const essence = (text: string): string => {
    const [base = "", ...changes] = text.split(" ");
    const isMinor = (change: string): boolean => {
      const more = Number(/^reserve\.\w+=(\d+)$/.exec(change)?.[1]) - usualReserve(base);
      const isHand = isShipped && change.startsWith("potentials.");
      return change === "pie=true" || (more > 0 && more <= MOST_HANDICAP) || isHand;
    };
    return [base, ...changes.filter((change) => !isMinor(change))].join(" ");
  };
  return learned.map(essence).includes(essence(rules));
}
