import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Gipfel, run, temporaryFolder } from "./support.js";

const gipfel = await Gipfel.load();
const model = await gipfel.defaultModel();

test("analyses a game as the command does", async () => {
  for (const rules of ["standard", "ultimate"]) {
    const player = await gipfel.defaultModel(rules);
    const game = gipfel.newGame({ rules });
    while (!game.winner && game.history().length < 30)
      game.play(player.search(game, { level: 2, seed: 1 })[0].turn);
    const file = join(temporaryFolder(), "game.txt");
    writeFileSync(file, game.record());
    const { positions, mistakes } = JSON.parse(
      run("gipfel", ["analyze", file, "--json", "--simulations", "200"]),
    );
    const turns = await player.analyse(game, { simulations: 200 });
    assert.deepEqual(
      turns.map((each) => [each.turn, each.verdict, each.chanceLost, each.whiteWinChance]),
      positions
        .slice(0, -1)
        .map((at, i) => [at.played, at.verdict, at.chance_lost, positions[i + 1].white_win_chance]),
    );
    assert.ok(mistakes.length > 0);
    assert.deepEqual(
      turns
        .filter(({ verdict }) => verdict !== "sound")
        .map((each) => [each.explanation, each.refutation, each.betterLine]),
      mistakes.map((each) => [each.explanation, each.refutation, each.better_line]),
    );
  }
});

test("rates a position with the command's settings", async () => {
  const game = gipfel.newGame();
  const [{ best }] = JSON.parse(run("gipfel", ["analyze", game.position, "--json"])).positions;
  assert.deepEqual(
    (await model.rate(game)).slice(0, 3).map(({ turn, visits }) => [turn, visits]),
    best.map(({ turn, visits }) => [turn, visits]),
  );
});

test("a stopped analysis gives the turns that it has reviewed", async () => {
  const game = gipfel.readGame("rules: standard\nc2 d2 f2 g2");
  const stopper = new AbortController();
  const onTurn = (_, index) => index === 1 && stopper.abort();
  const turns = await model.analyse(game, { simulations: 50, signal: stopper.signal, onTurn });
  assert.deepEqual(turns, (await model.analyse(game, { simulations: 50 })).slice(0, 2));
  assert.equal(game.history().length, 4);
});

test("reviews a tried turn, and splits one into its stages", async () => {
  const game = gipfel.newGame({ position: "W.../...../....../.wwwB../....../...../.... w 9 9 -" });
  const [best] = await model.rate(game);
  assert.ok(game.review(best.turn, best).isBest);
  assert.equal(
    game.review("c2", best, { variation: ["e2"], winChance: 0.5 }).explanation,
    "misses a win at once",
  );
  assert.throws(() => game.review("c2", best), /reply/);
  const [push, take] = game.stages("e2;xe2,e3,e4,e5,e6");
  assert.deepEqual(push, { part: "e1-e2", position: game.position, taken: [] });
  assert.equal(take.position, game.positionAfter("x;e1-e2"));
  assert.deepEqual(take.taken.slice(3), [
    { spot: "e5", captured: false },
    { spot: "e6", captured: true },
  ]);
});
