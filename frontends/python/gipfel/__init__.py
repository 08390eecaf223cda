"""Self-play research on the board game GIPF: games, search, training samples and experiments."""

from gipfel._native.core import (
    VERSION,
    Error,
    Game,
    Model,
    Record,
    SearchedTurn,
    parse_records,
    read_records,
)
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
from gipfel.policies import padded_routes, policy_loss
from gipfel.runs import NetworkFunction, Run, match, run, selfplay
from gipfel.streams import samples, shuffled

__version__ = VERSION
__all__ = [
    "ACTION_SYMMETRIES",
    "SPOTS",
    "SPOT_SYMMETRIES",
    "Batch",
    "Error",
    "Game",
    "Model",
    "NetworkFunction",
    "Record",
    "Run",
    "SearchedTurn",
    "concatenate",
    "diagnose",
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
]
