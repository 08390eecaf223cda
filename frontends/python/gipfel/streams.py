"""These functions stream samples from shards, in bounded memory, and make shards of records."""

import os
from collections.abc import Iterable, Iterator

import numpy as np

from gipfel._native import core
from gipfel.batches import Arrays, Batch, concatenate, select
from gipfel.functions import PathName

MAX_BATCH = 1 << 20


def _check_size(batch: int) -> None:
    if not isinstance(batch, int | np.integer) or not 1 <= batch <= MAX_BATCH:
        raise core.Error(f"a batch is 1 to {MAX_BATCH} samples, not {batch}")


def samples(
    source: PathName | Iterable[PathName],
    batch: int = 1024,
    td_lambda: float = core.TD_LAMBDA,
    *,
    held_out_share: float = core.HELD_OUT_SHARE,
    part: tuple[int, int] = (0, 1),
) -> Iterator[Batch]:
    """Yields the samples of a run, a folder of shards, a shard, or a list of these, in order.

    Only the last batch may be short. With a `td_lambda` of 0, `value` is the
    search's own, and with 1 the game's outcome. `held_out` marks about `held_out_share` of the
    games. With `part=(i, n)`, it reads every nth shard from the ith, so n workers share the work.
    """
    _check_size(batch)
    index, count = part
    if not 0 <= index < count:
        raise core.Error(f"part is (i, n) with i from 0 to n - 1, not {part}")
    sources = [source] if isinstance(source, str | os.PathLike) else source
    shards = [shard for each in sources for shard in core.find_shards(each)]
    if not shards:
        raise core.Error("samples needs at least one source")
    reader = core.SampleReader(shards[index::count], td_lambda, held_out_share)

    def read() -> Iterator[Batch]:
        while len((arrays := reader.next(batch))["value"]) > 0:
            yield arrays

    return read()


def write_shards(games: PathName | Iterable[core.Record | core.Game], out: PathName) -> None:
    """Writes games, or a file of records, as the shards of a new folder.

    Each turn becomes a sample. Its policy is the turn played, and its value the game's outcome.
    """
    listed = core.read_records(games) if isinstance(games, str | os.PathLike) else games
    records = [core.Record(each) if isinstance(each, core.Game) else each for each in listed]
    core.write_record_shards(records, out)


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
