"""Python functions as networks and as players, and how settings hand them to the C++ runner."""

import inspect
import json
import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gipfel._native import core
from gipfel.fingerprint import fingerprint

NetworkFunction: TypeAlias = Callable[[NDArray[np.int32], NDArray[np.int32]], Sequence[ArrayLike]]
"""From `board` [n, 37] and `counters` [n, 4] to (value [n], action_logits [n, 158]), or to those
and fact_weights [n, 8]. It is called on the runner's threads, several at once."""

BotFunction: TypeAlias = Callable[
    [core.Game], str | tuple[str, float | None] | tuple[str, float | None, Mapping[str, float]]
]
"""From a copy of the game to a turn, to (turn, value) or to (turn, value, policy). The value is for
the mover, from -1 to 1, and the policy maps turns to weights. Several threads may call it at once.
"""

Player: TypeAlias = str | Mapping[str, Any] | NetworkFunction
"""A player as in YAML, which may be {"bot": BotFunction}. A function alone is a player's model."""
PathName: TypeAlias = str | os.PathLike[str]

NETWORK_BATCH = 256
MAX_NETWORK_BATCH = 4096


def player_settings(player: Player) -> str | Mapping[str, Any]:
    return {"model": player} if callable(player) else player


def _check_is_network(function: Callable[..., object]) -> None:
    try:
        inspect.signature(function).bind("board", "counters")
    except ValueError:  # A compiled function may have no signature.
        pass
    except TypeError:
        message = 'a model takes (board, counters); give a function of a game as {"bot": function}'
        raise core.Error(message) from None


class Job(core.Job):
    """A Job writes settings as YAML, in which its functions have names until it is closed.

    C++ only borrows the functions, so the job must be kept for as long as they may be called.
    """

    def __init__(self, batch: int = NETWORK_BATCH) -> None:
        if not 1 <= batch <= MAX_NETWORK_BATCH:
            raise core.Error(f"batch is 1 to {MAX_NETWORK_BATCH}, not {batch}")
        super().__init__()
        self._batch = batch
        self._functions: list[object] = []

    def name(self, function: Callable[..., object], key: str = "model") -> str:
        """Returns the name that stands for the function, as the value of that key."""
        self._functions.append(function)
        if key == "bot":
            return self.add_bot(function, fingerprint(function))
        _check_is_network(function)
        return self.add_network(function, self._batch)

    def yaml(self, value: object, key: str = "") -> str:
        return json.dumps(self._plain(value, key), ensure_ascii=False)

    def _plain(self, value: object, key: str) -> object:
        if isinstance(value, np.generic):
            value = value.item()
        if isinstance(value, os.PathLike):
            return os.fspath(value)
        if isinstance(value, Mapping):
            return {name: self._plain(each, name) for name, each in value.items()}
        if isinstance(value, list | tuple):
            return [self._plain(each, key) for each in value]
        if callable(value):
            return self.name(value, key)
        if value is None or isinstance(value, str | int | float):
            return with_unit(key, value)
        raise TypeError(f"a setting cannot be a {type(value).__name__}")


def with_unit(key: str, value: object) -> object:
    """A player's time that is given as a number is in seconds."""
    is_seconds = key in ("time", "clock", "increment") and not isinstance(value, str | None)
    return f"{value}s" if is_seconds else value
