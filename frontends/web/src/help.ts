// Sets up the dialog with the rules.
import { byId, connectDialog, html } from "./dom.js";
import { pieceIcon } from "./piece-picture.js";
import { KINDS, powerText } from "./potentials.js";

export function connectHelp(): void {
  connectDialog("help", () => undefined);
  byId("kinds").append(
    ...KINDS.map((kind) =>
      html("li", {}, pieceIcon({ colour: "white", sort: "loaded", kind }), powerText(kind)),
    ),
  );
}
