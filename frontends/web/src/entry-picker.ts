// Lets a person choose the piece that their push brings in.
import { byId, html } from "./dom.js";
import { pieceIcon } from "./piece-picture.js";
import type { Position } from "./position.js";
import { KINDS, POTENTIALS, powerText } from "./potentials.js";
import { enteringPiece, type Mark } from "./turn-parts.js";
import { plural } from "./words.js";

// The first mark on offer is selected, since entering any piece rules out those before it.
const ORDER: Mark[] = ["G", ...KINDS, ""];

export class EntryPicker {
  private readonly handSize: number;

  /** The picker shows only if there is a choice, and stays until someone clears the controls. */
  constructor(
    { mover, hands }: Position,
    private readonly marks: Mark[],
    onChange: () => void,
  ) {
    this.handSize = [...hands[mover].values()].reduce((sum, count) => sum + count, 0);
    const offered = ORDER.filter((mark) => marks.includes(mark));
    const options = offered.map((mark) => {
      const piece = enteringPiece(mark, mover);
      const plain = this.handSize ? ["GIPF", "Single"] : ["GIPF piece", "Singles from now on"];
      const { name, key } = piece.kind
        ? POTENTIALS[piece.kind]
        : { name: plain[mark ? 0 : 1] ?? "", key: piece.sort };
      const radio = html("input", {
        type: "radio",
        name: "entry",
        id: `enter-${key}`,
        value: mark,
      });
      return html("label", {}, radio, pieceIcon(piece), name);
    });
    byId("entry").replaceChildren(...options);
    byId("entry").classList.toggle("with-hand", this.handSize > 0);
    byId("entry").onchange = onChange;
    this.select(offered[0]);
  }

  get isChoice(): boolean {
    return this.marks.length > 1;
  }

  get mark(): Mark {
    return (this.radios.find((radio) => radio.checked)?.value ?? this.marks[0] ?? "") as Mark;
  }

  /** The note says what the selected potential can do. */
  get note(): string {
    const { kind } = enteringPiece(this.mark, "white");
    return kind && this.isChoice ? powerText(kind) : "";
  }

  get warning(): string {
    if (this.mark !== "" || !this.isChoice || this.handSize === 0) return "";
    return `A single gives up the ${plural(this.handSize, "potential")} in your hand!`;
  }

  select(mark?: Mark): void {
    for (const radio of this.radios) if (radio.value === mark) radio.checked = true;
  }

  private get radios(): HTMLInputElement[] {
    return [...byId("entry").querySelectorAll("input")];
  }
}
