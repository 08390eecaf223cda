// These helpers build sentences and messages.
export const title = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);
export const percent = (chance: number): string => `${Math.round(100 * chance)}%`;
export const plural = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? "" : "s"}`;
export const sentences = (...parts: (string | false | undefined)[]): string =>
  parts.filter(Boolean).join(" ");
export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

/** Puts `place` in front of the message of what `work` throws. */
export function withPlace<Found>(place: string, work: () => Found): Found {
  try {
    return work();
  } catch (error) {
    throw new Error(`${place}: ${messageOf(error)}`, { cause: error });
  }
}
