// This dialog gives the game as a link or a record, and edits its names and its result.
import type { Colour, Gipfel } from "gipfel";
import type { App } from "./app.js";
import { byId, connectDialog, notify, reporting } from "./dom.js";
import { COLOURS, opponent } from "./position.js";
import { fieldsOf, headersIn } from "./session-text.js";
import type { Session } from "./session.js";
import { title } from "./text.js";

export const linkTo = (session: Session): string =>
  new URL(`#${fieldsOf(session)}`, location.href).href;

/** A result's value is its fields in a link. */
const valueOf = ({ winner, note }: { winner: Colour; note: string }): string =>
  new URLSearchParams({ winner, note }).toString();

/** A result that the position shows cannot be changed. */
function fillResults(select: HTMLSelectElement, { end, headers: { awarded } }: Session): void {
  const results = new Map([["", end.result?.text ?? "Unfinished"]]);
  for (const winner of COLOURS) {
    const [wins, loser] = [`${title(winner)} wins`, title(opponent(winner))];
    results.set(valueOf({ winner, note: `${loser} resigned` }), `${wins}: ${loser} resigned`);
    results.set(valueOf({ winner, note: `${loser} lost on time` }), `${wins} on time`);
  }
  if (awarded) results.set(valueOf(awarded), awarded.text);
  select.replaceChildren(...[...results].map(([value, text]) => new Option(text, value)));
  select.value = awarded ? valueOf(awarded) : "";
  select.disabled = end.result !== undefined;
}

export function connectSharing(gipfel: Gipfel, app: App): void {
  const [link, result] = [byId<HTMLInputElement>("link"), byId<HTMLSelectElement>("result")];
  const nameField = (colour: Colour): HTMLInputElement => byId(`${colour}-name`);
  const showOutputs = (): void => {
    link.value = linkTo(app.session);
    const record = gipfel.readGame(app.session.record()).record();
    byId<HTMLAnchorElement>("download").href = `data:text/plain,${encodeURIComponent(record)}`;
  };
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(link.value);
    notify("The link is copied.");
  };
  // This is decided as the dialog opens, since a record has no name while one is typed anew.
  let isOwn = false;
  connectDialog("share", copy, () => {
    const { session } = app;
    isOwn = !session.isRecord;
    for (const colour of COLOURS) {
      nameField(colour).value = session.headers.players[colour];
      nameField(colour).placeholder = session.players[colour];
    }
    fillResults(result, session);
    showOutputs();
  });
  byId("headers").oninput = () =>
    reporting(() => {
      const fields = new URLSearchParams(result.value);
      for (const colour of COLOURS) fields.set(colour, nameField(colour).value);
      app.change((session) => {
        const { players, awarded } = headersIn(gipfel, session.tree, fields);
        session.update(session.end, { ...session.headers, players, awarded, isOwn });
      });
      showOutputs();
    });
}
