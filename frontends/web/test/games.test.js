// These tests check that no game is lost: side lines, recent games, links, files and models.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { address, gipfel, site, stallAnimations, Tab } from "./support.js";

const RESIGNED = `gipfel-record: 1
rules: standard
white: Anna <b>
black: Ben
result: white wins
note: Black resigned
c2 d2 f2 g2 b3
`;

/** Returns a safetensors file with no tensors. */
function safetensors(metadata) {
  const header = Buffer.from(JSON.stringify({ __metadata__: metadata }));
  const length = Buffer.alloc(8);
  length.writeUInt32LE(header.length);
  return Buffer.concat([length, header]);
}

test("Play from here makes a side line, with a way back", async (context) => {
  const tab = await Tab.open(context);
  await tab.upload("game.txt", RESIGNED);
  await tab.says(/White wins: Black resigned/);
  await tab.press("#resume");
  await tab.says(/Your turn/);
  assert.deepEqual(await tab.texts(".tray b"), ["Level 1, as Anna <b>", "You, as Ben"]);
  await tab.page.select("#against", "3");
  await tab.says(/^Level 3, as Anna/, "#far b");
  await tab.press("#analyse");
  assert.equal(await tab.says(/resigned/), "White wins: Black resigned.");
  assert.deepEqual(await tab.texts(".tray b"), ["Anna <b>", "Ben"]);

  await tab.press("#previous", "#previous", "#resume");
  await tab.type("b4");
  await tab.says(/Your turn/);
  const side = await tab.turns();
  assert.deepEqual([side.slice(0, 4), side.length], [["c2", "d2", "f2", "b4"], 5]);
  assert.equal((await tab.shared()).game.result, "unfinished");

  await tab.reload();
  await tab.says(/Your turn/);
  assert.deepEqual([await tab.turns(), await tab.get("#against", "value")], [side, "3"]);
  await tab.shoot("trying");
  await tab.press("#main-line");
  assert.deepEqual([await tab.turns(), await tab.depth()], [["c2", "d2", "f2", "g2", "b3"], 3]);
  assert.deepEqual(await tab.texts(".tray b"), ["Ben", "Anna <b>"]);
  await tab.shoot("side-line");

  const { game, link } = await tab.shared();
  assert.deepEqual(
    [game.players, game.result],
    [{ white: "Anna <b>", black: "Ben" }, "White wins: Black resigned"],
  );
  const friend = await Tab.open(context, { link });
  assert.equal(await friend.depth(), 3);
  await friend.pressMoving(".branch");
  assert.deepEqual(await friend.turns(), side);
});

test("another turn after Undo becomes the game, and keeps the old one", async (context) => {
  const tab = await Tab.open(context, { link: "v=1&you=both&turns=c2_d2" });
  await tab.press("#undo");
  await tab.type("f2");
  await tab.reload();
  assert.deepEqual([await tab.turns(), await tab.texts(".branch")], [["c2", "f2"], ["or d2"]]);
  assert.ok(!(await tab.isShown("#main-line")));
});

test("a link and a second tab overwrite nothing", async (context) => {
  const first = await Tab.open(context);
  await first.newGame({ base: "standard", human: "both" });
  await first.type("c2");
  const second = await Tab.open(context, { beside: first });
  await second.type("d2");
  await second.newGame({ base: "basic", human: "both" });
  await second.type("f2", "g2", "b3");
  for (let times = 0; times < 2; ++times)
    await Tab.open(context, { beside: first, link: "v=1&you=both&turns=b4_b3_c2_d2" });

  await first.page.bringToFront();
  await first.says(/White's turn/);
  await first.press("#undo");
  await first.type("g2");
  await first.reload();
  assert.deepEqual([await first.turns(), await first.texts(".branch")], [["c2", "g2"], ["or d2"]]);
  assert.deepEqual(
    (await first.recent()).map((title) => title.match(/\w+ · \d turns/)[0]),
    ["Standard · 2 turns", "Standard · 4 turns", "Basic · 3 turns"],
  );
  await first.press("#open");
  await first.shoot("open");
  await first.press("#recent li:last-child > :first-child");
  assert.deepEqual(await first.turns(), ["f2", "g2", "b3"]);

  first.page.once("dialog", (question) => question.accept());
  await first.press("#open", '#recent li:first-child [aria-label^="Delete"]');
  await first.page.waitForSelector("#recent li:nth-child(2):last-child");
});

test("tabs follow each other, and looking at a game never writes it", async (context) => {
  const older = await Tab.open(context, { link: "v=1&you=both&turns=c2_d2" });
  const newer = await Tab.open(context, { beside: older });
  await newer.type("f2", "g2", "b3");
  const stored = await newer.stored();
  await older.page.bringToFront();
  await older.says(/^5$/, "#moves [aria-current] small");
  await older.press("#undo", "#undo", "#analyse", "#previous", "#resume");
  await older.reload();
  assert.deepEqual([await older.depth(), await older.stored()], [2, stored]);
});

test("a tab out of focus leaves the computer's turn to the tab in play", async (context) => {
  const link = "v=2&you=white&turns=c2_d2";
  const idle = await Tab.open(context, { link, prepare: () => (document.hasFocus = () => false) });
  // This tab's computer never answers.
  const prepare = () => (Worker.prototype.postMessage = window.setInterval = () => undefined);
  const playing = await Tab.open(context, { beside: idle, prepare });
  await playing.type("f2");
  await idle.says(/goes on in another tab/);
  await idle.page.evaluate(() => dispatchEvent(new Event("focus")));
  await playing.says(/Your turn/);
  assert.equal(await playing.depth(), 4);
});

test("a tab that has missed the news rewinds nothing", async (context) => {
  const prepare = () => addEventListener("storage", (event) => event.stopImmediatePropagation());
  const deaf = await Tab.open(context, { link: "v=1&you=both&turns=c2_d2", prepare });
  const other = await Tab.open(context, { beside: deaf });
  await other.type("f2", "g2");
  await deaf.page.bringToFront();
  await deaf.page.waitForFunction(() => JSON.stringify(localStorage).includes("f2_g2"));
  await deaf.press("#undo", "#analyse", "#share");
  await deaf.page.type("#white-name", "A");
  await deaf.keys("Escape");
  assert.match((await deaf.recent())[0], /^A – Black · Standard · 4 turns/);
});

test("a side line becomes the main line, and the game a side line", async (context) => {
  const link =
    "v=2&you=both&white=Anna&winner=white&note=Black+resigned&end=3&turns=c2_d2_f2_2_g2_b3_b4";
  const tab = await Tab.open(context, { link });
  await tab.pressMoving(".branch");
  tab.page.once("dialog", (question) => question.accept());
  await tab.pressMoving("#promote");
  await tab.reload();
  assert.ok(!(await tab.isShown("#side-line")));
  assert.deepEqual(await tab.texts(".branch"), ["or d2"]);
  const { game } = await tab.shared();
  assert.deepEqual(
    [game.history(), game.players.white, game.result],
    [["c2", "g2", "b3", "b4"], "Anna", "unfinished"],
  );
});

test("Redo follows the game, and not a side line that was looked at", async (context) => {
  const tab = await Tab.open(context, { link: "v=2&you=white&end=4&turns=c2_d2_f2_g2_2_b3" });
  await tab.press("#undo", "#analyse");
  await tab.pressMoving(".branch");
  await tab.press("#leave", "#redo");
  await tab.says(/Your turn/);
  assert.deepEqual([await tab.turns(), await tab.depth()], [["c2", "d2", "f2", "g2"], 4]);
});

test("opening a recent game during a turn's animation keeps the turn, and makes no copy", async (context) => {
  const tab = await Tab.open(context, { link: "v=1&you=both&turns=c2", prepare: stallAnimations });
  await tab.push("a1", "b2");
  await tab.page.waitForSelector('[aria-label="black piece on a1"]');
  await tab.press("#open", "#recent li > :first-child");
  assert.deepEqual(await tab.turns(), ["c2", "a1-c3"]);
  assert.equal((await tab.recent()).length, 1);
});

test("a record stays other people's while its name is typed anew", async (context) => {
  const tab = await Tab.open(context, { link: "v=2&you=white&white=A&turns=c2_d2" });
  await tab.press("#share", "#white-name");
  await tab.keys("End", "Backspace", "B", "Escape");
  assert.deepEqual(await tab.texts(".tray b"), ["Black", "B"]);
  assert.ok(!(await tab.isShown("#leave")));
});

test("a game played here has names, which can be edited like its result", async (context) => {
  const tab = await Tab.open(context, { link: "v=2&you=white&level=2&turns=c2_d2" });
  assert.deepEqual((await tab.shared()).game.players, { white: "human", black: "Gipfel level 2" });
  await tab.press("#share");
  await tab.page.type("#white-name", "Zoë #1 <b>");
  await tab.shoot("share");
  await tab.keys("Escape");
  await tab.reload();
  await tab.type("f2");
  await tab.says(/Your turn/);
  assert.deepEqual(await tab.texts(".tray b"), ["Level 2", "Zoë #1 <b>"]);

  const setResult = async (value) => {
    await tab.press("#share");
    await tab.page.select("#result", value);
    await tab.keys("Escape");
    await tab.reload();
  };
  await setResult("winner=black&note=White+resigned");
  await tab.says(/You lost\. Black wins: White resigned/);
  const { game } = await tab.shared();
  assert.deepEqual(
    [game.players, game.result],
    [{ white: "Zoë #1 <b>", black: "Gipfel level 2" }, "Black wins: White resigned"],
  );
  await setResult("");
  await tab.press("#leave");
  await tab.says(/Your turn/);
});

test("a record keeps its swap under the pie rule", async (context) => {
  const tab = await Tab.open(context);
  await tab.upload("pie.txt", "gipfel-record: 2\nrules: basic pie=true\nswapped: yes\nc2 d2\n");
  await tab.says(/^Basic, pie rule/, "#in-use");
  await tab.reload();
  assert.match((await tab.shared()).game.record(), /^swapped: yes$/m);
});

test("what is not a game changes nothing, and is named", async (context) => {
  const tab = await Tab.open(context, { link: "v=1&you=both&turns=c2" });
  const checkpoint = safetensors({ format: "gipfel-checkpoint", model_format: "gipfel-model" });
  for (const [name, content, message] of [
    [
      "config.yaml",
      "kind: train\nseed: 1\nrules: standard\n",
      /^config.yaml: it is not a game or a model$/,
    ],
    ["mix.yaml", "kind: train\nrules:\n  - rules: standard\n", /^mix.yaml: line \d: /],
    ["empty.txt", "", /^empty.txt: it is not a game or a model$/],
    [
      "code.bin",
      readFileSync(join(site, "gipfel-wasm.wasm")),
      /^code.bin: it is not a game or a model$/,
    ],
    ["<b>.txt", "c2 c2", /^<b>.txt: line 1: turn 2/],
    ["slip.txt", "1. c9 d2", /^slip.txt: line 1: turn 1, by White: /],
    [
      "photo.png",
      Buffer.from("89504e470d0a1a0a0000000d49484452", "hex"),
      /^photo.png: it is not a game or a model$/,
    ],
    ["net.onnx", Buffer.from([8, 9, 18, 0]), /^net.onnx: the page plays no ONNX files/],
    ["games.zip", "PK", /unpack it/],
    ["a.safetensors", "c2 c2", /not a safetensors file/],
    ["checkpoint.safetensors", checkpoint, /use model.safetensors, beside this checkpoint/],
  ]) {
    await tab.upload(name, content);
    await tab.says(message, "#notice");
  }
  for (const [link, message] of [
    ["v=4", /version 4/],
    ["v=2&turns=c2_c2", /The link: after turn 1: .*occupied/],
    ["v=2&turns=c2_2", /before the start/],
    ["v=2&turns=c2&view=2", /"view" is not one of its positions/],
  ]) {
    await tab.page.evaluate((hash) => (location.hash = hash), link);
    await tab.says(message, "#notice");
  }
  await tab.reload();
  assert.deepEqual([await tab.turns(), (await tab.recent()).length], [["c2"], 1]);
});

test("of a file's games, one is picked", async (context) => {
  const tab = await Tab.open(context);
  await tab.upload(
    "three.txt",
    `gipfel-record: 1\nc2 c2\n\n${gipfel.readGame("d2").record()}${RESIGNED}`,
  );
  await tab.says(/3 games/, "#pick-title");
  await tab.shoot("pick");
  const [broken, , last] = await tab.texts("#pick option");
  assert.match(broken, /^1\. cannot be read: line 2/);
  assert.equal(last, "3. Anna <b> – Ben · Standard · 5 turns · White wins: Black resigned");
  await tab.page.select("#pick", last);
  await tab.press("#pick-open");
  await tab.says(/resigned/);
});

test("a dropped file opens as Windows saves it", async (context) => {
  const tab = await Tab.open(context);
  await tab.page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["\uFEFFA friendly\r\nC2 / d2\r\n"], "game.txt"));
    document.body.dispatchEvent(
      Object.assign(new Event("drop", { bubbles: true }), { dataTransfer }),
    );
  });
  await tab.says(/White to move/);
  assert.deepEqual(await tab.turns(), ["c2", "d2"]);
});

test("one's own model outlasts a reload, and other tabs follow", async (context) => {
  const other = await Tab.open(context);
  const tab = await Tab.open(context, { beside: other });
  await tab.upload("mine.safetensors", readFileSync(join(site, "default.safetensors")));
  await tab.says(/plays from now on/, "#notice");
  await other.says(/^Basic · mine.safetensors$/, "#in-use");
  await tab.reload();
  await tab.says(/^Basic · mine.safetensors$/, "#in-use");
  await tab.type("c2");
  await tab.says(/Your turn/);
  await tab.press("#open", "#shipped");
  await other.says(/^Basic · shipped model$/, "#in-use");
  await tab.says(/^Basic · shipped model$/, "#in-use");
  await tab.reload();
  await tab.says(/^Basic · shipped model$/, "#in-use");
});

test("where nothing can be stored, it says so, and the address holds the game", async (context) => {
  const prepare = () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  };
  const tab = await Tab.open(context, { link: "v=1&you=both", prepare });
  await tab.type("c2");
  await tab.says(/cannot be stored/, "#unsaved");
  await tab.reload();
  assert.deepEqual(await tab.turns(), ["c2"]);
});

// These texts are as each version's page wrote them, and are never made again.
const STORED = {
  "gipfel-game":
    "v=1&rules=tournament+reserve.black%3D19&you=both&level=3&seed=122081437&turns=Ge2_Gb2_Ge1-e3_b5",
  "gipfel-game:1-2":
    "v=2&rules=standard&you=both&level=1&seed=0&white=Anna+%3Cb%3E&black=Ben&winner=white&note=Black+resigned&end=5&view=3&turns=c2_d2_f2_g2_b3_2_b4_e1-e3&title=Anna&saved=1798545600000",
  "gipfel-game:3-4":
    "v=3&rules=ultimate&you=both&level=2&seed=5&start=.W..%2F.....%2F%28wy%29....b%2F....%28wt%29ww%2F......%2F.....%2F..B.+w+5+5+-+z1%2Fd2&turns=e9-e5%3B%2Bh2%3Bxe5%2Ce6%2Ce7%2Ce8_Dc2_d2%3Ed6&title=White&saved=1798545600000",
};

for (const [key, text] of Object.entries(STORED)) {
  test(`a link and a saved game of version ${text[2]} open`, async (context) => {
    const tab = await Tab.open(context, { at: `${address}icon.svg`, until: "svg" });
    await tab.page.evaluate((...entry) => localStorage.setItem(...entry), key, text);
    await tab.page.goto(address);
    await tab.page.waitForSelector("#near b");
    for (const each of [tab, await Tab.open(context, { link: text })]) {
      await each.page.bringToFront();
      await each.reload();
      const [kept, given] = [(await each.shared()).link, text].map((fields) =>
        Object.fromEntries(new URLSearchParams(fields)),
      );
      assert.equal(kept.v, given.v === "3" ? "3" : "2");
      const unshared = { v: "", title: "", saved: "" };
      assert.deepEqual({ ...kept, ...unshared }, { ...given, ...unshared });
      assert.equal((await each.recent()).length, 1);
    }
  });
}
