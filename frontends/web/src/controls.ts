// Connects the buttons and keys of play and analysis to the app.
import type { App } from "./app.js";
import { byId, reporting } from "./dom.js";
import { LEVEL_NAMES } from "./new-game.js";

export function connectControls(app: App): void {
  const actions: [id: string, key: string, action: () => unknown][] = [
    ["undo", "u", () => app.undo()],
    ["redo", "r", () => app.redo()],
    ["hint", "h", () => app.hint()],
    ["analyse", "a", () => app.toggleAnalysis()],
    ["leave", "", () => app.toggleAnalysis()],
    ["resume", "", () => app.playFromView()],
    ["main-line", "", () => app.leaveSideLine()],
    ["promote", "", () => app.makeMainLine()],
    ["worst", "w", () => app.viewWorst()],
    ["previous", "arrowleft", () => app.step(-1)],
    ["next", "arrowright", () => app.step(1)],
    ["", "escape", () => app.cancel()],
  ];
  for (const [id, , action] of actions) if (id) byId(id).onclick = () => reporting(action);
  addEventListener("keydown", (event) => {
    const isTyping =
      event.target instanceof Element &&
      event.target.closest("#typed-turn, #scrub, select, dialog");
    const action = actions.find(([, key]) => key === event.key.toLowerCase())?.[2];
    if (action && !isTyping && !event.ctrlKey && !event.metaKey && !event.altKey) reporting(action);
  });

  const scrub = byId<HTMLInputElement>("scrub");
  scrub.oninput = () => app.viewDepth(Number(scrub.value));
  const against = byId<HTMLSelectElement>("against");
  against.append(...LEVEL_NAMES.map((_, i) => new Option(`Level ${i + 1}`, String(i + 1))));
  against.onchange = () => app.change((session) => (session.against = Number(against.value)));
  const typed = byId<HTMLInputElement>("typed-turn");
  byId("typed").onsubmit = (event) => {
    event.preventDefault();
    reporting(() => {
      app.playTyped(typed.value);
      typed.value = "";
    });
  };
}
