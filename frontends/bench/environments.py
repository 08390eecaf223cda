"""Measures the VectorEnv against SyncVectorEnv over single environments, on one thread.

scripts/python frontends/bench/environments.py
"""

import argparse
import functools
import statistics
import time
from typing import Any

import numpy as np
from gymnasium.vector import SyncVectorEnv, VectorEnv

import gipfel


def steps_per_second(envs: VectorEnv[Any, Any, Any], steps: int) -> float:
    """Plays random legal steps, and counts only the processor time of `step`."""
    random = np.random.default_rng(0)
    _, info = envs.reset(seed=0)
    seconds = 0.0
    for _ in range(steps):
        mask = info["action_mask"]
        actions = (random.random(mask.shape, np.float32) + mask).argmax(1)
        start = time.process_time()
        info = envs.step(actions)[4]
        seconds += time.process_time() - start
    return steps * envs.num_envs / seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2048)
    parser.add_argument("--steps", type=int, default=100)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    print(f"Thousands of steps a second in {options.games} games; the median of {options.repeats}:")
    for opponent in (None, "random"):
        both = (
            gipfel.vector_env(options.games, opponent=opponent, threads=1),
            SyncVectorEnv([functools.partial(gipfel.env, opponent=opponent)] * options.games),
        )
        speeds = [
            [steps_per_second(envs, options.steps) / 1000 for envs in both]
            for _ in range(options.repeats)
        ]
        vector, sync = map(statistics.median, zip(*speeds, strict=True))
        ratios = [first / second for first, second in speeds]
        print(
            f"opponent {opponent}: VectorEnv {vector:.0f}, SyncVectorEnv {sync:.1f}; "
            f"{statistics.median(ratios):.1f} times ({min(ratios):.1f} to {max(ratios):.1f})"
        )


if __name__ == "__main__":
    main()
