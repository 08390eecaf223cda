// Lets a person choose the piece that their push brings in.
import { byId, html } from "./dom.js";
import { pieceIcon } from "./piece-picture.js";
import { handSize, type Position } from "./position.js";
import { KINDS, POTENTIALS, powerText } from "./potentials.js";
import { plural } from "./text.js";
import { enteringPiece, type Mark } from "./turn-parts.js";

// The first mark on offer is selected, since entering any piece rules out those before it.
const ORDER: Mark[] = ["G", ...KINDS, ""];
// One PÜNCT beats a side with one GIPF piece, and a side with two has little more time.
const ADVISED_GIPFS = 3;

export class EntryPicker {
  private readonly handSize: number;
  private readonly gipfs: number;

  /** The picker shows only if there is a choice, and stays until someone clears the controls. */
  constructor(
    position: Position,
    private readonly marks: Mark[],
    onChange: () => void,
  ) {
    const { mover, pieces } = position;
    this.handSize = handSize(position);
    this.gipfs = [...pieces.values()].filter(
      ({ colour, sort }) => colour === mover && sort === "gipf",
    ).length;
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

  /** The note says what the selected potential can do, or how to open a game with potentials. */
  get note(): string {
    const { kind } = enteringPiece(this.mark, "white");
    if (kind) return this.isChoice ? powerText(kind) : "";
    if (this.mark !== "G" || this.handSize === 0) return "";
    return this.gipfs < ADVISED_GIPFS
      ? `Start with ${ADVISED_GIPFS} GIPF pieces or more, since you lose when none is left uncovered. You have ${this.gipfs}.`
      : `You have ${this.gipfs} GIPF pieces. Bring in another, or choose a potential.`;
  }

  /** The warning says what the selected piece rules out. */
  get warning(): string {
    if (this.mark === "G" || !this.isChoice || this.handSize === 0) return "";
    const endsEntry = this.marks.includes("G");
    if (this.mark === "")
      return `A single ${endsEntry ? "ends GIPF entry, and " : ""}gives up the ${plural(this.handSize, "potential")} in your hand!`;
    return endsEntry
      ? `After a potential you can bring in no more GIPF pieces, and you have ${this.gipfs}.`
      : "";
  }

  /** Names the selected piece, if there is a choice. */
  get selection(): string {
    const { kind, sort } = enteringPiece(this.mark, "white");
    const name = kind ? POTENTIALS[kind].name : sort === "gipf" ? "a GIPF piece" : "a single";
    return this.isChoice ? `The next piece to enter is now ${name}.` : "";
  }

  select(mark?: Mark): void {
    for (const radio of this.radios) if (radio.value === mark) radio.checked = true;
  }

  private get radios(): HTMLInputElement[] {
    return [...byId("entry").querySelectorAll("input")];
  }
}
