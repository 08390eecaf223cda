// These tests play whole games, and the parts of a turn.
import assert from "node:assert/strict";
import { test } from "node:test";
import { BEFORE_A_ROW, EMULATING, hotSeat, phone, stallAnimations, Tab } from "./support.js";

const STANDING_ROW = hotSeat("..../...../....../.WWWW../....../...../B..B w 5 8 -");
const ROW_WAITING = hotSeat("W.../...../....../wwwW.../....../...../B..B w 5 8 -");

/** `push` makes one push; any choice of take is varied and confirmed with `press`. */
async function playToTheEnd(tab, push, press = (selector) => tab.press(selector)) {
  const said = [];
  for (let step = 0; ; ++step) {
    said.push(await tab.says(/yellow dot|choice|You won|You lost/));
    if (/You won|You lost/.test(said.at(-1))) return said.join("\n");
    if (/choice/.test(said.at(-1))) {
      if (step % 2) await press("#take-next");
      await press("#take-confirm");
    } else {
      if (step === 3 && (await tab.isShown("#entry"))) await tab.press("#enter-single");
      await push(step);
    }
  }
}

async function assertFinished(tab, rules, human) {
  const { game } = await tab.shared();
  assert.equal(game.rules, rules);
  await tab.says(new RegExp(`${game.winner === human ? "You won!" : "You lost."} ${game.result}`));
  assert.deepEqual(await tab.turns(), game.history());
  assert.equal(
    (await tab.texts(".piece")).length,
    game.position.split(" ")[0].match(/[wb]/gi).length,
  );
}

const pushBy = (tab) => async (step) => {
  const dots = await tab.page.$$eval('[aria-label^="dot "]', (all) =>
    all.map((dot) => dot.ariaLabel),
  );
  await tab.press(`[aria-label="${dots[(7 * step) % dots.length]}"]`, '[aria-label^="push "]');
};

test("a whole Standard game by mouse, with its takes in words", async (context) => {
  const tab = await Tab.open(context);
  await tab.newGame({ base: "standard", level: 6 });
  assert.match(await playToTheEnd(tab, pushBy(tab)), /Black took back \d pieces?.*captured/);
  await assertFinished(tab, "standard", "white");
});

test("a whole Tournament game as Black, by touch on a phone", async (context) => {
  const tab = await Tab.open(context, { viewport: phone(390, 664) });
  await tab.newGame({ base: "tournament", human: "black", level: 4 });
  await playToTheEnd(tab, pushBy(tab));
  await tab.shoot("phone-end");
  await assertFinished(tab, "tournament", "black");
});

test("a whole Basic game with a handicap, by keyboard", async (context) => {
  const tab = await Tab.open(context);
  await tab.newGame({ base: "basic", handicap: "white 2", level: 6 });
  await tab.page.focus("#help");
  await tab.keys("Tab");
  const push = () => tab.keys("ArrowRight", "ArrowRight", "Enter", "ArrowLeft", "Enter");
  await playToTheEnd(tab, push, (selector) =>
    tab.page.focus(selector).then(() => tab.keys("Enter")),
  );
  await assertFinished(tab, "basic reserve.white=14", "white");
});

test("a first visit is Basic at level 1, and New game remembers its choices", async (context) => {
  const tab = await Tab.open(context);
  await tab.says(/^Basic · shipped model$/, "#in-use");
  await tab.says(/^Level 1$/, "#far b");
  await tab.newGame({ base: "tournament", human: "black", handicap: "black 2", level: 7 });
  await tab.reload();
  await tab.press("#new");
  await tab.shoot("new-game");
  assert.deepEqual(await tab.page.$eval("#new-form", (form) => [...new FormData(form).values()]), [
    "1",
    "tournament",
    "black",
    "black 2",
    "7",
    ...Array(5).fill("0"),
  ]);
});

test("Undo and Esc withdraw only the unfinished turn, and Redo follows Undo", async (context) => {
  const tab = await Tab.open(context, { link: BEFORE_A_ROW.replace("both", "white") });
  for (const withdraw of [() => tab.press("#undo"), () => tab.keys("Escape")]) {
    await tab.push("e1", "e2");
    await tab.says(/choice/);
    await withdraw();
    await tab.says(/yellow dot/);
    await tab.press('[aria-label="dot e1"]');
    await withdraw();
    await tab.says(/yellow dot/);
    assert.equal(await tab.depth(), 4);
  }
  await tab.press("#undo");
  assert.deepEqual([await tab.depth(), (await tab.turns()).length], [2, 4]);
  await tab.press("#redo");
  assert.equal(await tab.depth(), 4);
});

test("Undo during one's own push", EMULATING, async (context) => {
  const tab = await Tab.open(context, { link: BEFORE_A_ROW.replace("both", "white") });
  await tab.animate();
  await tab.press('[aria-label="dot a1"]');
  const isMoving = await tab.page.evaluate(async () => {
    document
      .querySelector('[aria-label^="push "]')
      .dispatchEvent(new MouseEvent("click", { bubbles: true }));
    await new Promise((resolve) => setTimeout(resolve));
    const animations = document
      .getAnimations()
      .filter((each) => each.effect.target.matches(".piece"));
    document.querySelector("#undo").click();
    await Promise.allSettled(animations.map((each) => each.finished));
    return animations.length > 0;
  });
  assert.ok(isMoving);
  await tab.says(/Your turn/);
  assert.deepEqual([await tab.depth(), (await tab.turns()).length], [4, 4]);
});

test("tapping a GIPF piece in a row changes whether it goes", async (context) => {
  const tab = await Tab.open(context, { link: BEFORE_A_ROW });
  await tab.push("e1", "e2");
  await tab.says(/Take back 3 pieces\. The GIPF piece on e5 will stay/);
  assert.deepEqual(await tab.texts(".tag"), ["e5"]);
  await tab.press('[aria-label="take e5"]', "#take-confirm");
  await tab.says(/White took back 3 pieces and 1 GIPF piece\. Black's turn/);
  assert.equal((await tab.turns()).at(-1), "e1-e5;xe2,e3,e4,Ge5");
});

test("a hint keeps the part of the turn that is made", async (context) => {
  const tab = await Tab.open(context, { link: BEFORE_A_ROW });
  await tab.push("e1", "e2");
  await tab.press("#hint");
  await tab.says(/best take is marked/);
  await tab.press("#take-confirm");
  await tab.says(/Black's turn/);
  assert.match((await tab.turns()).at(-1), /^e1-e5;x/);

  // The GIPF piece goes, which the search would not choose.
  const other = await Tab.open(context, { link: ROW_WAITING });
  await other.press('[aria-label="take e5"]', "#take-confirm");
  await other.says(/yellow dot/);
  await other.press("#hint");
  assert.doesNotMatch(await other.says(/^Try /), /take back/);
  const [[badge], dots] = [await other.boxes(".badge"), await other.boxes(".open-dot")];
  for (const dot of dots)
    assert.ok(
      Math.hypot(
        dot.x + dot.width / 2 - badge.x - badge.width / 2,
        dot.y + dot.height / 2 - badge.y - badge.height / 2,
      ) >
        (dot.width + badge.width) / 2,
    );
});

test("a double tap presses no control that has come under the finger", async (context) => {
  // Do it makes way for the choice of the piece to enter.
  const link = hotSeat("W.../...../....../wwwW.../....../...../B..B w 5 8 w");
  const tab = await Tab.open(context, { link });
  await tab.doubleTap("#take-confirm", /yellow dot/);
  assert.ok(await tab.get("#enter-gipf", "checked"));
  await tab.doubleTap("#analyse", /to move/);
  assert.ok(await tab.isShown("#leave"));
  await tab.doubleTap("#leave", /You took back 3 pieces/);
  assert.ok(await tab.isShown("#analyse"));

  // The same control can still be pressed twice.
  await tab.doubleTap('[aria-label="dot a1"]', /along an arrow/);
  await tab.page.waitForSelector("#moves .turn");
  assert.equal((await tab.turns())[0], "xe2,e3,e4;Ga1-c3");
});

test("an unfinished turn survives analysis, with its marks", async (context) => {
  const tab = await Tab.open(context, { link: BEFORE_A_ROW });
  const buttons = await tab.boxes("#actions button");
  await tab.push("e1", "e2");
  await tab.press('[aria-label="take e5"]');
  assert.deepEqual(await tab.boxes("#actions button"), buttons);
  await tab.press("#analyse", "#previous");
  await tab.keys("Escape", "u");
  await tab.press("#leave", "#take-confirm");
  await tab.says(/Black's turn/);
  assert.equal((await tab.turns()).at(-1), "e1-e5;xe2,e3,e4,Ge5");
});

test("A during a turn's animation keeps the turn", async (context) => {
  const tab = await Tab.open(context, { link: "v=1&you=both", prepare: stallAnimations });
  await tab.push("a1", "b2");
  await tab.page.waitForSelector('[aria-label="white piece on a1"]');
  assert.deepEqual(await tab.turns(), []);
  await tab.keys("a");
  await tab.says(/Black to move/);
  assert.deepEqual(await tab.turns(), ["a1-c3"]);
});

test("Enter on Undo and Redo keeps the focus, also past a turn that opens with a take", async (context) => {
  const tab = await Tab.open(context, {
    link: `${hotSeat("W.../...../....../wwwW.../....../...../B..B b 5 8 -")}&turns=c2_xe2,e3,e4;g2`,
  });
  await tab.page.$eval('[aria-label="dot e1"]', (dot) => dot.focus());
  await tab.keys("Enter", "Escape");
  const pressAndSee = async (id, depth, pattern) => {
    await tab.keys("Enter");
    await tab.says(pattern);
    assert.deepEqual([await tab.depth(), await tab.get(":focus", "id")], [depth, id]);
  };
  await tab.page.focus("#undo");
  await pressAndSee("undo", 1, /choice/);
  assert.ok(await tab.isShown("#redo"));
  await pressAndSee("undo", 0, /yellow dot/);
  await pressAndSee("undo", 0, /yellow dot/);
  await tab.page.focus("#redo");
  await pressAndSee("redo", 1, /choice/);
  await pressAndSee("redo", 2, /yellow dot/);

  // A dot that is picked and let go leaves nothing for Undo to withdraw.
  await tab.press('[aria-label="dot d1"]', '[aria-label="dot d1"]', "#undo");
  assert.equal(await tab.depth(), 1);
  await tab.press("#undo");
  assert.equal(await tab.depth(), 0);
});

test("all of an arrow pushes, from its tail to its tip", async (context) => {
  const tab = await Tab.open(context, { link: "v=1&you=both" });
  for (const along of [28, 45, 85]) {
    await tab.press('[aria-label="dot d1"]');
    const point = await tab.page.$eval(
      '[data-control="push from d1 to d2"] .arrow',
      (arrow, x) => new DOMPoint(x, 0).matrixTransform(arrow.getScreenCTM()).toJSON(),
      along,
    );
    await tab.page.mouse.click(point.x, point.y);
    assert.match(await tab.says(/'s turn/), /^Black/, `at ${along}`);
    await tab.press("#undo");
  }
});

test("the list keeps each turn whole, on one line", async (context) => {
  const tab = await Tab.open(context, { link: `${BEFORE_A_ROW}_e1-e5;xe2,e3,e4,Ge5_g2_b4` });
  const shapes = await tab.page.$$eval("#moves .turn", (all) =>
    all.map((each) => [each.offsetHeight, each.scrollWidth > each.clientWidth]),
  );
  assert.deepEqual(shapes, Array(7).fill([shapes[0][0], false]));
  const lefts = (await tab.boxes("#moves .turn")).map(({ left }) => left);
  assert.deepEqual(lefts.slice(4), lefts.slice(0, 3));
});

test("what New game offers is named in words, and only other rules get a warning", async (context) => {
  const tab = await Tab.open(context);
  const assertNamed = async (name, warning = "") => {
    await tab.says(new RegExp(`^${name.replaceAll("+", "\\+")} · shipped model$`), "#in-use");
    assert.deepEqual(await tab.texts("#unlearned"), [warning]);
  };
  await tab.newGame({ base: "tournament", handicap: "white 3" });
  await assertNamed("Tournament, White has 3 more pieces");
  await tab.newGame({ base: "basic", handicap: "black 1", potentials: { dvonn: 2, yinsh: 6 } });
  await assertNamed("Basic + 2 DVONN + 6 YINSH, Black has 1 more piece");
  await tab.page.evaluate(() => (location.hash = "v=2&rules=basic+row_length%3D3"));
  await assertNamed("Basic, rows of 3", "It has not learned these rules.");
});

test("Rules explains Tournament's entry and every sign of a turn", async (context) => {
  const tab = await Tab.open(context);
  await tab.press("#help");
  await tab.says(/Tournament[^]*first piece must be a GIPF piece/, "#help-dialog");
  const examples = (await tab.texts("#notation dt")).join(" ");
  for (const sign of ["+h", "+0", ">", "x", "*"]) assert.ok(examples.includes(sign), sign);
  await tab.page.$eval("#notation", (list) => list.scrollIntoView());
  await tab.shoot("notation");
});

test("each turn starts with a GIPF piece selected", async (context) => {
  const tab = await Tab.open(context, { link: "v=1&rules=tournament&you=both&turns=Ge2_Ge8" });
  await tab.press("#enter-single");
  await tab.push("a1", "b2");
  await tab.says(/Black's turn/);
  await tab.push("i1", "h2");
  await tab.says(/White's turn/);
  assert.deepEqual((await tab.turns()).slice(2), ["b2", "Gh2"]);
  await tab.press("#undo", "#enter-single", "#undo");
  assert.ok(await tab.get("#enter-gipf", "checked"));
});

test("a standing row of GIPF pieces is offered, and not asked about", async (context) => {
  const tab = await Tab.open(context, { link: STANDING_ROW });
  await tab.push("a1", "b2");
  await tab.says(/Black's turn/);
  assert.deepEqual(await tab.turns(), ["b2"]);

  await tab.press("#undo", "#take-now");
  await tab.says(/Leave the row/);
  await tab.press("#take-confirm");
  await tab.push("a1", "b2");
  await tab.says(/Black's turn/);

  await tab.press("#undo", "#take-later");
  await tab.push("a1", "b2");
  await tab.press('[aria-label="take e3"]', "#take-confirm");
  await tab.says(/Black's turn/);
  assert.deepEqual(await tab.turns(), ["b2;xGe3"]);
});

test("the trail names no dot that the piece did not come from", async (context) => {
  const tab = await Tab.open(context, { link: "v=1&you=both" });
  await tab.push("c1", "d2");
  await tab.says(/Black's turn/);
  assert.deepEqual(
    [(await tab.boxes(".trail")).length, (await tab.boxes(".arrival")).length],
    [0, 1],
  );
  await tab.push("c1", "d2");
  await tab.says(/White's turn/);
  const [[trail], [dot]] = [await tab.boxes(".trail"), await tab.boxes('[aria-label="dot c1"]')];
  assert.ok(trail.left > dot.left && trail.left < dot.right);
});
