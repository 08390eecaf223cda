// Drives the page as a person would, in Chromium or, with GIPFEL_BROWSER=firefox, in Firefox.
// Screenshots go to build/web/screenshots.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import puppeteer from "puppeteer-core";
import { build, CHROMIUM, Gipfel, PATIENCE, temporaryFolder } from "../../npm/test/support.js";

export const browserName = process.env.GIPFEL_BROWSER ?? "chromium";
export const site = join(build, "web/site");
export const gipfel = await Gipfel.load();

const screenshots = join(build, "web/screenshots", browserName);
mkdirSync(screenshots, { recursive: true });
const folder = temporaryFolder();
const server = spawn("node", [join(build, "web/serve.mjs"), site, "0"]);
process.on("exit", () => server.kill());
export const address = String((await once(server.stdout, "data"))[0]).match(/http\S+/)[0];

const LAUNCHES = {
  chromium: CHROMIUM,
  firefox: {
    browser: "firefox",
    executablePath: process.env.FIREFOX,
    extraPrefsFirefox: { "ui.prefersReducedMotion": 1 },
  },
};
const browser = await puppeteer.launch({ ...LAUNCHES[browserName], timeout: PATIENCE });
after(async () => {
  server.kill();
  await browser.close();
});

export const phone = (width, height) => ({ width, height, hasTouch: true });

/** White, to move, pushes from e1 to make a row with a GIPF piece in it. */
export const BEFORE_A_ROW = "v=1&you=both&turns=e1-e3_b3_e1-e4_c6";

/** Skips a test that needs animations, or another medium that only Chromium emulates. */
export const EMULATING = { skip: browserName !== "chromium" && "it emulates a medium" };

export const hotSeat = (start, rules = "tournament") =>
  new URLSearchParams({ v: 2, rules, you: "both", start }).toString();

/** White can enter any piece, use each kind of potential, and earn an extra push from e9. */
export const EVERY_POTENTIAL = hotSeat(
  ".W.(bY)/(wy)..(bt)./..(wp)B../(wz)b..(wt)wb/.(wd)(wdbD).../..(Bw)../(bpwPbP).B(bz) w 9 8 wb t2z2d1y2p2/t2z2d3y2p2",
  "ultimate",
);

/** Whoever pushes into their own three pieces wins at once, by capturing the only GIPF piece. */
export const RACE = hotSeat("..../bbb.W/....../www.B../....../...../.... w 5 5 -");

/** Makes the page see a second pass between presses, however fast they come, or else no time. */
function setClock() {
  let now = 0;
  addEventListener("pointerdown", () => (now += window.isHasty ? 0 : 1000), { capture: true });
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => now });
}

/** Makes the page animate, with animations that never end. */
export function stallAnimations() {
  window.matchMedia = () => ({ matches: false });
  Element.prototype.animate = () => ({ finished: new Promise(() => undefined) });
}

export class Tab {
  /** Opens the page in a browser profile of its own, unless it is `beside` another tab. */
  static async open(context, { link = "", viewport, beside, at = address, prepare, until } = {}) {
    const profile = beside?.page.browserContext() ?? (await browser.createBrowserContext());
    const tab = new Tab(await profile.newPage());
    const errors = [];
    // Firefox also reports each download that fails, which tests bring about.
    const isOfNetwork = (message) => /^(Loading .* was blocked|Failed to read data)/.test(message);
    tab.page.on("pageerror", ({ message }) => isOfNetwork(message) || errors.push(message));
    tab.page.setDefaultTimeout(PATIENCE);
    context.after(async () => {
      if (!beside) await profile.close();
      assert.deepEqual(errors, []);
    });
    await tab.page.setViewport(viewport ?? { width: 1200, height: 800 });
    // Each new game then has the same seed, and goes the same way.
    await tab.page.evaluateOnNewDocument(() => (Math.random = () => 0.25));
    await tab.page.evaluateOnNewDocument(setClock);
    if (prepare) await tab.page.evaluateOnNewDocument(prepare);
    await tab.page.goto(link ? `${at}#${link}` : at, { waitUntil: "domcontentloaded" });
    await tab.page.waitForSelector(until ?? "#near b");
    return tab;
  }

  constructor(page) {
    this.page = page;
  }

  /** Presses by a tap on a phone, and otherwise by a click. */
  async press(...selectors) {
    for (const selector of selectors) {
      const target = await this.page.waitForSelector(`${selector}:not([aria-disabled="true"])`, {
        visible: true,
      });
      await (this.page.viewport().hasTouch ? target.tap() : target.click());
    }
  }

  /** Presses a control that may be moving, because a mistake's words can arrive above it. */
  pressMoving(selector) {
    return this.page.$eval(selector, (control) => control.click());
  }

  /** Taps twice on one place, the second time once the status matches. */
  async doubleTap(selector, pattern) {
    const [{ x, y, width, height }] = await this.boxes(selector);
    const tap = () => this.page.mouse.click(x + width / 2, y + height / 2);
    await tap();
    await this.says(pattern);
    await this.page.evaluate(() => (window.isHasty = true));
    await tap();
    await this.page.evaluate(() => (window.isHasty = false));
  }

  animate() {
    return this.page.emulateMediaFeatures([
      { name: "prefers-reduced-motion", value: "no-preference" },
    ]);
  }

  /** Returns the saved games as they lie in the storage. */
  stored() {
    return this.page.evaluate(() => JSON.stringify(Object.entries(localStorage).sort()));
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  push(dot, entry) {
    return this.press(`[aria-label="dot ${dot}"]`, `[aria-label="push from ${dot} to ${entry}"]`);
  }

  use(from, to) {
    return this.press(
      `[aria-label="use the potential on ${from}"]`,
      `[aria-label="move from ${from} to ${to}"]`,
    );
  }

  labels(selector) {
    return this.page.$$eval(selector, (all) => all.map((each) => each.getAttribute("aria-label")));
  }

  /** Each turn is played before the next is typed. */
  async type(...turns) {
    for (const turn of turns) {
      await this.says(/yellow dot/);
      const played = await this.depth();
      await this.page.type("#typed-turn", `${turn}\n`);
      await this.page.waitForSelector(`#moves li:nth-child(n + ${played + 1}) [aria-current]`);
    }
    await this.page.$eval("#typed-turn", (field) => field.blur());
  }

  /** Waits for text that matches, and returns the element's whole text. */
  async says(pattern, selector = "#status") {
    const test = (where, source) => {
      const element = document.querySelector(where);
      return (
        element?.checkVisibility() &&
        new RegExp(source).test(element.textContent) &&
        element.textContent
      );
    };
    try {
      return await (
        await this.page.waitForFunction(test, { polling: "mutation" }, selector, pattern.source)
      ).jsonValue();
    } catch (error) {
      throw new Error(`${selector} lacks ${pattern}: ${await this.texts(selector)}`, {
        cause: error,
      });
    }
  }

  texts(selector) {
    return this.page.$$eval(selector, (all) => all.map((each) => each.textContent));
  }

  get(selector, property) {
    return this.page.$eval(selector, (element, name) => element[name], property);
  }

  isShown(selector) {
    return this.page.$eval(selector, (element) => element.checkVisibility());
  }

  boxes(selector) {
    return this.page.$$eval(selector, (all) =>
      all
        .filter((each) => each.checkVisibility())
        .map((each) => each.getBoundingClientRect().toJSON()),
    );
  }

  /** Returns the turns of the listed line. */
  turns() {
    return this.page.$$eval("#moves .turn", (all) =>
      all.map((each) => each.childNodes[1].textContent),
    );
  }

  /** Returns how many turns lead to the position on the board. */
  async depth() {
    return Number((await this.texts("#moves [aria-current] small"))[0] ?? 0);
  }

  async newGame({ base, human = "white", handicap = "", level = 1, potentials = {} }) {
    await this.press("#new", `[name=base][value=${base}]`);
    for (const [key, count] of Object.entries(potentials))
      await this.page.select(`[name=${key}]`, String(count));
    await this.page.select("[name=human]", human);
    await this.page.select("[name=handicap]", handicap);
    await this.page.$eval("#level", (slider, value) => (slider.value = value), level);
    await this.press("#new-dialog .primary");
  }

  async upload(name, content) {
    writeFileSync(join(folder, name), content);
    await (await this.page.$("#file")).uploadFile(join(folder, name));
  }

  async shared() {
    await this.press("#share");
    const [link, record] = [await this.get("#link", "value"), await this.get("#download", "href")];
    await this.press('#share-dialog button[value=""]');
    return {
      link: link.split("#")[1],
      game: gipfel.readGame(decodeURIComponent(record.split(",")[1])),
    };
  }

  async recent() {
    await this.press("#open");
    const titles = await this.texts("#recent li > :first-child");
    await this.press('#open-dialog [value=""]');
    return titles;
  }

  async reload() {
    await this.page.reload({ waitUntil: "domcontentloaded" });
    await this.page.waitForSelector("#near b");
  }

  /** Waits until every position of the listed line is rated. */
  async rated() {
    await this.page.waitForSelector("#chart .now");
    await this.page.waitForSelector("#rated:empty");
  }

  shoot(name) {
    return this.page.screenshot({ path: join(screenshots, `${name}.png`) });
  }
}

/** Returns a game with some weak turns among strong ones. */
export async function flawedGame(turns) {
  const model = await gipfel.defaultModel();
  const game = gipfel.newGame();
  for (let turn = 0; turn < turns && !game.winner; ++turn)
    game.play(model.search(game, { level: turn % 7 === 5 ? 2 : 8, seed: 0 })[0].turn);
  return game;
}
