"""Self-play research on the board game GIPF: games, search, training samples and experiments."""

from typing import TYPE_CHECKING, Any

from gipfel._native.core import VERSION, Error, Game, Record, parse_records, read_records
from gipfel.batches import (
    ACTION_SYMMETRIES,
    SPOT_SYMMETRIES,
    SPOTS,
    Batch,
    concatenate,
    inputs,
    select,
    transformed,
)
from gipfel.diagnosis import diagnose
from gipfel.functions import BotFunction, NetworkFunction, Player
from gipfel.model import Model, SearchedTurn
from gipfel.policies import padded_routes, policy_loss
from gipfel.runs import Run, match, run, selfplay
from gipfel.streams import samples, shuffled, write_shards

if TYPE_CHECKING:
    from gipfel import environments

__version__ = VERSION
__all__ = [
    "ACTION_SYMMETRIES",
    "SPOTS",
    "SPOT_SYMMETRIES",
    "Batch",
    "BotFunction",
    "Error",
    "Game",
    "Model",
    "NetworkFunction",
    "Player",
    "Record",
    "Run",
    "SearchedTurn",
    "concatenate",
    "diagnose",
    "env",
    "inputs",
    "match",
    "padded_routes",
    "parse_records",
    "policy_loss",
    "read_records",
    "run",
    "samples",
    "select",
    "selfplay",
    "shuffled",
    "transformed",
    "vector_env",
    "write_shards",
]


def env(
    rules: str = "standard", opponent: Player | None = None, **options: Any
) -> "environments.Env":
    """Returns a Gymnasium environment. With no opponent, the agent plays both sides.

    The options are the agent's `colour` ('white', 'black' or 'random') and `max_turns` (400).
    """
    from gipfel import environments  # Gymnasium is optional.

    return environments.Env(rules, opponent, **options)


def vector_env(
    num_envs: int, rules: str = "standard", opponent: Player | None = None, **options: Any
) -> "environments.VectorEnv":
    """Returns a Gymnasium VectorEnv. It has the options of `env`, and `threads` (every core)."""
    from gipfel import environments

    return environments.VectorEnv(num_envs, rules, opponent, **options)
