import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { run, temporaryFolder } from "../../npm/test/support.js";
import { flawedGame, hotSeat, phone, RACE, Tab } from "./support.js";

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
    for (const words of [
      `played ${mistake.played} (red)`,
      `lost ${points(mistake)} points. It ${mistake.explanation}. ${mistake.better} (green)`,
    ])
      assert.ok(text.includes(words), text);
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

test("a mistake is explained, and its lines are played step by step", async (context) => {
  const tab = await Tab.open(context, { link: `${RACE}&view=0&turns=h5` });
  await tab.says(/^White played h5 \(red\), a blunder .* It (lets|misses) .* e1-e5;x\S+ \(green\)/);
  const [stored, pieces] = [await tab.stored(), await tab.labels(".piece")];
  await tab.shoot("why");
  await tab.press("#lines :first-child");
  await tab.says(/^The mistake, step 1 of 2: White played h5\./);
  await tab.press("#next");
  await tab.says(/step 2 of 2: Black played c1-c5, .* captured 1 GIPF piece\. Black wins/);
  await tab.page.waitForSelector("#advice .captured");
  assert.equal((await tab.boxes("#advice .returns")).length, 4);
  await tab.shoot("refutation");
  await tab.press("#previous", "#previous");
  await tab.says(/a blunder/);

  for (const [selector, name] of [
    ["#lines :last-child", "The better line"],
    ["#best :first-child", "Line 1"],
  ]) {
    await tab.press(selector);
    await tab.says(new RegExp(`^${name}, step 1 of 1: White played e1-e5, .* White wins`));
    await tab.page.waitForSelector('[aria-label="white piece on e5"]');
    await tab.keys("Escape");
  }
  assert.deepEqual([await tab.stored(), await tab.labels(".piece")], [stored, pieces]);
});

test("Try again from here says whether the better turn was found", async (context) => {
  const tab = await Tab.open(context, {
    link: `${RACE}&view=0&turns=h5`,
    viewport: phone(390, 664),
  });
  await tab.says(/^Try again from here$/, "#resume");
  await tab.press("#resume");
  await tab.says(/^Find a better turn than h5\./);
  assert.deepEqual(await tab.boxes("#advice *"), []);
  await tab.push("i1", "h2");
  await tab.says(/^Not yet: h2 is a blunder\. It (lets|misses) .* Try another\./);
  await tab.shoot("try-again");
  await tab.push("e1", "e2");
  await tab.press("#take-confirm");
  await tab.says(/^You found it: e1-e5;x\S+ is the best turn\..* In this side line, White wins/);
  await tab.press("#main-line");
  assert.deepEqual(await tab.turns(), ["h5"]);
});

test("turns that share a push are drawn apart, with what sets them apart", async (context) => {
  const count = async (tab, selector) => (await tab.boxes(selector)).length;
  // Only the take differs: the mistake leaves Black's GIPF piece.
  const tab = await Tab.open(context, { link: `${RACE}&view=0&turns=e1-e5;xe2,e3,e4,e5` });
  await tab.says(/played e1-e5;xe2,e3,e4,e5 \(red\).* e1-e5;xe2,e3,e4,e5,Ge6\* \(green\)/);
  const [[green], [red]] = [await tab.boxes(".best .arrow"), await tab.boxes(".flaw .arrow")];
  assert.ok(Math.abs(green.x - red.x) > 10);
  assert.deepEqual([await count(tab, ".best .pip"), await count(tab, ".flaw .pip")], [4, 3]);
  await tab.shoot("another-take");

  // The extra push would make the row that wins.
  const start = "..../bbb.W/....../....(wt)bw/....../www.B/.... w 5 5 -";
  await tab.page.evaluate(
    (hash) => (location.hash = hash),
    `${hotSeat(start, "ultimate")}&view=0&turns=e9-e5;%2B0`,
  );
  await tab.says(/played e9-e5;\+0 \(red\)/);
  assert.deepEqual(await tab.texts(".flaw .badge-text"), ["??", "+0"]);

  await tab.page.evaluate(
    () => (location.hash = "v=3&rules=ultimate&you=both&view=4&turns=Gg6_Gf7_Pg7-e7_Gc6_d7"),
  );
  await tab.says(/played d7 \(red\)/);
  assert.deepEqual([await count(tab, ".flaw .single"), await count(tab, ".best .single")], [1, 0]);
  await tab.shoot("another-kind");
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
