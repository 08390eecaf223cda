// These tests install the package from its archive, and run its README's examples as a user would.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import * as vite from "vite";
import { build, CHROMIUM, PATIENCE, temporaryFolder } from "./support.js";

const folder = temporaryFolder();
const inFolder = (program, ...args) =>
  execFileSync(program, args, { cwd: folder, encoding: "utf8" });
const archive = readdirSync(join(build, "web")).find((name) => name.endsWith(".tgz"));
writeFileSync(join(folder, "package.json"), '{"type": "module"}');
inFolder("npm", "install", "--offline", "--no-audit", join(build, "web", archive));
const readme = readFileSync(join(folder, "node_modules/gipfel/README.md"), "utf8");
const examples = [...readme.matchAll(/```js\n(.*?)```/gs)].map((match) => match[1]).join("");
const FIRST_OUTPUT = /^\S+ 0\.\d+/;

test("the examples have types, and run in Node", () => {
  writeFileSync(join(folder, "example.ts"), examples);
  const tsc = join(import.meta.dirname, "../../node_modules/.bin/tsc");
  inFolder(tsc, "--strict", "--module", "nodenext", "example.ts");
  assert.match(inFolder("node", "example.js"), FIRST_OUTPUT);
});

test("the examples run under Vite's dev server, and as Vite builds them", async (context) => {
  writeFileSync(join(folder, "main.js"), `${examples}console.log("done");`);
  writeFileSync(join(folder, "index.html"), '<script type="module" src="/main.js"></script>');
  const address = { host: "127.0.0.1", port: 0 };
  const settings = { root: folder, logLevel: "error", server: address, preview: address };
  const browser = await puppeteer.launch({ ...CHROMIUM, timeout: PATIENCE });
  context.after(() => browser.close());

  async function check(server) {
    context.after(() => server.close());
    const page = await browser.newPage();
    const lines = [];
    const done = new Promise((resolve, reject) => {
      page.on("pageerror", reject);
      page.on("console", (message) => {
        if (message.type() === "log") lines.push(message.text());
        if (message.text() === "done") resolve();
      });
      setTimeout(() => reject(new Error(`it stopped after: ${lines}`)), PATIENCE).unref();
    });
    await Promise.all([done, page.goto(server.resolvedUrls.local[0], { timeout: PATIENCE })]);
    assert.match(lines[0], FIRST_OUTPUT);
  }
  await check(await (await vite.createServer(settings)).listen());
  await vite.build(settings);
  await check(await vite.preview(settings));
});
