"""A batch holds positions or samples as NumPy arrays, by name."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gipfel._native import core

Batch: TypeAlias = dict[str, NDArray[Any]]
"""Arrays have a row for each position. Those in ROUTE_ARRAYS have `route_count` rows for each."""
Arrays: TypeAlias = Mapping[str, NDArray[Any]]

ROUTE_ARRAYS = ("route_action", "route_facts", "route_turn", "route_policy")

SPOTS = tuple(core.spot_names())
"""These are the 37 spots' names, in the arrays' order."""

SPOT_SYMMETRIES: NDArray[np.int64]
"""This [12, 37] table says where each symmetry takes each spot."""
ACTION_SYMMETRIES: NDArray[np.int64]
"""This [12, 158] table says where each symmetry takes each action."""
SPOT_SYMMETRIES, ACTION_SYMMETRIES = core.symmetry_tables()

_SPOT_SOURCES = np.argsort(SPOT_SYMMETRIES)
_ACTION_SOURCES = np.argsort(ACTION_SYMMETRIES)
_SOURCES = {
    "board": _SPOT_SOURCES,
    "captures": _SPOT_SOURCES,
    "policy": _ACTION_SOURCES,
    "legal": _ACTION_SOURCES,
}


def inputs(
    positions: core.Game | str | Iterable[core.Game | str], rules: str = "standard"
) -> Batch:
    """Returns a network's `board` and `counters`, and the routes, for one position or several.

    A text is a position under `rules`. `route_turn` counts along `Game.legal_turns()`.
    """
    return core.position_arrays(as_games(positions, rules))


def as_games(positions: core.Game | str | Iterable[core.Game | str], rules: str) -> list[core.Game]:
    listed = [positions] if isinstance(positions, core.Game | str) else positions
    games = [core.Game(rules, each) if isinstance(each, str) else each for each in listed]
    for each in games:
        if not isinstance(each, core.Game):
            raise TypeError(f"a position is a Game or position text, not {type(each).__name__}")
    return games


def route_starts(batch: Arrays) -> NDArray[np.int64]:
    """Returns the row of each position's first route."""
    counts = batch["route_count"].astype(np.int64)
    return np.cumsum(counts) - counts


def select(batch: Arrays, rows: ArrayLike | slice) -> Batch:
    """Returns some positions, with their routes. `rows` is indices, a mask or a slice."""
    chosen = rows if isinstance(rows, slice) else np.atleast_1d(rows)
    part = {name: batch[name][chosen] for name in batch if name not in ROUTE_ARRAYS}
    shifts = np.repeat(route_starts(batch)[chosen] - route_starts(part), part["route_count"])
    routes = shifts + np.arange(len(shifts))
    return part | {name: batch[name].take(routes, 0) for name in ROUTE_ARRAYS if name in batch}


def concatenate(batches: Sequence[Arrays]) -> Batch:
    """Joins the batches, one after another."""
    return {name: np.concatenate([batch[name] for batch in batches]) for name in batches[0]}


def transformed(batch: Arrays, symmetry: ArrayLike) -> Batch:
    """Returns the batch under one of the 12 symmetries, or under one for each position."""
    each = np.broadcast_to(symmetry, len(batch["board"]))
    if ((each < 0) | (each >= len(SPOT_SYMMETRIES))).any():
        raise core.Error("a symmetry is 0 to 11")
    image = dict(batch)
    for name in image.keys() & _SOURCES.keys():
        image[name] = np.take_along_axis(image[name], _SOURCES[name][each], axis=1)
    if "route_action" in image:
        moved = ACTION_SYMMETRIES[np.repeat(each, image["route_count"]), image["route_action"]]
        image["route_action"] = moved.astype(np.int32)
    return image
