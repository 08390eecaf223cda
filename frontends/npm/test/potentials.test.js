import assert from "node:assert/strict";
import { test } from "node:test";
import { Gipfel, GipfelError, run } from "./support.js";

const gipfel = await Gipfel.load();
const model = await gipfel.defaultModel("ultimate");
const TAMSK = ".W../...../....../....(wt)ww/....../...../..B. w 5 5 -";

test("each rule set gets the model that plays it", async () => {
  const base = await gipfel.defaultModel("basic reserve.black=13");
  const rules = "standard potentials.yinsh=3";
  assert.ok(base.rules.includes("basic") && model.rules.includes("ultimate"));
  assert.deepEqual((await gipfel.defaultModel(rules)).rules, model.rules);
  assert.throws(() => base.search(gipfel.newGame({ rules })), GipfelError);
  await assert.rejects(gipfel.defaultModel("chess"), GipfelError);
  assert.deepEqual(
    [{}, { rules }, { position: TAMSK }, { rules: "basic pie=true" }].map(
      (each) => gipfel.newGame(each).hasPotentials,
    ),
    [false, true, true, false],
  );
});

test("picks the native engine's turns through a game of Ultimate, and reads its record", () => {
  const game = gipfel.newGame({ rules: "ultimate" });
  let script = "setoption name Rules value ultimate\n";
  while (!game.winner && game.history().length < 80) {
    script += `position startpos moves ${game.history().join(" ")}\ngo nodes 50\n`;
    game.play(model.search(game, { simulations: 50 })[0].turn);
  }
  const native = [...run("gipfel-engine", [], script).matchAll(/^bestmove (.*)$/gm)];
  assert.deepEqual(
    game.history(),
    native.map((match) => match[1]),
  );
  assert.equal(gipfel.readGame(game.record()).position, game.position);
});

test("a turn is built part by part", () => {
  const game = gipfel.newGame({ rules: "ultimate", position: TAMSK });
  assert.deepEqual(game.nextParts(), ["x"]);
  assert.ok(game.nextParts("x").includes("e9-e5"));
  assert.ok(game.nextParts("x;e9-e5").includes("+0"));
  assert.match(game.positionAfter("x;e9-e5"), /\/\.\.\.\(wt\)www\/.* w 4 5/);
  assert.deepEqual(game.nextParts("x;e9-e5;+0"), ["xe5,e6,e7,e8"]);
  assert.deepEqual(game.nextParts("x;e9-e5;+0;xe5,e6,e7,e8"), []);
  assert.throws(() => game.nextParts("x;+0"), GipfelError);
  assert.equal(game.position, TAMSK);
  assert.deepEqual(gipfel.newGame().nextParts("x").sort(), gipfel.newGame().spellings().sort());
});
