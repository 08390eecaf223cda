// These tests run the page against a server that refuses a file, or sends half of it and then
// nothing.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { address, Tab } from "./support.js";

/** Emptying `faults` mends the server. */
async function faultyServer(context, faults) {
  const server = createServer(async (request, response) => {
    const fault = faults.get(request.url.slice(1));
    if (fault === "refused") return response.writeHead(503).end();
    const original = await fetch(new URL(request.url, address));
    const bytes = Buffer.from(await original.arrayBuffer());
    response.writeHead(original.status, {
      ...Object.fromEntries(original.headers),
      "cache-control": "no-store",
    });
    if (fault === "stalled") response.write(bytes.subarray(0, Math.ceil(bytes.length / 2)));
    else response.end(fault === "silent" ? "" : bytes);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  context.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

/** Lets the test see the worker start, and wind the page's intervals on in place of waiting. */
function prepare() {
  const ticks = new Map();
  let last = 0;
  window.setInterval = (tick) => (ticks.set(++last, tick), last);
  window.clearInterval = (id) => ticks.delete(id);
  window.Worker = class extends Worker {
    constructor(...given) {
      super(...given);
      window.hasWorker = true;
    }
  };
  window.wind = () => {
    for (let second = 0; second < 20; ++second) ticks.forEach((tick) => tick());
  };
}

for (const [file, fault, message] of [
  [
    "default.safetensors",
    "refused",
    /default.safetensors could not be downloaded: the server answered 503/,
  ],
  [
    "default.safetensors",
    "stalled",
    /default.safetensors could not be downloaded: nothing came for 20 seconds/,
  ],
  ["worker.js", "refused", /search does not run: worker.js could not be loaded/],
  ["worker.js", "silent", /search does not run: nothing came for 20 seconds/],
]) {
  test(`${file} is ${fault}: a lasting error, and a retry`, async (context) => {
    const faults = new Map([[file, fault]]);
    const at = await faultyServer(context, faults);
    const tab = await Tab.open(context, { at, link: "v=1&you=black", prepare });
    if (fault !== "refused") {
      if (fault === "stalled") await tab.says(/loading… 50%/, "#in-use");
      else await tab.page.waitForFunction(() => window.hasWorker, { polling: "raf" });
      await tab.says(/Waiting for the model/);
      await tab.page.evaluate(() => window.wind());
    }
    await tab.says(message, "#failure");
    await tab.says(/cannot play/);
    await tab.shoot(`${file}-${fault}`);
    faults.clear();
    await tab.press("#retry");
    await tab.says(/Your turn/);
    assert.ok(!(await tab.isShown("#failure")));
  });
}

for (const file of ["gipfel-wasm.wasm", "main.js"]) {
  test(`${file} is refused: a retry loads the page again`, async (context) => {
    const faults = new Map([[file, "refused"]]);
    const tab = await Tab.open(context, {
      at: await faultyServer(context, faults),
      until: "#failure",
    });
    await tab.says(/could not be downloaded/, "#failure");
    faults.clear();
    await Promise.all([tab.page.waitForNavigation(), tab.press("#retry")]);
    await tab.says(/Your turn/);
  });
}

test("only a game with potentials fetches their model, and no other", async (context) => {
  const asked = [];
  const faults = { get: (file) => void (file.endsWith(".safetensors") && asked.push(file)) };
  const at = await faultyServer(context, faults);
  const tab = await Tab.open(context, { at, link: "v=2&rules=tournament&you=black" });
  await tab.says(/Your turn/);
  await tab.press("#hint", "#help");
  await tab.keys("Escape");
  await tab.says(/^Try/);
  assert.deepEqual(asked, ["default.safetensors"]);
  for (const base of ["ultimate", "standard", "ultimate"]) {
    await tab.newGame({ base, human: "black" });
    await tab.says(/Your turn/);
  }
  assert.deepEqual(asked.splice(0), ["default.safetensors", "potentials.safetensors"]);
  await tab.reload();
  await tab.says(/^Ultimate · shipped model$/, "#in-use");
  assert.deepEqual(asked, ["potentials.safetensors"]);
});

test("positions that are not rated yet are not drawn", async (context) => {
  const at = await faultyServer(context, new Map([["default.safetensors", "stalled"]]));
  const tab = await Tab.open(context, { at, link: "v=2&turns=c2_d2&view=1", prepare });
  await tab.says(/Rated 0 of 3 positions/, "#rated");
  assert.equal(await tab.page.$eval(".white-share", (path) => path.getAttribute("d")), "");
});
