// The browser's storage has an entry for each game, so that no game overwrites another. An entry is
// written only when its game changes, and each tab keeps for itself where it is in the game.
import type { Gipfel } from "gipfel";
import type { TreeNode } from "./game-tree.js";
import { fieldsOf, gameIn, PLACE_FIELDS, sessionOf } from "./session-text.js";
import type { Headers, Session } from "./session.js";
import { gameTitle } from "./words.js";

const KEY_PREFIX = "gipfel-game:";
// Release 0.1.0 stored its one game under this key.
const FIRST_KEY = "gipfel-game";
// These keys are in sessionStorage, so each tab has its own.
const TAB_KEY = "gipfel-open-game";
const PLACE_KEY = "gipfel-open-place";

export interface Entry {
  key: string;
  title: string;
  saved: number;
}

/** This is the game on the board, as it was when this tab last read or wrote its entry. */
interface Open {
  session: Session;
  key: string;
  text: string | null;
  identity: string;
  end: TreeNode;
  headers: Headers;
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
  private open?: Open;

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
    const own = entries.find(({ key }) => key === sessionStorage.getItem(TAB_KEY));
    const place = sessionStorage.getItem(PLACE_KEY);
    if (!own || !place) return entries[0] && this.load((own ?? entries[0]).key);
    const session = sessionOf(this.gipfel, new URLSearchParams(place));
    this.switchTo(session, own.key).text = place;
    this.follow();
    return session;
  }

  load(key: string): Session {
    const session = sessionOf(this.gipfel, stored(key));
    this.switchTo(session, key);
    return session;
  }

  save(session: Session): void {
    let open = this.open?.session === session ? this.open : this.adopt(session);
    if (open.identity !== identity(fieldsOf(session)) || open.key === FIRST_KEY) {
      this.merge(open);
      const fields = fieldsOf(session);
      fields.set("title", gameTitle(session));
      fields.set("saved", String(Date.now()));
      const key = open.key === FIRST_KEY ? newKey() : open.key;
      localStorage.setItem(key, fields.toString());
      if (key !== open.key) this.remove(open.key);
      open = this.switchTo(session, key);
    }
    sessionStorage.setItem(PLACE_KEY, fieldsOf(session).toString());
    sessionStorage.setItem(TAB_KEY, open.key);
  }

  /** Takes in what other tabs have done to the open game, and returns whether there was anything. */
  follow(): boolean {
    const { open } = this;
    if (!open || !this.merge(open)) return false;
    this.switchTo(open.session, open.key);
    return true;
  }

  remove(key: string): void {
    localStorage.removeItem(key);
  }

  /** The entry's turns join the tree. Its end and headers hold, unless this tab has changed them. */
  private merge(open: Open): boolean {
    const { session, key } = open;
    if ([null, open.text].includes(localStorage.getItem(key))) return false;
    const { end, headers } = gameIn(this.gipfel, session.tree, stored(key));
    session.update(
      session.end === open.end || session.end.leadsTo(end) ? end : session.end,
      session.headers === open.headers ? headers : session.headers,
    );
    return true;
  }

  /** The same link or file, opened again, makes no second entry. */
  private adopt(session: Session): Open {
    const own = identity(fieldsOf(session));
    const same = this.list().find(({ key }) => identity(stored(key)) === own);
    const open = this.switchTo(session, same?.key ?? newKey());
    if (!same) open.identity = "";
    return open;
  }

  private switchTo(session: Session, key: string): Open {
    const left = this.open?.key;
    if (left && left !== key && !["turns", "start"].some((name) => stored(left).has(name)))
      this.remove(left);
    const { end, headers } = session;
    const text = localStorage.getItem(key);
    return (this.open = {
      session,
      key,
      text,
      identity: identity(fieldsOf(session)),
      end,
      headers,
    });
  }
}

function newKey(): string {
  return KEY_PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-");
}
