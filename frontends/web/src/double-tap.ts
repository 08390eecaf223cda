// A press often changes which controls are shown. This keeps the second half of a double tap from
// pressing whichever control has come under the finger.
const MOST_MILLISECONDS = 500;
const MOST_PIXELS = 16;

/** The board's controls are drawn anew after each press, so they go by their names. */
function controlAt({ target }: MouseEvent): Element | string | undefined {
  const control = (target as Element).closest("[data-control], label, button, a");
  return control?.getAttribute("data-control") ?? control ?? undefined;
}

export function ignoreStrayTaps(): void {
  let last: { control?: Element | string; time: number; x: number; y: number } | undefined;
  const check = (event: MouseEvent): void => {
    // A click by the keyboard has no count, and no place.
    if (event.detail === 0) return;
    const tap = { control: controlAt(event), time: event.timeStamp, x: event.x, y: event.y };
    const isStray =
      last?.control &&
      tap.control !== last.control &&
      tap.time - last.time < MOST_MILLISECONDS &&
      Math.hypot(tap.x - last.x, tap.y - last.y) < MOST_PIXELS;
    if (!isStray) return void (last = tap);
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", check, { capture: true });
}
