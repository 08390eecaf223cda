// These tests play games with potentials. None depends on which turns the model plays.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { EVERY_POTENTIAL, hotSeat, phone, site, Tab } from "./support.js";

const PHONE = phone(390, 664);

/** White is to move, and each side has a GIPF piece out of the way. */
function ultimate(context, columns, rest = "5 5 -") {
  const link = hotSeat(`.W../${columns}/...../..B. w ${rest}`, "ultimate");
  return Tab.open(context, { link, viewport: PHONE });
}

async function assertPlayed(tab, turn) {
  await tab.says(/Black's turn|White wins/);
  assert.equal((await tab.turns()).at(-1), turn);
}

test("a whole game of Ultimate, by touch on a phone", async (context) => {
  const tab = await Tab.open(context, { viewport: PHONE });
  await tab.newGame({ base: "ultimate" });
  const pressOne = async (selector, step) => {
    const labels = await tab.labels(selector);
    if (labels.length > 0) await tab.press(`[aria-label="${labels[(7 * step) % labels.length]}"]`);
    return labels.length > 0;
  };
  for (let step = 0; ; ++step) {
    const said = await tab.says(/yellow dot|circled piece|choice|You won|You lost/);
    if (/You won|You lost/.test(said)) break;
    if (step === 16) await tab.shoot("ultimate");
    if (/choice/.test(said)) {
      await pressOne("#board .hit", step);
      await tab.press("#take-confirm");
    } else if (step > 8 && (await pressOne('[aria-label^="use "]', step))) {
      await pressOne('[aria-label^="move "]', step);
    } else {
      const kinds = await tab.page.$$eval("#entry:not([hidden]) input", (all) =>
        all.map(({ id }) => id).filter((id) => !/gipf|single/.test(id)),
      );
      if (step > 2 && kinds.length > 0) await tab.press(`#${kinds[step % kinds.length]}`);
      await pressOne('[aria-label^="dot "]', step);
      await pressOne('[aria-label^="push "]', step);
    }
  }
  const { game, link } = await tab.shared();
  await tab.says(new RegExp(game.result));
  assert.deepEqual([game.rules, game.history()], ["ultimate", await tab.turns()]);
  assert.ok(game.winner && game.history().some((turn, i) => i % 2 === 0 && /^[TZDYP]/.test(turn)));
  assert.match(link, /^v=3&/);
  const friend = await Tab.open(context, { link });
  assert.deepEqual(await friend.labels(".piece"), await tab.labels(".piece"));
});

test("potentials on a base: the hand is shown, spent and given up", async (context) => {
  const tab = await Tab.open(context, { viewport: PHONE });
  await tab.press("#new");
  await tab.shoot("new-game-phone");
  await tab.press("[value=ultimate]");
  await tab.says(
    /TAMSK earns .*ZÈRTZ jumps .*DVONN covers .*YINSH slides .*PÜNCT covers/,
    "#counts",
  );
  await tab.keys("Escape");
  await tab.press("#help");
  assert.equal((await tab.texts("#kinds li")).length, 5);
  await tab.page.$eval("#kinds", (list) => list.scrollIntoView({ block: "center" }));
  await tab.shoot("help-phone");
  await tab.keys("Escape");
  await tab.newGame({ base: "standard", human: "both", potentials: { zertz: 3, yinsh: 6 } });
  await tab.says(/^Standard \+ 3 ZÈRTZ \+ 6 YINSH/, "#in-use");
  assert.deepEqual(await tab.texts("#entry label"), ["ZZÈRTZ", "YYINSH", "Single"]);
  await tab.press("#enter-yinsh");
  await tab.says(/YINSH slides/);
  await tab.push("c1", "c2");
  await tab.says(/Black's turn/);
  await tab.press("#enter-single");
  await tab.says(/gives up the 9 potentials/);
  await tab.push("g1", "g2");
  await tab.says(/^Black gave up the 9 potentials in hand by entering a single\. White's turn/);
  await tab.press(".hand");
  await tab.says(/^In hand: 3 ZÈRTZ, 5 YINSH\. ZÈRTZ jumps .* YINSH slides/, "#notice");
  await tab.reload();
  assert.deepEqual(await tab.turns(), ["Yc2", "g2"]);
  assert.deepEqual(await tab.labels(".hand"), ["In hand: 3 ZÈRTZ, 5 YINSH"]);

  await tab.newGame({ base: "ultimate", handicap: "black 2" });
  assert.equal((await tab.shared()).game.rules, "ultimate reserve.black=23");
});

test("each kind is used by a tap on it and on its target, or is typed", async (context) => {
  const tab = await Tab.open(context, { link: EVERY_POTENTIAL, viewport: PHONE });
  for (const [from, to, name] of [
    ["c2", "c4", "YINSH"],
    ["e2", "e4", "ZÈRTZ"],
    ["f3", "f4", "DVONN"],
    ["d4", "d5", "PÜNCT"],
  ]) {
    await tab.use(from, to);
    await assertPlayed(tab, `${from}>${to}`);
    await tab.says(new RegExp(`^White used ${name}`));
    await tab.press("#undo");
  }
  await tab.press('[aria-label="use the potential on d4"]', "#cover-gipf", '[aria-label^="move "]');
  await assertPlayed(tab, "d4>Gd5");
  await tab.press('[aria-label="white GIPF piece on d5, over a black GIPF piece"]');
  await tab.says(/^White GIPF piece on d5, over a black GIPF piece\.$/, "#notice");
  await tab.press("#notice", "#undo");
  await tab.type("e9-e5;+h3");
  await assertPlayed(tab, "e9-e5;+h3");
});

test("with an empty reserve, a potential is used by keyboard", async (context) => {
  const tab = await ultimate(context, "...../(wz)b..../......./......", "0 5 -");
  await tab.says(/Tap a circled piece/);
  await tab.page.focus("#help");
  await tab.keys("Tab", "Enter", "Escape", "Enter", "Enter");
  await assertPlayed(tab, "d2>d4");
});

test("TAMSK's extra push is made or declined, after the move or before it", async (context) => {
  const tab = await ultimate(context, "...../....../....(wt)ww/......");
  await tab.push("e9", "e8");
  await tab.says(/extra push/);
  await tab.push("i1", "h2");
  await assertPlayed(tab, "e9-e5;+h2;xe5,e6,e7,e8");
  await tab.press("#undo");
  await tab.push("e9", "e8");
  await tab.press("#decline");
  await assertPlayed(tab, "e9-e5;+0;xe5,e6,e7,e8");

  const other = await ultimate(context, "...../....../...(wt).../......");
  await other.says(/extra push/);
  await other.push("c1", "c2");
  await other.says(/^Tap a yellow dot, or drag/);
  await other.push("g1", "g2");
  await assertPlayed(other, "+c2;g2");
});

test("no part is offered that leaves no move", async (context) => {
  // ZÈRTZ has nothing to jump until the extra push puts something beside it.
  const tab = await ultimate(context, "...../....../...(wt).../(wz).....", "0 5 -");
  await tab.says(/extra push/);
  assert.ok(!(await tab.isShown("#decline")));
  assert.ok(!(await tab.labels(".hit")).includes("dot a1"));
  await tab.push("g1", "g2");
  await tab.says(/Tap a circled piece/);
});

test("a loaded piece may stay in its row, or go", async (context) => {
  const tab = await ultimate(context, "...../.w(wz)w../......./......");
  await tab.push("d1", "d2");
  await tab.says(/Take back 3 pieces\. The loaded piece on d4 will stay/);
  await tab.press('[aria-label="take d4"]');
  await tab.says(/Take back 4 pieces, and lose 1 potential \(ZÈRTZ\)/);
  const [letter] = await tab.boxes('[aria-label$="ZÈRTZ on d4"] .letter');
  const [seal] = await tab.boxes('[data-control="take d4"] .seal');
  assert.ok(seal.right < letter.left + letter.width / 2, "the mark leaves the kind in sight");
  await tab.shoot("loaded-take");
  await tab.press("#take-confirm");
  await assertPlayed(tab, "d2;xd2,d3,Zd4,d5");
});

test("a spot is taken from twice", async (context) => {
  const tab = await ultimate(context, "....w/.www(Wb)./....w../...w..");
  await tab.push("d1", "d2");
  await tab.says(/choice/);
  const fates = () =>
    tab.page.$$eval('[data-control="take d6"] .fate', (all) =>
      all.map((each) => each.classList[1]),
    );
  assert.deepEqual(await fates(), ["captured", "stays"]);
  await tab.shoot("once");
  await tab.press('[aria-label="take 2 pieces from d6"]');
  assert.deepEqual(await fates(), ["captured", "returns"]);
  await tab.says(/and 1 GIPF piece, and capture 1 piece/);
  await tab.shoot("twice");
  await tab.press("#take-confirm");
  await assertPlayed(tab, "d2;xc6,d2,d3,d4,d5,d6*,Gd6,e6,f5");
});

test("a hint gives the next part of the turn", async (context) => {
  const tab = await Tab.open(context, { link: EVERY_POTENTIAL });
  await tab.press("#hint");
  await tab.says(/^Try [GTZDYP]?[a-i]\d.* chance/);
  assert.ok((await tab.boxes(".badge")).length > 0);
  await tab.push("e9", "e8");
  await tab.says(/extra push/);
  await tab.press("#hint");
  await tab.says(/^(Try \+|Decline the extra push).* chance/);
});

test("a hint says which piece it selects, and what that gives up", async (context) => {
  // The search is told to name a single, which the shipped model seldom would.
  const prepare = () => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (request) {
      const kept = [{ text: "x" }, { text: "a1-b2" }];
      post.call(
        this,
        request.options ? { ...request, options: { simulations: 2, kept } } : request,
      );
    };
  };
  const tab = await Tab.open(context, { link: "v=3&rules=ultimate&turns=Ge2_Ge8", prepare });
  await tab.press("#hint");
  await tab.says(
    /^Try b2\. The next piece to enter is now a single\. .* gives up the 15 potentials/,
  );
  assert.ok(await tab.get("#enter-single", "checked"));
});

test("Ultimate's opening is guided, and a potential warns that it ends GIPF entry", async (context) => {
  const tab = await Tab.open(context, { link: "v=3&rules=ultimate&you=both", viewport: PHONE });
  await tab.says(/Start with 3 GIPF pieces or more.* You have 0/);
  await tab.type("Ge2", "Ge8");
  await tab.says(/You have 1\./);
  await tab.shoot("opening");
  await tab.press("#enter-yinsh");
  await tab.says(
    /^After a potential you can bring in no more GIPF pieces, and you have 1\./,
    "#status.warning",
  );
});

test("a win by covering says so", async (context) => {
  const link =
    "v=3&rules=ultimate&you=white&level=2&seed=3&turns=Gh4_Gc6_Pg2_Pi4-g4_Pi3-g5_g5%3EGg4";
  const tab = await Tab.open(context, { link });
  await tab.says(/You lost\. Black wins: White's last GIPF piece is covered\./);
});

test("a record is analysed", async (context) => {
  const tab = await Tab.open(context, { link: `${EVERY_POTENTIAL}&turns=c2>c4` });
  const { game } = await tab.shared();
  await tab.upload("game.txt", game.record());
  await tab.rated();
  await tab.says(/White used YINSH\. Black to move, with a \d+% chance/);
  await tab.press("#previous");
  assert.ok((await tab.boxes(".badge")).length > 0);
  await tab.shoot("potentials-analysis");
});

test("one's own model plays only the games that it has inputs for", async (context) => {
  const tab = await Tab.open(context, { link: "v=3&rules=ultimate" });
  await tab.upload("mine.safetensors", readFileSync(join(site, "default.safetensors")));
  await tab.says(/plays the games without potentials/, "#notice");
  await tab.reload();
  await tab.says(/^Ultimate · shipped model$/, "#in-use");
  await tab.type("Ge2");
  await tab.says(/Your turn/);
  await tab.newGame({ base: "basic" });
  await tab.says(/^Basic · mine.safetensors$/, "#in-use");
});
