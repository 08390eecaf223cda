// Lists one line of the tree, with a button for each side line where it branches off.
import type { Flaw } from "./analysis.js";
import { button, byId, html } from "./dom.js";
import type { TreeNode } from "./game-tree.js";
import type { Session } from "./session.js";

// A turn with more characters gets a row to itself, so that it need not break.
const MOST_IN_COLUMN = 12;

interface Item {
  element: HTMLElement;
  /**
   * The item was made for these nodes. It is kept while they hold, so that a click outlasts a
   * redraw.
   */
  from: TreeNode;
  to?: TreeNode;
  branches: number;
}

export class TurnList {
  private readonly list = byId("moves");
  private items: Item[] = [];
  private flaws = new Map<TreeNode, Flaw>();
  private centred?: TreeNode;

  constructor(private readonly view: (node: TreeNode) => void) {}

  show({ tip, shown }: Session, flaws: Flaw[]): void {
    this.flaws = new Map(flaws.map((flaw) => [flaw.to, flaw]));
    const line = tip.line();
    const items = line.flatMap((from, i) => {
      const [kept, to, branches] = [this.items[i], line[i + 1], from.children.length];
      if (kept?.from === from && kept.to === to && kept.branches === branches) return kept;
      return branches > 0 ? { element: this.entry(from, to), from, to, branches } : [];
    });
    items.forEach(({ element }, i) => {
      const old = this.items[i]?.element;
      if (!old) this.list.append(element);
      else if (old !== element) old.replaceWith(element);
    });
    for (const { element } of this.items.slice(items.length)) element.remove();
    this.items = items;

    for (const { element, from, to } of items) {
      const [turn, sign] = [element.querySelector(".turn"), element.querySelector(".flaw")];
      if (!to || !turn || !sign) continue;
      const mark = this.flaws.get(to)?.sign ?? "";
      if (sign.textContent !== mark) sign.textContent = mark;
      turn.ariaCurrent = to === shown ? "step" : null;
      turn.classList.toggle("in-question", mark !== "" && from === shown);
    }
    if (shown !== this.centred) this.reveal(items[Math.max(0, shown.depth - 1)]?.element);
    this.centred = shown;
  }

  private entry(from: TreeNode, to?: TreeNode): HTMLElement {
    const others = from.children
      .filter((child) => child !== to)
      .map((child) => {
        const made = button(() => this.view(child), `or ${child.turn}`);
        made.className = "branch";
        return made;
      });
    const isLong = from.children.some(({ turn }) => turn.length > MOST_IN_COLUMN);
    const item = html("li", { class: isLong ? "long" : "" }, ...others);
    if (!to) return item;
    // A mistake is shown in the position where a better turn could be found.
    const turn = button(
      () => this.view(this.flaws.has(to) ? from : to),
      html("small", {}, `${to.depth}`),
      to.turn,
      html("span", { class: "flaw" }),
    );
    turn.className = "turn";
    turn.title = to.turn;
    item.prepend(turn);
    return item;
  }

  /** Scrolls the list alone, and only if it must. */
  private reveal(item?: HTMLElement): void {
    if (!item) return;
    const [box, frame] = [item.getBoundingClientRect(), this.list.getBoundingClientRect()];
    const outside = (start: "top" | "left", end: "bottom" | "right"): number =>
      box[start] < frame[start] || box[end] > frame[end]
        ? (box[start] + box[end] - frame[start] - frame[end]) / 2
        : 0;
    this.list.scrollBy(outside("left", "right"), outside("top", "bottom"));
  }
}
