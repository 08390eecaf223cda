// This file defines the board's spots, dots and lines.

/** A place is a spot or a dot, such as `e5`. */
export type Place = string;

/** This holds the spots that a push runs along, from its entry on. */
export interface Lane {
  dot: Place;
  entry: Place;
  spots: Place[];
}

export function coordinates(place: Place): [number, number] {
  const x = place.charCodeAt(0) - 101;
  return [x, Number(place[1]) - 5 + Math.max(0, x)];
}

const placeAt = (x: number, y: number): Place => `${"abcdefghi"[x + 4]}${y + 5 - Math.max(0, x)}`;
const ring = (x: number, y: number): number => Math.max(Math.abs(x), Math.abs(y), Math.abs(x - y));

const STEPS = [
  [1, 0],
  [0, -1],
  [-1, -1],
  [-1, 0],
  [0, 1],
  [1, 1],
] as const;

/** The dots are listed clockwise from the top. */
export const DOTS: Place[] = [];
export const LANES: Lane[] = [];
for (let i = 0, x = 0, y = 4; i < 24; ++i) {
  const dot = placeAt(x, y);
  DOTS.push(dot);
  for (const [dx, dy] of STEPS) {
    const spots: Place[] = [];
    for (let n = 1; ring(x + n * dx, y + n * dy) < 4; ++n)
      spots.push(placeAt(x + n * dx, y + n * dy));
    if (spots[0]) LANES.push({ dot, entry: spots[0], spots });
  }
  const [dx, dy] = STEPS[Math.floor(i / 4)] ?? [0, 0];
  [x, y] = [x + dx, y + dy];
}

export const SPOTS: Place[] = [...new Set(LANES.flatMap((lane) => lane.spots))];

/** Returns the dot, and the spots that a push moves pieces onto. */
export function pathOf(lane: Lane, pieces: ReadonlyMap<Place, unknown>): Place[] {
  return [lane.dot, ...lane.spots.slice(0, lane.spots.findIndex((spot) => !pieces.has(spot)) + 1)];
}
