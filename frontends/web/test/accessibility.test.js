import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { BEFORE_A_ROW, EMULATING, EVERY_POTENTIAL, flawedGame, phone, Tab } from "./support.js";

const record = (await flawedGame(14)).record();

for (const [name, viewport, scheme] of [
  ["a desktop", undefined, "light"],
  ["a desktop", undefined, "dark"],
  ["a phone", phone(375, 553), "light"],
]) {
  const skip = scheme === "dark" && EMULATING.skip;
  test(`axe finds nothing on ${name}, ${scheme}`, { skip }, async (context) => {
    const tab = await Tab.open(context, { link: BEFORE_A_ROW, viewport });
    if (scheme === "dark")
      await tab.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: scheme }]);
    await tab.page.evaluate(axe.source);
    const found = [];
    const check = async (state) => {
      const { violations, passes } = JSON.parse(
        await tab.page.evaluate(async () => JSON.stringify(await window.axe.run())),
      );
      assert.ok(passes.length > 5);
      for (const { id, nodes } of violations)
        found.push(`${state}: ${id}: ${nodes.map(({ target }) => target)}`);
    };
    await check("play");
    await tab.push("e1", "e2");
    await tab.says(/choice/);
    await check("take");
    await tab.upload("games.txt", record + record);
    await tab.says(/2 games/, "#pick-title");
    await check("pick");
    await tab.press("#pick-open");
    await tab.rated();
    await tab.press("#worst");
    await check("analysis");
    await tab.shoot(`analysis-${scheme}-${tab.page.viewport().width}`);
    await tab.press("#lines button");
    await check("line");
    await tab.press("#resume");
    await check("side line");
    for (const dialog of ["new", "open", "share", "help"]) {
      await tab.press(`#${dialog}`);
      await check(dialog);
      await tab.keys("Escape");
    }
    await tab.page.evaluate((hash) => (location.hash = hash), EVERY_POTENTIAL);
    await tab.press("#enter-single");
    await check("potentials");
    await tab.shoot(`potentials-${scheme}-${tab.page.viewport().width}`);
    await tab.press('[aria-label="use the potential on d4"]');
    await check("cover");
    await tab.push("e9", "e8");
    await tab.says(/extra push/);
    await check("extra push");
    assert.deepEqual(found, []);
  });
}
