// Starts the page, and connects its parts.
import { Gipfel } from "gipfel";
import { App } from "./app.js";
import { connectControls } from "./controls.js";
import { byId, notify, reporting, setText } from "./dom.js";
import { ignoreStrayTaps } from "./double-tap.js";
import { download } from "./download.js";
import { Engine } from "./engine.js";
import { connectHelp } from "./help.js";
import { NewGameDialog } from "./new-game.js";
import { Opener } from "./opener.js";
import { SavedGames } from "./saved-games.js";
import { sessionOf } from "./session-text.js";
import type { Session } from "./session.js";
import { connectSharing, linkTo } from "./share.js";
import { messageOf, withPlace } from "./text.js";

function linkedSession(gipfel: Gipfel): Session | undefined {
  if (!location.hash) return undefined;
  const fields = new URLSearchParams(location.hash.slice(1));
  return withPlace("The link", () => sessionOf(gipfel, fields));
}

function firstSession(gipfel: Gipfel, saved: SavedGames): Session | undefined {
  const readers = [
    () => linkedSession(gipfel),
    () => withPlace("The saved game", () => saved.loadLast()),
  ];
  for (const read of readers) {
    try {
      const session = read();
      if (session) return session;
    } catch (error) {
      if (!((error as Error).cause instanceof DOMException)) notify(error);
    }
  }
  return undefined;
}

/** Where the storage refuses, the address holds the game. */
function save(saved: SavedGames, session: Session): void {
  let address = location.href.split("#")[0];
  try {
    saved.save(session);
    setText("unsaved", "");
  } catch {
    address = linkTo(session);
    setText("unsaved", "Games cannot be stored here: keep this one's link.");
  }
  if (address !== location.href) history.replaceState(null, "", address);
}

connectHelp();
ignoreStrayTaps();
try {
  const wasm = await download("gipfel-wasm.wasm", (done) => setText("status", `Loading… ${done}`));
  const gipfel = await Gipfel.load(wasm);
  const [engine, saved] = [new Engine(wasm), new SavedGames(gipfel)];
  const newGame = new NewGameDialog(gipfel);
  const first = firstSession(gipfel, saved) ?? newGame.session();
  const app = new App(first, engine, (session) => save(saved, session));
  newGame.connect((session) => app.open(session));
  new Opener(gipfel, app, engine, saved, () => newGame.level).connect();
  connectSharing(gipfel, app);
  connectControls(app);
  addEventListener("hashchange", () =>
    reporting(() => {
      const session = linkedSession(gipfel);
      if (session) app.open(session);
    }),
  );
  const follow = (): void => reporting(() => saved.follow() && app.follow());
  addEventListener("storage", follow);
  // A page that comes back from the browser's history has missed the events.
  addEventListener("pageshow", ({ persisted }) => persisted && follow());
  byId("retry").onclick = () => void engine.retry();
} catch (error) {
  setText("status", "The page needs a web server, and a browser from 2023 or later.");
  setText("failure-text", `${messageOf(error)}.`);
  byId("failure").hidden = false;
}
