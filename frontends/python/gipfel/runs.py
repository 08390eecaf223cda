"""These functions run experiments on the C++ runner, and read the folders that they leave."""

import json
import secrets
import warnings
from collections.abc import Iterator, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

from gipfel import streams
from gipfel._native import core
from gipfel.batches import Batch
from gipfel.functions import (
    NETWORK_BATCH,
    BotFunction,
    Job,
    NetworkFunction,
    PathName,
    Player,
    player_settings,
)

MAX_THREADS = 1024


class Run:
    """A Run reads a run folder of any kind, finished or not. Each call reads it anew.

    It can stand for its folder wherever a path is taken.
    """

    def __init__(self, folder: PathName) -> None:
        core.check_run_folder(folder)
        self.folder = Path(folder)

    def __repr__(self) -> str:
        return f"Run({str(self.folder)!r})"

    def __fspath__(self) -> str:
        return str(self.folder)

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

    def samples(
        self, batch: int = 1024, td_lambda: float = core.TD_LAMBDA, **options: Any
    ) -> Iterator[Batch]:
        """Yields the run's samples, as `gipfel.samples` does."""
        return streams.samples(self.folder, batch, td_lambda, **options)


def run(
    config: PathName | Mapping[str, Any],
    out: PathName,
    changes: Mapping[str, Any] | None = None,
    *,
    threads: int = 0,
    batch: int = NETWORK_BATCH,
    verbose: bool = False,
) -> Run:
    """Runs an experiment in the folder `out`, or resumes it there. Ctrl-C saves and stops it.

    `config` is a YAML file, or the same as a dict; `changes` sets dotted paths, as `--set` does.
    Any `model` may be a NetworkFunction, for which each thread plays `batch` games at once.
    Any `bot` is a BotFunction. With 0 threads, it takes every core. `verbose` prints the progress
    and the run's warnings, which are otherwise given as Python's.
    """
    if not 0 <= threads <= MAX_THREADS:
        raise core.Error(f"threads is 0 to {MAX_THREADS}, not {threads}")
    with closing(Job(batch)) as job:  # A traceback would keep the functions' names taken.
        if isinstance(config, Mapping):
            job.parse(job.yaml(config))
        else:
            job.load(config)
        for path, value in (changes or {}).items():
            job.assign(f"{path}={job.yaml(value, path.rpartition('.')[2])}")
        job.run(out, threads, verbose)
    done = Run(out)
    for warning in [] if verbose else done.summary["warnings"]:
        warnings.warn(warning, stacklevel=2)
    return done


def _run_kind(kind: str, out: PathName, settings: dict[str, Any]) -> Run:
    options = {key: settings.pop(key) for key in ("threads", "batch", "verbose") if key in settings}
    return run({"kind": kind, **settings}, out, **options)


def selfplay(
    model: PathName | NetworkFunction | Mapping[str, BotFunction], out: PathName, **settings: Any
) -> Run:
    """Calls `run` for `kind: selfplay`. The keywords are its settings, and those of `run`.

    `model` may be {"bot": function}. Without a `seed`, each new folder gets a random one, and so
    new games.
    """
    if "seed" not in settings:
        stored = core.stored_seed(out)
        settings["seed"] = secrets.randbits(48) if stored is None else stored
    player = model if isinstance(model, Mapping) else {"model": model}
    return _run_kind("selfplay", out, {**player, **settings})


def match(first: Player, second: Player, out: PathName, **settings: Any) -> Run:
    """Calls `run` for `kind: match`. The keywords are its settings, and those of `run`."""
    players = [player_settings(first), player_settings(second)]
    return _run_kind("match", out, {"players": players, **settings})
