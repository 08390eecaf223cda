"""These functions turn a network's logits into a policy over turns, as Gipfel's own code does."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gipfel.batches import ROUTE_ARRAYS, Arrays, Batch, route_starts


def padded_routes(batch: Arrays) -> Batch:
    """Pads the route arrays to [positions, most routes, ...], for a loss in a tensor library.

    Padding repeats a position's first route with no share of the policy, so it changes no turn's
    logit. `route_mask` is False there. No game may be over.
    """
    counts = batch["route_count"]
    places = np.arange(counts.max(initial=0))
    mask = places < counts[:, None]
    rows = route_starts(batch)[:, None] + places * mask
    padded = {name: batch[name].take(rows, 0) for name in ROUTE_ARRAYS if name in batch}
    if "route_policy" in padded:
        padded["route_policy"] *= mask
    return padded | {"route_mask": mask}


def policy_loss(
    batch: Arrays, action_logits: ArrayLike, fact_weights: ArrayLike | None = None
) -> NDArray[np.float64]:
    """Returns each sample's cross-entropy with the search's policy. The mean is `policy_loss`."""
    sample = np.repeat(np.arange(len(batch["route_count"])), batch["route_count"])
    logits = np.asarray(action_logits, np.float64)[sample, batch["route_action"]]
    if fact_weights is not None:
        logits += (np.asarray(fact_weights)[sample] * batch["route_facts"]).sum(axis=1)

    # A position has no more turns than routes, so its turns can take its routes' rows.
    starts = route_starts(batch)
    turn = starts[sample] + batch["route_turn"]
    turn_logits = np.full(len(logits), -np.inf)
    np.maximum.at(turn_logits, turn, logits)
    expected = np.add.reduceat(batch["route_policy"] * turn_logits[turn], starts)
    losses: NDArray[np.float64] = np.logaddexp.reduceat(turn_logits, starts) - expected
    return losses
