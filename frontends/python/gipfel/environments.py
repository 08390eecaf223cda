"""GIPF as Gymnasium environments. Importing this module registers them as `Gipf-v0`."""

import secrets
import warnings
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from gipfel._native import core
from gipfel.batches import SPOTS, Batch
from gipfel.functions import Job, Player, player_settings

ID = "Gipf-v0"
OBSERVATION = ("board", "counters", "taking", "phase")
RESULTS = ("reward", "terminated", "truncated")
INFO = ("action_mask", "colour", "illegal_action")
# C++ gives flags as bytes, and its int64 as NumPy's longlong, which Gymnasium does not take.
_TYPES = {
    "terminated": np.bool_,
    "truncated": np.bool_,
    "illegal_action": np.bool_,
    "phase": np.int64,
    "colour": np.int64,
}

gymnasium.register(ID, f"{__name__}:Env", vector_entry_point=f"{__name__}:VectorEnv")


def _observation_space() -> spaces.Dict:
    most_counters = np.array([core.MAX_MATERIAL, core.MAX_MATERIAL, 2, 2])
    return spaces.Dict(
        board=spaces.Box(0, 4, (len(SPOTS),), np.int32),
        counters=spaces.Box(0, most_counters, dtype=np.int32),
        taking=spaces.Box(0, 2, (len(SPOTS),), np.int32),
        phase=spaces.Discrete(3),
    )


class _Games:
    """Both environments step their games in C++ through this class."""

    def __init__(self, opponent: Player | None, **settings: object) -> None:
        if opponent is not None:
            settings["opponent"] = player_settings(opponent)
        self._job = Job()
        with closing(self._job):
            self.native = core.Environments(self._job.yaml(settings))
        for warning in self.native.warnings:
            warnings.warn(warning, stacklevel=4)
        self._is_seeded = False

    def reset(self, seeds: Sequence[int | None]) -> Batch:
        for index, seed in enumerate(seeds):
            if seed is not None or not self._is_seeded:
                self.native.seed(index, secrets.randbits(64) if seed is None else seed % 2**64)
        self._is_seeded = True
        return self._typed(self.native.reset())

    def step(self, actions: ArrayLike) -> Batch:
        given = np.asarray(actions)
        if given.dtype.kind not in "iu":
            raise core.Error(f"an action is an integer, not {given.dtype}")
        return self._typed(self.native.step(given.astype(np.int64).ravel()))

    def _typed(self, arrays: Batch) -> Batch:
        for name, kind in _TYPES.items():
            arrays[name] = arrays[name].view(kind)
        self.mask = arrays["action_mask"]
        return arrays


class Env(gymnasium.Env[Batch, np.int64]):
    """One game, which an agent plays step by step. `gipfel.env` describes the arguments."""

    def __init__(
        self,
        rules: str = "standard",
        opponent: Player | None = None,
        *,
        colour: str = "random",
        max_turns: int = 400,
        render_mode: None = None,
    ) -> None:
        if render_mode is not None:
            raise core.Error("there is no render mode; `game` draws its board in a notebook")
        settings = {"rules": rules, "colour": colour, "max_turns": max_turns}
        self._games = _Games(opponent, **settings)
        self.observation_space = _observation_space()
        self.action_space = spaces.Discrete(core.STEP_COUNT)
        self.spec = replace(gymnasium.spec(ID), kwargs={"opponent": opponent, **settings})

    @property
    def game(self) -> core.Game:
        """Returns a copy of the game, up to its last whole turn."""
        return self._games.native.game(0)

    def action_masks(self) -> NDArray[np.bool_]:
        """Returns the latest `action_mask`, under the name that maskable learners look for."""
        return np.asarray(self._games.mask[0], np.bool_)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Batch, dict[str, Any]]:
        super().reset(seed=seed)
        arrays = self._games.reset([seed])
        return _first_game(arrays)

    def step(self, action: ArrayLike) -> tuple[Batch, float, bool, bool, dict[str, Any]]:
        arrays = self._games.step(action)
        observation, info = _first_game(arrays)
        reward, terminated, truncated = (arrays[name].item() for name in RESULTS)
        return observation, reward, terminated, truncated, info


def _first_game(arrays: Batch) -> tuple[Batch, dict[str, Any]]:
    info = {
        name: arrays[name][0] if arrays[name].ndim > 1 else arrays[name].item() for name in INFO
    }
    return {name: arrays[name][0] for name in OBSERVATION}, info


class VectorEnv(gymnasium.vector.VectorEnv[Batch, NDArray[np.int64], NDArray[Any]]):
    """Many games, stepped together in C++. `gipfel.vector_env` describes the arguments."""

    def __init__(
        self,
        num_envs: int,
        rules: str = "standard",
        opponent: Player | None = None,
        *,
        colour: str = "random",
        max_turns: int = 400,
        threads: int = 0,
    ) -> None:
        settings = {"rules": rules, "colour": colour, "max_turns": max_turns, "threads": threads}
        self._games = _Games(opponent, num_envs=num_envs, **settings)
        self.num_envs = num_envs
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.single_observation_space = _observation_space()
        self.single_action_space = spaces.Discrete(core.STEP_COUNT)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def game(self, index: int) -> core.Game:
        """Returns a copy of one game, up to its last whole turn."""
        return self._games.native.game(range(self.num_envs)[index])

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Batch, dict[str, Any]]:
        """Starts every game again. With one `seed`, the games get it and the numbers after it."""
        if options:
            raise core.Error(f"reset takes no options, such as {next(iter(options))}")
        if isinstance(seed, Sequence):
            seeds = seed
        else:
            super().reset(seed=seed)
            seeds = [None if seed is None else seed + i for i in range(self.num_envs)]
        if len(seeds) != self.num_envs:
            raise core.Error(f"expected {self.num_envs} seeds, not {len(seeds)}")
        return self._observed(self._games.reset(seeds))

    def step(
        self, actions: ArrayLike
    ) -> tuple[Batch, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        arrays = self._games.step(actions)
        observation, info = self._observed(arrays)
        reward, terminated, truncated = (arrays[name] for name in RESULTS)
        return observation, reward, terminated, truncated, info

    def _observed(self, arrays: Batch) -> tuple[Batch, dict[str, Any]]:
        # Gymnasium pairs each key of `info` with a mask of the games that have it.
        present = {f"_{name}": np.ones(self.num_envs, np.bool_) for name in INFO}
        info = {name: arrays[name] for name in INFO} | present
        return {name: arrays[name] for name in OBSERVATION}, info
