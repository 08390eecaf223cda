import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Worker } from "node:worker_threads";
import { build, Gipfel, GipfelError, packageUrl, run } from "./support.js";

const gipfel = await Gipfel.load();
const model = await gipfel.defaultModel();

test("picks the native engine's turns through whole games", () => {
  for (const [rules, level] of [
    ["basic", 10],
    ["standard", 10],
    ["tournament", 10],
    ["standard", 2],
    ["tournament", 7],
  ]) {
    const game = gipfel.newGame({ rules });
    let script = `setoption name Rules value ${rules}\nsetoption name Level value ${level}\nsetoption name Seed value 5\n`;
    while (!game.winner && game.history().length < 150) {
      script += `position startpos moves ${game.history().join(" ")}\ngo nodes 300\n`;
      game.play(model.search(game, { simulations: 300, level, seed: 5 })[0].turn);
    }
    const native = [...run("gipfel-engine", [], script).matchAll(/^bestmove (.*)$/gm)].map(
      (match) => match[1],
    );
    assert.deepEqual(game.history(), native);
  }
});

test("bad input throws and changes nothing", async () => {
  const game = gipfel.readGame("1. c2 d2");
  assert.throws(() => game.play("c2"), /c2 is occupied/);
  assert.throws(() => gipfel.newGame({ rules: "chess" }), GipfelError);
  assert.throws(() => model.search(game, { level: 0 }), /level/);
  await assert.rejects(gipfel.loadModel(new Uint8Array(100)), /safetensors/);
  assert.deepEqual(game.history(), ["c2", "d2"]);
  game.free();
  assert.throws(() => game.play("f2"), GipfelError);
});

test("the policy covers the legal turns", () => {
  const { policy } = model.evaluate(gipfel.newGame());
  assert.equal(policy.length, 30);
  assert.ok(Math.abs(policy.reduce((sum, each) => sum + each.probability, 0) - 1) < 1e-5);
});

test("thinking gives what searching does, and can be stopped", async () => {
  const game = gipfel.newGame();
  assert.deepEqual(
    await model.think(game, { simulations: 20000 }),
    model.search(game, { simulations: 20000 }),
  );
  const stopper = new AbortController();
  const [best] = await model.think(game, {
    simulations: 0,
    signal: stopper.signal,
    onProgress: () => stopper.abort(),
  });
  assert.ok(game.legalTurns().includes(best.turn));
});

test("runs in a worker", async () => {
  const code = `import(${JSON.stringify(packageUrl)}).then(async ({ Gipfel }) =>
    require("node:worker_threads").parentPort.postMessage((await Gipfel.load()).newGame().mover))`;
  assert.deepEqual(await once(new Worker(code, { eval: true }), "message"), ["white"]);
});

test("adds under 1.2 MB to the models", () => {
  const folder = join(build, "web/package");
  const files = readdirSync(folder).filter((name) => !name.endsWith(".safetensors"));
  assert.ok(files.reduce((sum, name) => sum + statSync(join(folder, name)).size, 0) < 1.2e6);
});

test("a level with no seed plays a different game each time", () => {
  const game = gipfel.newGame();
  const turns = (seed) =>
    new Set(Array.from({ length: 30 }, () => model.search(game, { level: 1, seed })[0].turn));
  assert.ok(turns(undefined).size > 1);
  assert.equal(turns(0).size, 1);
});

test("reads rules as YAML spells them", () => {
  const { rules } = gipfel.newGame({ rules: "{base: basic, reserve: {black: 13}}" });
  assert.equal(rules, "basic reserve.black=13");
});

test("says once that the model has not learned some rules", (context) => {
  const warn = context.mock.method(console, "warn", () => {});
  const games = ["basic", "basic row_length=3"].map((rules) => gipfel.newGame({ rules }));
  assert.deepEqual(
    games.map((game) => model.hasLearned(game)),
    [true, false],
  );
  for (const game of [...games, ...games]) model.search(game, { simulations: 1 });
  assert.equal(warn.mock.callCount(), 1);
  assert.match(warn.mock.calls[0].arguments[0], /not learned the rules 'basic row_length=3'/);
});

test("reads every game of a file, with its names and result", () => {
  const text = '(;SU[chess])(;SU[gipf]P1[id "Bo"];P1[1 WinOnTime])';
  assert.throws(() => gipfel.readGames(text), /chess/);
  const bad = [];
  const [game] = gipfel.readGames(text, (_, index) => bad.push(index));
  assert.deepEqual(
    [bad, game.players, game.outcome, game.winner, game.result],
    [[0], { white: "", black: "Bo" }, "black", undefined, "Black wins on time"],
  );
  assert.throws(() => gipfel.readGames(`<gipfgame>${"<a>".repeat(2999)}`), /XML is broken/);
});

test("searches only some turns, and knows mirror images", async () => {
  const own = await Gipfel.load();
  const after = (turn) => own.readGame(`rules: standard\n${turn}`);
  assert.deepEqual(
    [after("d2").mirrors(after("f2")), after("d2").mirrors(after("c2"))],
    [true, false],
  );
  const turns = (await own.defaultModel()).search(own.newGame(), { among: ["d2", "c2"] });
  assert.deepEqual(turns.map(({ turn }) => turn).sort(), ["c2", "d2"]);
});
