"""These functions run experiments on the C++ runner, and read the folders that they leave."""

import json
import os
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gipfel import streams
from gipfel._native import core
from gipfel.batches import Batch

NetworkFunction: TypeAlias = Callable[[NDArray[np.int32], NDArray[np.int32]], Sequence[ArrayLike]]
"""From `board` [n, 37] and `counters` [n, 4] to (value [n], action_logits [n, 158]), or to those
and fact_weights [n, 8]. It is called on the runner's threads, several at once."""

Player: TypeAlias = str | Mapping[str, Any] | NetworkFunction
PathName: TypeAlias = str | os.PathLike[str]

MAX_THREADS = 1024
MAX_NETWORK_BATCH = 4096


class Run:
    """A Run reads a run folder of any kind, finished or not. Each call reads it anew."""

    def __init__(self, folder: PathName) -> None:
        core.check_run_folder(folder)
        self.folder = Path(folder)

    def __repr__(self) -> str:
        return f"Run({str(self.folder)!r})"

    @property
    def summary(self) -> dict[str, Any]:
        """Returns summary.json: `kind`, `status`, `answer`, `warnings`, `result` and `timing`."""
        summary: dict[str, Any] = json.loads(core.summary_json(self.folder))
        return summary

    @property
    def result(self) -> dict[str, Any]:
        """Returns the figures that the run has found."""
        return dict(self.summary["result"])

    @property
    def answer(self) -> str:
        """Returns what the run has found, in a sentence."""
        return str(self.summary["answer"])

    def metrics(self, event: str | None = None) -> list[dict[str, Any]]:
        """Returns the lines of metrics.jsonl, or those of one event, such as 'round'."""
        text, damaged = core.metrics_json(self.folder)
        if damaged:
            message = f"{self.folder / 'metrics.jsonl'}: damaged lines are left out ({damaged})"
            warnings.warn(message, stacklevel=2)
        lines = [line for line in json.loads(text) if isinstance(line, dict)]
        return [line for line in lines if event in (None, line.get("event"))]

    def samples(self, batch: int = 1024, td_lambda: float = core.TD_LAMBDA) -> Iterator[Batch]:
        """Yields the run's samples, as `gipfel.samples` does."""
        return streams.samples(self.folder, batch, td_lambda)


def run(
    config: PathName | Mapping[str, Any],
    out: PathName,
    changes: Mapping[str, Any] | None = None,
    *,
    threads: int = 0,
    batch: int = 256,
    verbose: bool = False,
) -> Run:
    """Runs an experiment in the folder `out`, or resumes it there. Ctrl-C saves and stops it.

    `config` is a YAML file, or the same as a dict; `changes` sets dotted paths, as `--set` does.
    Any `model` may be a NetworkFunction, for which each thread plays `batch` games at once.
    With 0 threads, it takes every core. `verbose` prints the progress.
    """
    if not 0 <= threads <= MAX_THREADS:
        raise core.Error(f"threads is 0 to {MAX_THREADS}, not {threads}")
    if not 1 <= batch <= MAX_NETWORK_BATCH:
        raise core.Error(f"batch is 1 to {MAX_NETWORK_BATCH}, not {batch}")
    job = core.Job()

    def plain(value: object) -> object:
        if isinstance(value, os.PathLike):
            return os.fspath(value)
        if isinstance(value, np.generic):
            return value.item()
        if isinstance(value, Mapping):
            return dict(value)
        if callable(value):
            return job.add_function(value, batch)
        raise TypeError(f"a setting cannot be a {type(value).__name__}")

    def as_yaml(value: object) -> str:
        return json.dumps(value, default=plain, ensure_ascii=False)

    try:
        if isinstance(config, Mapping):
            job.parse(as_yaml(config))
        else:
            job.load(config)
        for path, value in (changes or {}).items():
            job.assign(f"{path}={as_yaml(value)}")
        job.run(out, threads, verbose)
    finally:
        job.close()  # A traceback would keep the functions' names taken.
    return Run(out)


def _run_kind(kind: str, out: PathName, settings: dict[str, Any]) -> Run:
    options = {key: settings.pop(key) for key in ("threads", "batch", "verbose") if key in settings}
    return run({"kind": kind, **settings}, out, **options)


def selfplay(model: PathName | NetworkFunction, out: PathName, **settings: Any) -> Run:
    """Calls `run` for `kind: selfplay`. The keywords are its settings, and those of `run`."""
    return _run_kind("selfplay", out, {"model": model, **settings})


def match(first: Player, second: Player, out: PathName, **settings: Any) -> Run:
    """Calls `run` for `kind: match`. A player is as in YAML, or a function as its model."""
    players = [{"model": each} if callable(each) else each for each in (first, second)]
    return _run_kind("match", out, {"players": players, **settings})
