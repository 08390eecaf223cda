// Starts the page, and connects its buttons, keys, dialogs and files to the app.
import { Gipfel } from "gipfel";
import { App } from "./app.js";
import { byId, notify } from "./dom.js";
import { Session, type Setup } from "./session.js";

const STORAGE_KEY = "gipfel-game";
const MOST_FILE_BYTES = 64 << 20;
const LEVEL_NAMES = [
  "beginner",
  "learner",
  "casual",
  "regular",
  "club",
  "strong",
  "expert",
  "master",
  "grandmaster",
  "full strength",
];

/** Shows what goes wrong in `work`, unless that is only that it was called off. */
function reporting(work: () => unknown): void {
  (async () => work())().catch(
    (error: unknown) =>
      (error instanceof DOMException && error.name === "AbortError") || notify(error),
  );
}

const newSeed = (): number => Math.floor(Math.random() * 1e9);

function save(gipfel: Gipfel, session: Session): void {
  // From here on this is the person's own game, and no longer the link's.
  history.replaceState(null, "", location.pathname + location.search);
  try {
    localStorage.setItem(STORAGE_KEY, session.text(gipfel));
  } catch {
    history.replaceState(null, "", `#${session.text(gipfel)}`);
  }
}

function firstSession(gipfel: Gipfel): Session {
  for (const read of [() => location.hash.slice(1), () => localStorage.getItem(STORAGE_KEY)]) {
    try {
      const text = read();
      if (text) return Session.fromText(gipfel, text);
    } catch (error) {
      if (!(error instanceof DOMException)) notify(error);
    }
  }
  return new Session(gipfel.newGame(), { human: "white", level: 3, seed: newSeed() });
}

function sessionFromForm(gipfel: Gipfel, form: FormData): Session {
  const base = String(form.get("base"));
  const [side, extra] = String(form.get("handicap")).split(" ");
  const handicap = side
    ? ` reserve.${side}=${(base === "tournament" ? 18 : 12) + Number(extra)}`
    : "";
  const setup = {
    human: form.get("human") as Setup["human"],
    level: Number(form.get("level")),
    seed: newSeed(),
  };
  return new Session(gipfel.newGame({ rules: base + handicap }), setup);
}

function openRecord(app: App, record: string | Uint8Array): void {
  const game = app.gipfel.readGame(record);
  const session = new Session(game, {
    ...app.session.setup,
    human: game.winner ? "both" : game.mover,
  });
  app.open(session);
  save(app.gipfel, session);
  app.view(session.turns.length);
}

function openFirstGame(app: App, bytes: Uint8Array, name: string): void {
  openRecord(app, bytes);
  let count = 0;
  for (const game of app.gipfel.readGames(bytes, () => count++)) {
    count++;
    game.free();
  }
  if (count > 1) notify(`${name} holds ${count} games, and this is the first.`);
}

async function openFile(app: App, file: File): Promise<void> {
  try {
    if (file.size > MOST_FILE_BYTES)
      throw new Error(`it is larger than ${MOST_FILE_BYTES >> 20} MB`);
    const bytes = new Uint8Array(await file.arrayBuffer());
    const isModel =
      file.name.toLowerCase().endsWith(".safetensors") ||
      (bytes[7] === 0 && bytes[6] === 0 && bytes[8] === "{".charCodeAt(0));
    if (isModel) await app.useModel(bytes, file.name);
    else openFirstGame(app, bytes, file.name);
  } catch (error) {
    notify(`${file.name}: ${error instanceof Error ? error.message : String(error)}`);
  }
}

function connectDialog(
  name: string,
  onAccept: (form: FormData) => unknown,
  onOpen?: () => void,
): void {
  const dialog = byId<HTMLDialogElement>(`${name}-dialog`);
  byId(name).onclick = () => {
    onOpen?.();
    dialog.showModal();
  };
  dialog.onsubmit = (event) => {
    if ((event.submitter as HTMLButtonElement | null)?.value)
      reporting(() => onAccept(new FormData(event.target as HTMLFormElement)));
  };
}

function connectDialogs(app: App): void {
  const level = byId<HTMLInputElement>("level");
  const nameLevel = (): void =>
    void (byId("level-name").textContent =
      `${level.value}: ${LEVEL_NAMES[Number(level.value) - 1]}`);
  level.oninput = nameLevel;
  connectDialog(
    "new",
    (form) => {
      app.open(sessionFromForm(app.gipfel, form));
      save(app.gipfel, app.session);
    },
    () => {
      level.value = String(app.session.setup.level);
      nameLevel();
    },
  );
  connectDialog("open", () => openRecord(app, byId<HTMLTextAreaElement>("pasted").value));
  const link = byId<HTMLInputElement>("link");
  connectDialog(
    "share",
    () => navigator.clipboard.writeText(link.value).then(() => notify("The link is copied.")),
    () => {
      link.value = new URL(`#${app.session.text(app.gipfel)}`, location.href).href;
      byId<HTMLAnchorElement>("download").href =
        `data:text/plain,${encodeURIComponent(app.session.game.record())}`;
    },
  );
  connectDialog("help", () => undefined);
}

function connectFiles(app: App): void {
  const chooser = byId<HTMLInputElement>("file");
  const open = (files?: FileList | null): void => {
    byId<HTMLDialogElement>("open-dialog").close();
    if (files?.[0]) void openFile(app, files[0]);
  };
  chooser.onchange = () => {
    open(chooser.files);
    chooser.value = "";
  };
  for (const kind of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(kind, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", kind === "dragover");
      if (kind === "drop") open(event.dataTransfer?.files);
    });
  }
}

function connectControls(app: App): void {
  const step = (turns: number): void =>
    void (app.viewed === undefined || app.view(app.viewed + turns));
  const actions: [id: string, key: string, action: () => unknown][] = [
    ["undo", "u", () => app.undo()],
    ["hint", "h", () => app.hint()],
    [
      "analyse",
      "a",
      () => (app.viewed === undefined ? app.view(app.session.turns.length) : app.play()),
    ],
    ["resume", "", () => app.play(app.viewed)],
    ["previous", "arrowleft", () => step(-1)],
    ["next", "arrowright", () => step(1)],
  ];
  for (const [id, , action] of actions) byId(id).onclick = () => reporting(action);
  addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.closest("input, dialog");
    const action = actions.find(([, key]) => key === event.key.toLowerCase())?.[2];
    if (action && !isTyping && !event.ctrlKey && !event.metaKey && !event.altKey) reporting(action);
  });

  const scrub = byId<HTMLInputElement>("scrub");
  scrub.oninput = () => app.view(Number(scrub.value));
  const chart = byId("chart");
  chart.onclick = (event) => {
    const box = chart.getBoundingClientRect();
    app.view(Math.round(((event.clientX - box.left) / box.width) * app.session.turns.length));
  };
  const typed = byId<HTMLInputElement>("typed-turn");
  byId("typed").onsubmit = (event) => {
    event.preventDefault();
    reporting(() => {
      app.playTyped(typed.value);
      typed.value = "";
    });
  };
  addEventListener(
    "hashchange",
    () =>
      location.hash &&
      reporting(() => app.open(Session.fromText(app.gipfel, location.hash.slice(1)))),
  );
}

try {
  const gipfel = await Gipfel.load();
  const app = new App(gipfel, firstSession(gipfel), (session) => save(gipfel, session));
  connectDialogs(app);
  connectFiles(app);
  connectControls(app);
} catch (error) {
  byId("status").textContent =
    `The game could not start: ${String(error)}. It needs a web server, and a browser from 2023 or later.`;
}
