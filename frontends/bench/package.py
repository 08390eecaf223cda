"""Measures the package against Gipfel's own learner and inference, on one thread.

scripts/python frontends/bench/package.py
"""

import argparse
import json
import statistics
import subprocess
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

import gipfel

PROGRAM = Path(__file__).resolve().parents[2] / "scripts/gipfel"


def command(*arguments: object) -> None:
    subprocess.run([PROGRAM, *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)


def do_nothing(board: NDArray[np.int32], _: object) -> tuple[NDArray[np.float32], ...]:
    return np.zeros(len(board), np.float32), np.zeros((len(board), 158), np.float32)


def simulations_per_second(run: gipfel.Run) -> float:
    return float(run.metrics("round")[0]["simulations_per_second"])


def reading_speed(games: gipfel.Run) -> float:
    start = time.perf_counter()
    count = sum(len(batch["value"]) for _ in range(5) for batch in games.samples())
    return count / (time.perf_counter() - start)


def learner_figures(games: gipfel.Run, folder: Path) -> tuple[float, float]:
    """Returns the learner's samples a second, and its policy loss at a negligible rate."""
    training = {"learning_rate": 1e-7, "batch": 512, "reuse": 2, "held_out_share": 0}
    settings = {
        "kind": "train",
        "start_from": "default",
        "shards": str(games.folder),
        "training": {**training, "window": {"min_samples": 512}},
        "matches": {"count": 0},
    }
    config = folder.with_suffix(".yaml")
    config.write_text(json.dumps(settings))
    command("run", config, "--out", folder, "--threads", 1)
    line = gipfel.Run(folder).metrics("round")[0]
    return line["samples_per_second"], line["policy_loss"]


def exported_loss(games: gipfel.Run, model: Path) -> float:
    session = onnxruntime.InferenceSession(model)
    random = np.random.default_rng(0)
    losses = []
    for stored in games.samples():
        batch = gipfel.transformed(stored, random.integers(12, size=len(stored["board"])))
        feed = {name: batch[name] for name in ("board", "counters")}
        losses.append(
            gipfel.policy_loss(batch, *session.run(["action_logits", "fact_weights"], feed))
        )
    return float(np.concatenate(losses).mean())


def measure(folder: Path, count: int, seed: int) -> dict[str, float]:
    settings = {"games": count, "shard_games": count, "seed": seed, "records": False, "threads": 1}
    games = gipfel.selfplay("default", folder / "int8", **settings)
    int8 = simulations_per_second(games)
    function = simulations_per_second(gipfel.selfplay(do_nothing, folder / "function", **settings))
    reading = reading_speed(games)
    learning, own_loss = learner_figures(games, folder / "train")
    command("export", "default", "--format", "onnx", "--out", folder / "shipped.onnx")
    loss = exported_loss(games, folder / "shipped.onnx")
    return {
        "Thousands of samples a second: Gipfel's learner": learning / 1000,
        "Thousands of samples a second: into NumPy": reading / 1000,
        "  NumPy against the learner": reading / learning,
        "Thousands of simulations a second: int8": int8 / 1000,
        "Thousands of simulations a second: an empty function": function / 1000,
        "  the function against int8": function / int8,
        "Policy loss: Gipfel's learner": own_loss,
        "Policy loss: the export in ONNX Runtime": loss,
        "  the difference, in percent": 100 * (loss / own_loss - 1),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--repeats", type=int, default=5, choices=range(2, 101), metavar="2..100")
    options = parser.parse_args()
    figures = defaultdict(list)
    for seed in range(options.repeats):
        with tempfile.TemporaryDirectory() as folder:
            for name, value in measure(Path(folder), options.games, seed).items():
                figures[name].append(value)
    print(f"Mean ± standard deviation of {options.repeats} repeats:")
    for name, values in figures.items():
        print(f"{name:56}{statistics.mean(values):9.3f} ± {statistics.stdev(values):.3f}")


if __name__ == "__main__":
    main()
