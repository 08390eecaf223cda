import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as ort from "onnxruntime-web";
import { run, temporaryFolder } from "./support.js";

ort.env.wasm.numThreads = 1;
const folder = temporaryFolder();

function transformer() {
  writeFileSync(
    join(folder, "a.yaml"),
    `{kind: train, budget: {games: 4}, matches: {count: 0}, selfplay: {simulations: 2},
      network: {type: transformer, channels: 16, layers: 2}, training: {batch: 16, window: {min_samples: 16}}}`,
  );
  run("gipfel", ["run", join(folder, "a.yaml"), "--out", join(folder, "run")]);
  return join(folder, "run");
}

function assertClose(actual, expected) {
  assert.equal(actual.length, expected.length);
  expected.forEach((value, i) =>
    assert.ok(Math.abs(actual[i] - value) < 1e-4, `${actual[i]} is not ${value}`),
  );
}

for (const [family, source] of [
  ["line", () => "default"],
  ["transformer", transformer],
]) {
  test(`onnxruntime-web gives a ${family} export's sample outputs and turn logits`, async () => {
    run("gipfel", ["export", source(), "--format", "onnx", "--out", join(folder, "model.onnx")]);
    const { samples } = JSON.parse(readFileSync(join(folder, "model.samples.json"), "utf8"));
    const session = await ort.InferenceSession.create(readFileSync(join(folder, "model.onnx")));
    const input = (name) =>
      new ort.Tensor(
        "int32",
        samples.flatMap((each) => each[name]),
        [samples.length, samples[0][name].length],
      );
    const outputs = await session.run({ board: input("board"), counters: input("counters") });
    for (const name of ["value", "fact_weights", "action_logits"])
      assertClose(
        outputs[name].data,
        samples.flatMap((each) => each[name]),
      );

    for (const sample of samples) {
      const logit = ({ action, facts }) =>
        facts.reduce(
          (sum, fact, i) => sum + fact * sample.fact_weights[i],
          sample.action_logits[action],
        );
      assertClose(
        sample.turns.map((turn) => Math.max(...turn.routes.map(logit))),
        sample.turns.map((turn) => turn.logit),
      );
    }
  });
}
