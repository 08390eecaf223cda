import { messageOf } from "./text.js";

export function byId<Kind extends Element = HTMLElement>(id: string): Kind {
  const found = document.querySelector<Kind>(`#${id}`);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** Screen readers announce each change, so the same text is left alone. */
export function setText(id: string, text: string): void {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

type Attributes = Record<string, string | number>;
type Child = Node | string;

function filled<Kind extends Element>(
  element: Kind,
  attributes: Attributes,
  children: Child[],
): Kind {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

export function html(tag: string, attributes: Attributes = {}, ...children: Child[]): HTMLElement {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(onClick: () => void, ...children: Child[]): HTMLElement {
  const made = html("button", { type: "button" }, ...children);
  made.onclick = onClick;
  return made;
}

/** Keeps the buttons that are there if they read the same, so that a click outlasts a redraw. */
export function setButtons(id: string, buttons: HTMLElement[]): void {
  const list = byId(id);
  if (list.textContent !== buttons.map((each) => each.textContent).join(""))
    return list.replaceChildren(...buttons);
  buttons.forEach(({ onclick, ariaPressed }, i) =>
    Object.assign(list.children[i] ?? {}, { onclick, ariaPressed }),
  );
}

/** A button that is off keeps the focus, so its action must do nothing then. */
export function enable(id: string, isEnabled: unknown): void {
  byId(id).setAttribute("aria-disabled", String(!isEnabled));
}

/** Moves the focus, unless it is on a control that the person may press again. */
export function offerFocus(target?: HTMLElement | SVGElement): void {
  const held = document.activeElement;
  if (!held?.getClientRects().length || held.matches("body, #board *"))
    target?.focus({ preventScroll: true });
}

let noticeTimer: ReturnType<typeof setTimeout> | undefined;

/** Shows a message for long enough to read it. */
export function notify(message: unknown): void {
  const notice = byId("notice");
  notice.textContent = messageOf(message);
  notice.hidden = false;
  notice.onclick = () => (notice.hidden = true);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.hidden = true), 3000 + 70 * notice.textContent.length);
}

/** Shows what goes wrong in `work`, unless that is only that it was called off. */
export function reporting(work: () => unknown): void {
  (async () => work())().catch(
    (error: unknown) =>
      (error instanceof DOMException && error.name === "AbortError") || notify(error),
  );
}

/** The button `name` opens its dialog, and a button there that has a value accepts it. */
export function connectDialog(name: string, onAccept: () => unknown, onOpen?: () => void): void {
  const dialog = byId<HTMLDialogElement>(`${name}-dialog`);
  byId(name).onclick = () => {
    onOpen?.();
    dialog.showModal();
    dialog.scrollTop = 0;
  };
  dialog.onsubmit = (event) => {
    if ((event.submitter as HTMLButtonElement | null)?.value) reporting(onAccept);
  };
}
