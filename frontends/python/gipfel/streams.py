"""These functions stream samples from shards, in bounded memory."""

import os
from collections.abc import Iterable, Iterator

import numpy as np

from gipfel._native import core
from gipfel.batches import Arrays, Batch, concatenate, select

MAX_BATCH = 1 << 20


def _check_size(batch: int) -> None:
    if not 1 <= batch <= MAX_BATCH:
        raise core.Error(f"a batch is 1 to {MAX_BATCH} samples, not {batch}")


def samples(
    source: str | os.PathLike[str], batch: int = 1024, td_lambda: float = core.TD_LAMBDA
) -> Iterator[Batch]:
    """Yields the samples of a run folder, a folder of shards or a shard, in the order of play.

    Only the last batch may be short. `td_lambda` is as in training: with 0, `value` is the
    search's own, and with 1 the game's outcome.
    """
    _check_size(batch)
    reader = core.SampleReader(source, td_lambda)

    def read() -> Iterator[Batch]:
        while len((arrays := reader.next(batch))["value"]) > 0:
            yield arrays

    return read()


def shuffled(
    batches: Iterable[Arrays], batch: int, buffer: int = 100_000, seed: int = 0
) -> Iterator[Batch]:
    """Yields the same samples in batches of `batch`, shuffled among about `buffer` at a time."""
    _check_size(batch)
    random = np.random.default_rng(seed)

    def deal(pool: Batch, is_last: bool) -> Iterator[Batch]:
        order = random.permutation(len(pool["board"]))
        for first in range(0, len(order), batch):
            part = select(pool, order[first : first + batch])
            if is_last or len(part["board"]) == batch:
                yield part
            else:
                waiting.append(part)

    waiting: list[Arrays] = []
    count = 0
    for arrays in batches:
        waiting.append(arrays)
        count += len(arrays["board"])
        if count >= buffer:
            pool, count = concatenate(waiting), 0
            waiting.clear()
            yield from deal(pool, is_last=False)
    if waiting:
        yield from deal(concatenate(waiting), is_last=True)
