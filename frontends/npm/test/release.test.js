// These tests make every call that release 0.1.0 offered, as a program of that time would. Tests
// are only added here.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Gipfel, GipfelError, packageUrl } from "./support.js";

const gipfel = await Gipfel.load();

test("0.1.0's calls on games", () => {
  const position = "b..w/...../....../w.....b/....../...../b..w w 12 13 -";
  const game = gipfel.newGame({ rules: "basic reserve.black=13", position });
  assert.deepEqual(
    [game.rules, game.position, game.mover, game.winner],
    ["basic reserve.black=13", position, "white", undefined],
  );
  assert.ok(game.legalTurns().includes("c2"));
  assert.equal(game.spellings().length, 42);
  game.play("c2");
  game.play("d2");
  game.undo();
  assert.deepEqual(game.history(), ["c2"]);
  for (const record of [game.record(), new TextEncoder().encode(game.record())])
    assert.equal(gipfel.readGame(record).position, game.position);
  assert.throws(() => game.play("c2"), GipfelError);
  game.free();
});

test("0.1.0's ways to load", async () => {
  for (const asSource of [(url) => url, (url) => readFileSync(url)]) {
    const own = await Gipfel.load(asSource(new URL("gipfel-wasm.wasm", packageUrl)));
    const model = await own.loadModel(asSource(new URL("default.safetensors", packageUrl)));
    assert.ok(model.rules.includes("standard"));
    model.free();
  }
});

test("0.1.0's calls on a model", async () => {
  const model = await gipfel.defaultModel();
  const game = gipfel.newGame();
  const { value, policy } = model.evaluate(game);
  assert.ok(Math.abs(value) < 1 && policy[0].probability >= 0);
  assert.deepEqual(
    policy.map(({ turn }) => turn),
    game.legalTurns(),
  );
  const puct = {
    exploration: 0.72,
    exploration_growth: 0.2,
    first_play_urgency: 0.12,
    policy_temperature: 2.5,
    choice_caution: 0.25,
    time_flexibility: 3,
    transpositions: true,
    tree_reuse: "timed",
    tree_megabytes: 64,
  };
  const signal = new AbortController().signal;
  for (const [best] of [
    model.search(game),
    model.search(game, { simulations: 50, level: 10, seed: 1, puct }),
    await model.think(game, { milliseconds: 20, signal, onProgress: () => {} }),
  ]) {
    assert.ok(game.legalTurns().includes(best.turn));
    assert.ok(best.winChance > 0 && best.winChance < 1 && Number.isInteger(best.visits));
    assert.equal(best.variation[0], best.turn);
  }
});
