// The browser's storage has an entry for each game, so that no game overwrites another.
import type { Gipfel } from "gipfel";
import { addTurns, fieldsOf, PLACE_FIELDS, sessionOf } from "./session-text.js";
import type { Session } from "./session.js";
import { gameTitle } from "./words.js";

const KEY_PREFIX = "gipfel-game:";
// Release 0.1.0 stored its one game under this key.
const FIRST_KEY = "gipfel-game";
// This key is in sessionStorage, so each tab has its own.
const TAB_KEY = "gipfel-open-game";

export interface Entry {
  key: string;
  title: string;
  saved: number;
}

const stored = (key: string): URLSearchParams =>
  new URLSearchParams(localStorage.getItem(key) ?? "");

function identity(fields: URLSearchParams): string {
  const rest = new URLSearchParams(fields);
  for (const name of [...PLACE_FIELDS, "title", "saved"]) rest.delete(name);
  return rest.toString();
}

/** Its methods throw a DOMException if the storage is blocked or full. */
export class SavedGames {
  /** `text` is the entry as this tab last saw it. */
  private open?: { session: Session; key: string; text: string | null };

  constructor(private readonly gipfel: Gipfel) {}

  get openKey(): string | undefined {
    return this.open?.key;
  }

  /** Lists the saved games, the latest first. */
  list(): Entry[] {
    return Object.keys(localStorage)
      .filter((key) => key === FIRST_KEY || key.startsWith(KEY_PREFIX))
      .map((key) => {
        const fields = stored(key);
        const title = fields.get("title") ?? "An earlier game";
        return { key, title, saved: Number(fields.get("saved")) || 0 };
      })
      .sort((a, b) => b.saved - a.saved);
  }

  /** Loads this tab's game, or else the latest. */
  loadLast(): Session | undefined {
    const entries = this.list();
    const entry = entries.find(({ key }) => key === sessionStorage.getItem(TAB_KEY)) ?? entries[0];
    return entry && this.load(entry.key);
  }

  load(key: string): Session {
    const session = sessionOf(this.gipfel, stored(key));
    this.switchTo(session, key);
    return session;
  }

  save(session: Session): void {
    const open = this.open?.session === session ? this.open : this.adopt(session);
    // Another tab has played in this game. Its turns join the tree.
    if (localStorage.getItem(open.key) !== open.text) addTurns(session.tree, stored(open.key));
    const fields = fieldsOf(session);
    fields.set("title", gameTitle(session));
    fields.set("saved", String(Date.now()));
    const key = open.key === FIRST_KEY ? newKey() : open.key;
    localStorage.setItem(key, fields.toString());
    if (key !== open.key) this.remove(open.key);
    this.open = { session, key, text: fields.toString() };
    sessionStorage.setItem(TAB_KEY, key);
  }

  remove(key: string): void {
    localStorage.removeItem(key);
  }

  /** The same link or file, opened again, makes no second entry. */
  private adopt(session: Session): NonNullable<typeof this.open> {
    const own = identity(fieldsOf(session));
    const same = this.list().find(({ key }) => identity(stored(key)) === own);
    return this.switchTo(session, same?.key ?? newKey());
  }

  private switchTo(session: Session, key: string): NonNullable<typeof this.open> {
    const left = this.open?.key;
    if (left && left !== key && !["turns", "start"].some((name) => stored(left).has(name)))
      this.remove(left);
    return (this.open = { session, key, text: localStorage.getItem(key) });
  }
}

function newKey(): string {
  return KEY_PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-");
}
