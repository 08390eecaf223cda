// Says which rules and which model are in use, and what is wrong with them.
import { byId, setText } from "./dom.js";
import type { Engine } from "./engine.js";
import { rulesName, suits } from "./rules.js";

export function showEngine({ state, own, ownInUse }: Engine, rules: string): void {
  const progress = state.kind === "loading" ? `, loading… ${state.done ?? ""}` : "";
  setText("in-use", `${rulesName(rules)} · ${ownInUse?.name ?? "shipped model"}${progress}`);
  const isUnlearned = state.kind === "ready" && !suits(state.learned, rules, !ownInUse);
  setText("unlearned", isUnlearned ? "It has not learned these rules." : "");
  if (isUnlearned)
    byId("unlearned").title =
      `It has learned: ${state.learned.map(rulesName).join("; ") || "none"}`;
  byId("failure").hidden = state.kind !== "failed";
  if (state.kind === "failed") setText("failure-text", `${state.cause.replace(/^the /, "The ")}.`);
  byId("shipped").hidden = !own;
}

/** Returns the status line's text while the page waits for a search. */
export function waitingText({ state }: Engine): string {
  return {
    ready: "Thinking…",
    loading: "Waiting for the model to load…",
    failed: "The computer cannot play or analyse until that is mended.",
  }[state.kind];
}
