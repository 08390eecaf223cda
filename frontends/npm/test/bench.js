// Times the package against the native engine held to AVX2, on the same searches, in alternation.
import { Gipfel, run } from "./support.js";

const SIMULATIONS = 50_000;
process.env.GIPFEL_KERNEL = "AVX2";

const gipfel = await Gipfel.load();
const model = await gipfel.defaultModel();
const game = gipfel.newGame();
model.search(game, { simulations: SIMULATIONS });

const ratios = [];
for (let repeat = 0; repeat < 9; ++repeat) {
  for (let turn = 0; turn < 4; ++turn) game.play(model.search(game, { simulations: 50 })[0].turn);
  const start = performance.now();
  model.search(game, { simulations: SIMULATIONS });
  const ours = (1000 * SIMULATIONS) / (performance.now() - start);
  const replies = run(
    "gipfel-engine",
    [],
    `position startpos moves ${game.history().join(" ")}\ngo nodes ${SIMULATIONS}\n`,
  );
  const native = Number([...replies.matchAll(/ nps (\d+)/g)].at(-1)[1]);
  console.log(`WebAssembly ${Math.round(ours)}, native AVX2 ${native} simulations a second`);
  ratios.push(ours / native);
}
const mean = ratios.reduce((sum, each) => sum + each) / ratios.length;
const deviation = Math.sqrt(
  ratios.reduce((sum, each) => sum + (each - mean) ** 2, 0) / (ratios.length - 1),
);
console.log(`Ratio: ${mean.toFixed(2)} ± ${deviation.toFixed(2)}`);
