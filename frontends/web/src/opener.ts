// Opens files, pasted turns and recent games. What cannot be read changes nothing.
import { type Game, type Gipfel, GipfelError } from "gipfel";
import type { App } from "./app.js";
import { button, byId, connectDialog, html, notify, reporting } from "./dom.js";
import type { Engine } from "./engine.js";
import type { Entry, SavedGames } from "./saved-games.js";
import { Session } from "./session.js";
import { messageOf, withPlace } from "./text.js";
import { summary } from "./words.js";

const MOST_FILE_BYTES = 64 << 20;

function isModel(name: string, bytes: Uint8Array): boolean {
  const hasHeader = bytes[6] === 0 && bytes[7] === 0 && bytes[8] === "{".charCodeAt(0);
  return hasHeader || name.toLowerCase().endsWith(".safetensors");
}

/** Only what has no turns at all is called the wrong file. A flawed game gets its line and cause. */
function refusal(error: unknown): Error {
  const [cause = ""] = messageOf(error).split("\n");
  const isOther = /holds no turns|not a text file/.test(cause);
  return new Error(isOther ? "it is not a game or a model" : cause);
}

function label(reading: Game | GipfelError): string {
  if (reading instanceof GipfelError) return `cannot be read: ${reading.message}`;
  const { players, rules, result } = reading;
  const names = [players.white || "White", players.black || "Black"];
  return summary(names, rules, reading.history().length, result);
}

export class Opener {
  private readonly dialog = byId<HTMLDialogElement>("open-dialog");

  constructor(
    private readonly gipfel: Gipfel,
    private readonly app: App,
    private readonly engine: Engine,
    private readonly saved: SavedGames,
    private readonly level: () => number,
  ) {}

  connect(): void {
    const pasted = byId<HTMLTextAreaElement>("pasted");
    connectDialog(
      "open",
      () => withPlace("The pasted text", () => this.openGames(pasted.value)),
      () => this.listRecent(),
    );
    byId("shipped").onclick = () =>
      reporting(async () => {
        this.dialog.close();
        await this.engine.useShippedModel();
      });

    const chooser = byId<HTMLInputElement>("file");
    const open = (file?: File): void => {
      this.dialog.close();
      if (file) this.openFile(file).catch((error) => notify(`${file.name}: ${messageOf(error)}`));
    };
    chooser.onchange = () => {
      open(chooser.files?.[0]);
      chooser.value = "";
    };
    for (const kind of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(kind, (event) => {
        event.preventDefault();
        document.body.classList.toggle("dropping", kind === "dragover");
        if (kind === "drop") open(event.dataTransfer?.files[0]);
      });
    }
  }

  private async openFile(file: File): Promise<void> {
    if (/\.zip$/i.test(file.name)) throw new Error("unpack it, and open one of its files");
    if (/\.onnx$/i.test(file.name))
      throw new Error("the page plays no ONNX files: open the model's .safetensors");
    if (file.size > MOST_FILE_BYTES)
      throw new Error(`it is larger than ${MOST_FILE_BYTES >> 20} MB`);
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (!isModel(file.name, bytes)) return this.openGames(bytes);
    const isKept = await this.engine.useModel(file.name, bytes);
    const until = isKept ? "from now on" : "until a reload, since this browser cannot store it";
    const other = this.app.session.tree.hasPotentials ? "without" : "with";
    const games = this.engine.ownInUse ? "" : `the games ${other} potentials `;
    notify(`${file.name} plays ${games}${until}.`);
  }

  private openGames(record: string | Uint8Array): void {
    const readings = this.read(record);
    if (readings.length === 1) return this.openGame(readings[0] as Game);
    const choice = byId<HTMLSelectElement>("pick");
    choice.replaceChildren();
    readings.forEach((reading, i) => {
      const option = new Option(`${i + 1}. ${label(reading)}`);
      option.disabled = reading instanceof GipfelError;
      choice.add(option);
    });
    choice.selectedIndex = readings.findIndex((reading) => !(reading instanceof GipfelError));
    const dialog = byId<HTMLDialogElement>("pick-dialog");
    byId("pick-open").onclick = () =>
      reporting(() => this.openGame(readings[choice.selectedIndex] as Game));
    byId("pick-title").textContent = `It holds ${readings.length} games`;
    dialog.showModal();
  }

  /** Returns the games in the file's order. Throws unless at least one can be read. */
  private read(record: string | Uint8Array): (Game | GipfelError)[] {
    try {
      const failures: [GipfelError, number][] = [];
      const readings: (Game | GipfelError)[] = this.gipfel.readGames(record, (...failure) =>
        failures.push(failure),
      );
      if (readings.length === 0) throw failures[0]?.[0];
      for (const [error, index] of failures) readings.splice(index, 0, error);
      return readings;
    } catch (error) {
      throw refusal(error);
    }
  }

  private openGame(game: Game): void {
    this.app.open(Session.fromGame(this.gipfel, game, this.level()));
  }

  private listRecent(): void {
    try {
      byId("recent").replaceChildren(...this.saved.list().map((entry) => this.recentItem(entry)));
    } catch {
      byId("recent").replaceChildren(
        html("li", {}, "This browser does not let the page keep any."),
      );
    }
  }

  private recentItem({ key, title, saved }: Entry): HTMLElement {
    const isOpen = key === this.saved.openKey;
    const when = new Date(saved).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const load = (): void => {
      this.dialog.close();
      // Loading closes the open game's entry, so its last turn must be saved first.
      this.app.settle();
      reporting(() => withPlace("The saved game", () => this.app.open(this.saved.load(key))));
    };
    const remove = (): void => {
      if (!confirm(`Delete this game for good?\n${title}`)) return;
      this.saved.remove(key);
      this.listRecent();
    };
    const item = html(
      "li",
      {},
      button(load, title, html("small", {}, isOpen ? "On the board" : saved ? when : "")),
    );
    if (!isOpen) item.append(Object.assign(button(remove, "✕"), { ariaLabel: `Delete ${title}` }));
    return item;
  }
}
