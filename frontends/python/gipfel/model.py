"""A network, and the search and the analysis that it guides."""

import json
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from gipfel._native import core
from gipfel.batches import SPOTS, Arrays, as_games
from gipfel.functions import NETWORK_BATCH, NetworkFunction, PathName, with_unit

Opinion: TypeAlias = tuple[float, dict[str, float]]
"""The value for the mover, from -1 to 1, and each legal turn's probability."""
Outputs: TypeAlias = tuple[NDArray[np.float32], NDArray[np.float32], NDArray[np.float32]]
"""These are value [n], action_logits [n, 158] and fact_weights [n, 8]."""


@dataclass(frozen=True)
class SearchedTurn:
    """What a search has found of one turn."""

    turn: str
    value: float
    """The value is for the mover, from -1 to 1."""
    visits: int
    variation: list[str]
    """This turn, and those expected after it."""


class Model:
    """A network to evaluate and search with. Threads may share it, and a pickle holds its weights.

    `source` is a model file, a run folder, an ONNX file or a NetworkFunction; by default it is the
    model that ships. A game under rules that the model has not learned gets a warning.
    """

    def __init__(
        self, source: PathName | NetworkFunction = "default", inference: str = "auto"
    ) -> None:
        self._source = source if callable(source) else core.Network(source, inference)

    @property
    def _network(self) -> core.Network:
        if isinstance(self._source, core.Network):
            return self._source
        return core.Network.borrowing(self._source, NETWORK_BATCH)

    @property
    def rules(self) -> list[str] | None:
        """Returns the rules that its file lists as learned, or None if it does not say."""
        return self._network.rules

    def has_learned(self, rules: str) -> bool | None:
        """Returns whether it was trained on those rules, or None if it does not say."""
        return self._network.has_learned(rules)

    @overload
    def evaluate(self, positions: core.Game | str, rules: str = ...) -> Opinion: ...  # type: ignore[overload-overlap]
    @overload
    def evaluate(self, positions: Arrays) -> Outputs: ...  # type: ignore[overload-overlap]
    @overload
    def evaluate(self, positions: Iterable[core.Game | str], rules: str = ...) -> list[Opinion]: ...
    def evaluate(
        self,
        positions: core.Game | str | Arrays | Iterable[core.Game | str],
        rules: str = "standard",
    ) -> Opinion | Outputs | list[Opinion]:
        """Returns an Opinion of a game, or a list of them for several, which run in batches.

        A text is a position under `rules`. Given arrays with `board` and `counters`, such as
        samples or observations, it returns the network's Outputs.
        """
        if isinstance(positions, Mapping):
            return self._outputs(positions)
        games = as_games(positions, rules)
        self._warn_of_unlearned(games)
        opinions = [(value, dict(policy)) for value, policy in self._network.evaluate(games)]
        return opinions[0] if isinstance(positions, core.Game | str) else opinions

    def search(self, game: core.Game, **settings: object) -> list[SearchedTurn]:
        """Returns the turns that the search has rated, with its choice first.

        The settings are `player` ('mcts' or 'classic'), `simulations`, `depth`, `time` (seconds, or
        such as '250ms'), `level`, `elo`, `seed`, `threads`, and each setting of PUCT. With no limit
        it runs 1,600 simulations. With no seed, a level plays differently each time.
        """
        self._warn_of_unlearned([game], settings)
        return [SearchedTurn(*each) for each in self._network.search(game, _as_text(settings))]

    def analyze(
        self, game: core.Game | core.Record, turns_listed: int = 3, **settings: object
    ) -> dict[str, Any]:
        """Returns a whole game's `positions` and `mistakes`, as `gipfel analyze --json` gives them.

        The settings are those of `search`. With no limit, each position gets 10,000 simulations.
        """
        if turns_listed < 1:
            raise core.Error(f"turns_listed is at least 1, not {turns_listed}")
        game = game.game if isinstance(game, core.Record) else game
        self._warn_of_unlearned([game], settings)
        text = self._network.analysis_json(game, turns_listed, _as_text(settings))
        return dict(json.loads(text))

    def _outputs(self, batch: Arrays) -> Outputs:
        inputs = []
        for name, columns in (("board", len(SPOTS)), ("counters", 4)):
            array = np.atleast_2d(batch.get(name, ()))
            if array.shape[1:] != (columns,) or array.dtype.kind not in "iu":
                raise core.Error(f"the arrays need `{name}`, as integers of shape [n, {columns}]")
            inputs.append(np.ascontiguousarray(array, np.int32))
        found = self._network.outputs(*inputs)
        return found["value"], found["action_logits"], found["fact_weights"]

    def _warn_of_unlearned(
        self, games: Iterable[core.Game], settings: Mapping[str, object] | None = None
    ) -> None:
        if (settings or {}).get("player") == "classic":
            return
        for rules in sorted({game.rules for game in games}):
            if self.has_learned(rules) is False:
                warnings.warn(f"the model has not learned the rules '{rules}'", stacklevel=3)


def _as_text(settings: Mapping[str, object]) -> dict[str, str]:
    return {key: str(with_unit(key, value)) for key, value in settings.items()}
