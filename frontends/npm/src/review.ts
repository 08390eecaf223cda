import type { Bridge } from "./bridge.js";

export type Verdict = "sound" | "inaccuracy" | "mistake" | "blunder";

/** This is what analysis says of one turn. A sound turn has no explanation and no lines. */
export interface Review {
  verdict: Verdict;
  /** This is White's chance after the turn, from 0 to 1. */
  whiteWinChance: number;
  /** The mover lost this much of their chance. */
  chanceLost: number;
  /** The turn is the search's choice, or its mirror image. */
  isBest: boolean;
  /** The turn is its subject, as in `lets Black capture a GIPF piece in two turns`. */
  explanation: string;
  /** The refutation is the turn, and those that punish it. */
  refutation: string[];
  /** The better line is the search's choice, and the turns expected after it. */
  betterLine: string[];
}

/**
 * Reads a `gipfel_review`, whose fields lie in the order of gipfel.h.
 * @internal
 */
export function reviewAt({ module }: Bridge, pointer: number): Review {
  const fields = new DataView(module.HEAPU8.buffer, pointer);
  const text = (offset: number): string => module.UTF8ToString(fields.getUint32(offset, true));
  return {
    whiteWinChance: fields.getFloat64(0, true),
    chanceLost: fields.getFloat64(8, true),
    isBest: fields.getInt32(16, true) === 1,
    verdict: text(20) as Verdict,
    explanation: text(24),
    refutation: text(28).split(" ").filter(Boolean),
    betterLine: text(32).split(" ").filter(Boolean),
  };
}
