import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { run, temporaryFolder } from "../../npm/test/support.js";
import { flawedGame, Tab } from "./support.js";

const game = await flawedGame(36);

async function analysed(context) {
  const tab = await Tab.open(context);
  await tab.upload("game.txt", game.record());
  await tab.rated();
  return tab;
}

test("it marks the mistakes that gipfel analyze does, the worst first", async (context) => {
  const file = join(temporaryFolder(), "game.txt");
  writeFileSync(file, game.record());
  const { mistakes } = JSON.parse(run("gipfel", ["analyze", file, "--json"]));
  mistakes.sort((a, b) => b.chance_lost - a.chance_lost);
  assert.ok(mistakes.length > 1);
  const signs = { inaccuracy: "?!", mistake: "?", blunder: "??" };
  const points = (mistake) => Math.round(100 * mistake.chance_lost);
  const tab = await analysed(context);
  assert.deepEqual(
    await tab.texts("#mistakes button"),
    mistakes.map((each) => `${each.turn}. ${each.played}${signs[each.verdict]} −${points(each)}`),
  );
  await tab.says(/^[^?]*to move, with a \d+% chance\.$/);

  const assertShows = async (mistake) => {
    const text = await tab.says(/was better/);
    const push = (turn) => turn.replace(/;?x[^;]*;?/g, "");
    assert.match(
      text,
      new RegExp(
        `played .*${push(mistake.played)}.* lost ${points(mistake)} points\\. .*${push(mistake.better)}`,
      ),
    );
  };
  for (const mistake of mistakes.slice(0, 2)) {
    await tab.press("#worst");
    await assertShows(mistake);
  }
  await tab.press(`#moves li:nth-child(${mistakes[0].turn}) .turn`);
  await assertShows(mistakes[0]);
  await tab.shoot("analysis");

  await tab.press("#moves li:first-child .turn");
  for (let depth = 1; depth < 36; ++depth) {
    const badges = await tab.boxes(".badge");
    assert.ok(badges.length > 0);
    badges.forEach((one, i) => {
      for (const other of badges.slice(0, i))
        assert.ok(Math.hypot(one.x - other.x, one.y - other.y) >= 0.9 * one.width, `at ${depth}`);
    });
    await tab.keys("ArrowRight");
  }
});

test("a reload and a link keep the position in view", async (context) => {
  const tab = await Tab.open(context, { link: "v=1&you=both&turns=c2_d2_f2" });
  await tab.press("#analyse", "#previous", "#previous");
  await tab.reload();
  for (const each of [tab, await Tab.open(context, { link: (await tab.shared()).link })]) {
    await each.page.bringToFront();
    await each.says(/Black to move/);
    assert.deepEqual([await each.depth(), (await each.turns()).length], [1, 3]);
  }
});

test("Play from here gives the side to move, whichever that is", async (context) => {
  for (const [back, colour] of [
    [0, "white"],
    [1, "black"],
    [2, "white"],
  ]) {
    const tab = await Tab.open(context);
    await tab.upload("game.txt", "c2 d2 f2 g2");
    await tab.says(/to move/);
    await tab.press(...Array(back).fill("#previous"), "#resume");
    await tab.page.waitForSelector(`#near.to-move .reserve.${colour}`);
    await tab.type("b3");
    await tab.says(/Your turn/);
    assert.equal(await tab.depth(), 6 - back);
  }
});
