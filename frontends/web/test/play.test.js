// Plays in Chromium as a person would. Screenshots go to build/web/screenshots.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { build, Gipfel } from "../../npm/test/support.js";

const server = spawn("node", [join(build, "web/serve.mjs"), join(build, "web/site"), "0"]);
const address = String((await once(server.stdout, "data"))[0]).match(/http\S+/)[0];
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
  ],
});
after(async () => {
  server.kill();
  await browser.close();
});

const PHONE = {
  viewport: { width: 390, height: 800 },
  hasTouch: true,
  isMobile: true,
  deviceScaleFactor: 2,
};

async function open(context, options = {}, url = address) {
  const page = await browser.newPage({
    viewport: { width: 1200, height: 800 },
    reducedMotion: "reduce",
    ...options,
  });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  context.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(url);
  await page.locator(".piece, .control").first().waitFor();
  return page;
}

const shoot = (page, name) => page.screenshot({ path: join(build, `web/screenshots/${name}.png`) });
const turnsOf = (page) =>
  page
    .locator("#moves button")
    .evaluateAll((all) => all.map((each) => each.childNodes[1].textContent));
const status = (page, text) => page.locator("#status", { hasText: text }).waitFor();
const dots = (page) => page.locator('[aria-label^="dot "]');

async function startGame(page, { base, human = "white", handicap = "", level = 1 }) {
  await page.click("#new");
  await page.check(`[name=base][value=${base}]`);
  await page.selectOption("[name=human]", human);
  await page.selectOption("[name=handicap]", handicap);
  await page.fill("#level", String(level));
  await shoot(page, `new-game-${page.viewportSize().width}`);
  await page.click("#new-dialog .primary");
}

/** `push` makes one push; any choice of take is varied and confirmed with `press`. */
async function playToTheEnd(page, push, press) {
  for (let step = 0; ; ++step) {
    await status(page, /yellow dot|choice|win/);
    const text = await page.textContent("#status");
    if (/win/.test(text)) return;
    if (/choice/.test(text)) {
      if (step % 2) await press(page.locator("#take-next"));
      await press(page.locator("#take-confirm"));
    } else {
      if (step === 3 && (await page.isVisible("#entry"))) await page.check("#enter-single");
      await push(step);
    }
  }
}

async function assertFinished(page, rules) {
  await page.click("#share");
  const record = decodeURIComponent((await page.getAttribute("#download", "href")).split(",")[1]);
  const game = (await Gipfel.load()).readGame(record);
  assert.equal(game.rules, rules);
  assert.ok(game.winner);
  assert.deepEqual(await turnsOf(page), game.history());
  assert.equal(
    await page.locator(".piece").count(),
    game.position.split(" ")[0].match(/[wb]/gi).length,
  );
}

function pushWith(page, press) {
  return async (step) => {
    await press(dots(page).nth((7 * step) % (await dots(page).count())));
    await press(page.locator('[aria-label^="push "]').last());
  };
}

test("a whole Standard game by mouse", async (context) => {
  const page = await open(context);
  await startGame(page, { base: "standard" });
  await playToTheEnd(
    page,
    pushWith(page, (target) => target.click()),
    (target) => target.click(),
  );
  await assertFinished(page, "standard");
});

test("a whole Tournament game as Black, by touch on a phone", async (context) => {
  const page = await open(context, PHONE);
  await startGame(page, { base: "tournament", human: "black", level: 4 });
  await playToTheEnd(
    page,
    pushWith(page, (target) => target.tap()),
    (target) => target.tap(),
  );
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 390));
  await shoot(page, "phone-end");
  await assertFinished(page, "tournament");
});

test("a whole Basic game with a handicap, by keyboard", async (context) => {
  const page = await open(context);
  await startGame(page, { base: "basic", handicap: "white 2" });
  await page.locator("#help").focus();
  await page.keyboard.press("Tab");
  const push = async () => {
    for (const key of ["ArrowRight", "ArrowRight", "Enter", "ArrowLeft", "Enter"])
      await page.keyboard.press(key);
  };
  await playToTheEnd(page, push, (target) => target.press("Enter"));
  await assertFinished(page, "basic reserve.white=14");
});

test("an animated turn, a hint, undo, a reload and a link", async (context) => {
  const page = await open(context, { reducedMotion: "no-preference" });
  await page.fill("#typed-turn", "E1-E3");
  await page.keyboard.press("Enter");
  await page.waitForFunction(() =>
    document.getAnimations().some((each) => each.effect.target.matches(".piece")),
  );
  await page.locator("#moves li").nth(1).waitFor();
  await page.click("#hint");
  await page.locator(".advice").waitFor();
  const turns = await turnsOf(page);

  await page.reload();
  await status(page, "Your turn");
  assert.deepEqual(await turnsOf(page), turns);
  await page.click("#share");
  assert.deepEqual(await turnsOf(await open(context, {}, await page.inputValue("#link"))), turns);
  await page.keyboard.press("Escape");
  await page.click("#undo");
  assert.deepEqual(await turnsOf(page), []);
});

test("tapping a GIPF piece in a row changes whether it goes", async (context) => {
  const page = await open(context, PHONE, `${address}#v=1&you=both&turns=e1-e3_b3_e1-e4_c6`);
  await page.tap('[aria-label="dot e1"]');
  await shoot(page, "phone-push");
  await page.tap('[aria-label="push from e1 to e2"]');
  await page.locator("#take-text", { hasText: "e5 will stay" }).waitFor();
  await shoot(page, "phone-take");
  await page.tap('[aria-label="take e5"]');
  await page.tap("#take-confirm");
  await status(page, "Black's turn");
  assert.equal((await turnsOf(page)).at(-1), "e1-e5;xe2,e3,e4,Ge5");
});

test("a dropped record is analysed, and a bad file changes nothing", async (context) => {
  const gipfel = await Gipfel.load();
  const model = await gipfel.defaultModel();
  const game = gipfel.newGame();
  for (let turn = 0; turn < 36 && !game.winner; ++turn)
    game.play(model.search(game, { level: turn % 7 === 5 ? 2 : 8 })[0].turn);
  const page = await open(context);
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "game.txt"));
      return transfer;
    },
    `\uFEFFA friendly\r\n${game.history().join(" / ")}`,
  );
  await page.dispatchEvent("body", "drop", { dataTransfer });
  await page.waitForFunction(
    () =>
      !/\d,50 /.test(document.querySelector("#chart .share")?.getAttribute("points") ?? "0,50 "),
  );
  await page.locator("#mistakes button").last().click();
  await status(page, "was better");
  assert.ok((await page.locator(".advice").count()) > 0);
  await shoot(page, "analysis");
  await page.emulateMedia({ colorScheme: "dark" });
  await shoot(page, "analysis-dark");

  for (const [name, message] of [
    ["<b>.txt", "<b>.txt: line 1: turn 2"],
    ["a.safetensors", "not a safetensors file"],
  ]) {
    await page.setInputFiles("#file", {
      name,
      mimeType: "text/plain",
      buffer: Buffer.from("c2 c2"),
    });
    await page.locator("#notice", { hasText: message }).waitFor();
  }
  await page.setInputFiles("#file", join(build, "web/site/default.safetensors"));
  await page.locator("#notice", { hasText: "plays from now on" }).waitFor();
  assert.deepEqual((await turnsOf(page)).slice(0, 30), game.history().slice(0, 30));
});
