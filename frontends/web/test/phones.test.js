import assert from "node:assert/strict";
import { test } from "node:test";
import { BEFORE_A_ROW, EVERY_POTENTIAL, flawedGame, phone, Tab } from "./support.js";

const SCREENS = [
  [390, 664],
  [360, 640],
  [375, 553],
  [320, 553],
  [844, 340],
];
const record = (await flawedGame(14)).record();

for (const [width, height] of SCREENS) {
  test(`at ${width}×${height} the board stays put, and in view with the control in use`, async (context) => {
    const tab = await Tab.open(context, { link: BEFORE_A_ROW, viewport: phone(width, height) });
    await tab.says(/shipped model$/, "#in-use");
    const [[board], [row]] = [await tab.boxes("#board"), await tab.boxes("#actions")];
    assert.ok(board.height > 280);
    const assertInView = async (name, ...selectors) => {
      await tab.shoot(`${width}x${height}-${name}`);
      assert.deepEqual(
        [await tab.boxes("#board"), await tab.boxes("#actions")],
        [[board], [row]],
        name,
      );
      for (const selector of ["#board", "nav button", "#actions button", "#status", ...selectors]) {
        const boxes = await tab.boxes(selector);
        assert.ok(boxes.length > 0, selector);
        for (const { left, top, right, bottom } of boxes)
          assert.ok(
            left >= 0 && top >= 0 && right <= width && bottom <= height,
            `${name}: ${selector}`,
          );
      }
    };
    await assertInView("play");
    await tab.push("e1", "e2");
    await tab.says(/choice/);
    await assertInView("take", "#take-confirm");
    await tab.newGame({ base: "tournament", human: "both" });
    await tab.type("Ge2", "Ge8");
    await assertInView("entry", "#entry", "#typed-turn");
    await tab.page.evaluate((hash) => (location.hash = hash), EVERY_POTENTIAL);
    await tab.says(/^Ultimate · shipped model$/, "#in-use");
    await tab.press("#enter-single");
    await assertInView("hand", "#entry label", ".hand");
    await tab.press('[aria-label="use the potential on d4"]');
    await assertInView("cover", "#cover label");
    await tab.push("e9", "e8");
    await tab.says(/extra push/);
    await assertInView("extra", "#decline");
    await tab.upload("game.txt", record);
    await tab.rated();
    await assertInView("analysis", "#previous", "#next", "#chart", "#moves");
    await tab.press("#worst");
    await assertInView("mistake", "#lines button");

    await tab.press("#help");
    const [heading] = await tab.boxes("#help-dialog h2");
    assert.ok(heading.top > 0 && (await tab.get("#help-dialog", "scrollTop")) === 0);
  });
}

for (const viewport of [phone(375, 553), { width: 1200, height: 800 }]) {
  test(`a drag from a dot pushes, by ${viewport.hasTouch ? "touch" : "mouse"}`, async (context) => {
    const tab = await Tab.open(context, { link: "v=1&you=both&turns=d2", viewport });
    const centre = async (dot) => {
      const [{ x, y, width }] = await tab.boxes(`[aria-label="dot ${dot}"]`);
      return [x + width / 2, y + width / 2];
    };
    const { mouse, touchscreen } = tab.page;
    const drag = async (from, ...towards) => {
      // The dots are drawn anew once the drag begins.
      const [[x, y], ...targets] = await Promise.all([from, ...towards].map(centre));
      if (viewport.hasTouch) await touchscreen.touchStart(x, y);
      else await mouse.move(x, y).then(() => mouse.down());
      for (const [x2, y2] of targets) {
        const at = [x + (x2 - x) / 5, y + (y2 - y) / 5];
        await (viewport.hasTouch ? touchscreen.touchMove(...at) : mouse.move(...at));
      }
      await (viewport.hasTouch ? touchscreen.touchEnd() : mouse.up());
    };
    await drag("d1", "d8", "d1");
    await tab.says(/along an arrow/);
    await drag("d1", "d8");
    await tab.says(/White's turn/);
    await drag("c1", "i3");
    await tab.says(/Black's turn/);
    assert.deepEqual(await tab.turns(), ["d2", "d1-d3", "c1-e3"]);
  });
}
